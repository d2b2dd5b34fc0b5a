// What the bridge says when the core cannot speak for itself. Every other message is the core's.

/** @typedef {keyof typeof MESSAGES} Language */
/** @typedef {keyof typeof en.faults} FaultCode */
/** @typedef {(facts: Record<string, string | number>) => {why: string, next: string}} Explanation */

const GET_PYTHON =
  { darwin: 'brew install python@3.13', win32: 'winget install Python.Python.3.13' }[String(process.platform)] ??
  'apt install python3 python3-venv'

const en = {
  /** @type {(why: string, next: string) => string} */
  review: (why, next) => `REVIEW\nWhy: ${why}\nNext: ${next}`,
  building: 'Setting up Python for Gatescope. This happens once per version.',
  guard: {
    /** @type {(why: string) => string} */
    unguarded: (why) => `Gatescope's guard is off until its core answers again, and work goes on. ${why}`,
    /** @type {(why: string) => string} */
    held: (why) => `Gatescope could not judge this call, so it runs only if the user approves it. ${why}`,
    /** @type {(why: string) => string} */
    absent: (why) => `Gatescope is not judging this session. ${why}`,
    /** @type {(tasks: string[]) => string} */
    openTasks: (tasks) => `Tasks still open: ${tasks.join(', ')}.`,
  },
  command: {
    description: "Show this session's verdicts",
    usage: 'Type /gatescope by itself, or with all, setup, approve [RULE…] or release [TASK].',
  },
  config: {
    notAMapping: 'Gatescope config must be a mapping of keys to values.',
    /** @type {(key: string, known: string[]) => string} */
    unknownKey: (key, known) => `Gatescope config has no key "${key}". The keys are ${known.join(', ')}.`,
    /** @type {(key: string, expected: string, got: string) => string} */
    badValue: (key, expected, got) => `Gatescope config "${key}" must be ${expected}, not ${got}.`,
    pluginsNeedPrivatePython:
      'Gatescope config "plugins" cannot go with "python": Gatescope installs only into its own environment.',
    expected: {
      python: 'an absolute path or a command on PATH',
      plugins: 'a list of pip requirements, with any path absolute',
      groups: 'a mapping of scores, sessions, tasks, system or authoring to true or false',
      authoringWrites: 'true or false',
      allProjects: 'true or false',
      guard: '"off", "remind" or "enforce"',
      sendBackOn: '"fail" or "review"',
      verdictLine: 'true or false',
      completionMode: '"off" or "remind"',
      toolPrefix: 'at most 32 letters, digits, "_" or "-"',
      language: '"auto", "en" or "zh"',
    },
  },
  /** @satisfies {Record<string, Explanation>} */
  faults: {
    PYTHON_NOT_FOUND: () => ({
      why: 'Gatescope needs Python 3.11 or later and found none on PATH.',
      next: `Install Python 3.11 or later (for example: ${GET_PYTHON}) and try again. If that changes PATH, restart DSH or the terminal first.`,
    }),
    PYTHON_UNUSABLE: ({ python }) => ({
      why: `${python} does not run as Python 3.11 or later.`,
      next: 'Correct config "python" or GATESCOPE_PYTHON, or remove it so that Gatescope sets up its own environment.',
    }),
    CORE_NOT_INSTALLED: ({ python, command }) => ({
      why: `${python} does not have the gatescope package.`,
      next: `Remove config "python" or GATESCOPE_PYTHON so that Gatescope sets up its own environment, or run: ${command}`,
    }),
    DATA_FOLDER_UNUSABLE: ({ folder, detail }) => ({
      why: `Gatescope cannot keep its Python environment in ${folder}: ${detail}`,
      next: 'Make that folder writable, with free space, and try again.',
    }),
    VENV_FAILED: ({ detail }) => ({
      why: `Gatescope could not create its Python environment: ${detail}`,
      next: "Install uv or Python's venv module (on Debian and Ubuntu: apt install python3-venv) and try again.",
    }),
    INSTALL_FAILED: ({ installer, indexVariable, detail }) => ({
      why: `${installer} could not install Gatescope's Python packages: ${detail}`,
      next: `Check the network, and config "plugins" if it is set, and try again. To use a mirror, set ${indexVariable} to its address before starting DSH or the command.`,
    }),
    PLUGIN_UNREADABLE: ({ path, detail }) => ({
      why: `Gatescope cannot read the plugin at ${path}: ${detail}`,
      next: 'Correct config "plugins" and restart DSH.',
    }),
    LOG_NOT_SAVED: ({ detail }) => ({
      why: `DSH could not save the session's log, so it may not show the latest work: ${detail}`,
      next: "Make DSH's folder writable, with free space, and try again.",
    }),
    REQUEST_TOO_LARGE: ({ mebibytes }) => ({
      why: `The call's arguments exceed the limit of ${mebibytes} MiB.`,
      next: 'Save the data to a file and pass its path.',
    }),
    CORE_DIED: ({ detail }) => ({
      why: `Gatescope's Python core ended before it answered: ${detail}`,
      next: 'Try again, which starts a new core. If it happens again, run: gatescope doctor',
    }),
    CORE_ERROR: ({ detail }) => ({
      why: `Gatescope's Python core could not take the call: ${detail}`,
      next: 'If config "python" or GATESCOPE_PYTHON is set, check that its gatescope has the same version as the plugin. Then run: gatescope doctor',
    }),
    SETTING_UP: ({ seconds }) => ({
      why: `Gatescope's first set-up was still running after ${seconds} seconds.`,
      next: 'Try again once it has finished.',
    }),
    CORE_SLOW: ({ seconds }) => ({
      why: `The core did not answer within ${seconds} seconds.`,
      next: 'Try again. If it happens again, run: gatescope doctor',
    }),
    SESSION_UNREADABLE: () => ({
      why: "DSH could not read this session's log.",
      next: 'Send a message in the session, and try again.',
    }),
    REFUSED: ({ en: why }) => ({ why: String(why), next: 'Put that right, and try again.' }),
    STOPPED: () => ({
      why: 'Gatescope was stopped before it answered.',
      next: 'Try again once it is running.',
    }),
    BRIDGE_ERROR: ({ detail }) => ({
      why: `Gatescope's bridge failed: ${detail}`,
      next: 'Try again. If it happens again, reinstall the plugin.',
    }),
  },
}

/** @type {Omit<typeof en, 'faults'> & {faults: Record<FaultCode, Explanation>}} */
const zh = {
  review: (why, next) => `REVIEW\n原因：${why}\n下一步：${next}`,
  building: '正在为 Gatescope 准备 Python 环境，每个版本只需一次。',
  guard: {
    unguarded: (why) => `在核心恢复应答之前，Gatescope 的守护暂停，工作照常进行。${why}`,
    held: (why) => `Gatescope 无法判定这次调用，须经用户批准才能运行。${why}`,
    absent: (why) => `Gatescope 不会判定本会话。${why}`,
    openTasks: (tasks) => `仍有任务未完成：${tasks.join('、')}。`,
  },
  command: {
    description: '显示本会话的判定',
    usage: '请单独输入 /gatescope，或在其后加上 all、setup、approve [规则…] 或 release [任务]。',
  },
  config: {
    notAMapping: 'Gatescope 的配置必须是键值映射。',
    unknownKey: (key, known) => `Gatescope 没有配置项 "${key}"。可用的配置项：${known.join('、')}。`,
    badValue: (key, expected, got) => `Gatescope 配置项 "${key}" 的值 ${got} 无效，应为：${expected}。`,
    pluginsNeedPrivatePython: 'Gatescope 配置项 "plugins" 不能与 "python" 同时使用：Gatescope 只向自己的环境安装包。',
    expected: {
      python: '绝对路径或 PATH 中的命令',
      plugins: 'pip 依赖项的列表，其中的路径须为绝对路径',
      groups: '把 scores、sessions、tasks、system 或 authoring 设为 true 或 false 的映射',
      authoringWrites: 'true 或 false',
      allProjects: 'true 或 false',
      guard: '"off"、"remind" 或 "enforce"',
      sendBackOn: '"fail" 或 "review"',
      verdictLine: 'true 或 false',
      completionMode: '"off" 或 "remind"',
      toolPrefix: '至多 32 个字母、数字、"_" 或 "-"',
      language: '"auto"、"en" 或 "zh"',
    },
  },
  faults: {
    PYTHON_NOT_FOUND: () => ({
      why: 'Gatescope 需要 Python 3.11 或更高版本，但在 PATH 中没有找到。',
      next: `安装 Python 3.11 或更高版本（例如：${GET_PYTHON}）后重试。如果 PATH 因此改变，请先重启 DSH 或终端。`,
    }),
    PYTHON_UNUSABLE: ({ python }) => ({
      why: `${python} 不是可运行的 Python 3.11 或更高版本。`,
      next: '更正配置项 "python" 或 GATESCOPE_PYTHON；也可以将其删除，让 Gatescope 自行准备环境。',
    }),
    CORE_NOT_INSTALLED: ({ python, command }) => ({
      why: `${python} 中没有安装 gatescope 包。`,
      next: `删除配置项 "python" 或 GATESCOPE_PYTHON，让 Gatescope 自行准备环境；或者运行：${command}`,
    }),
    DATA_FOLDER_UNUSABLE: ({ folder, detail }) => ({
      why: `Gatescope 无法在 ${folder} 中存放 Python 环境：${detail}`,
      next: '确保该文件夹可写且有剩余空间，然后重试。',
    }),
    VENV_FAILED: ({ detail }) => ({
      why: `Gatescope 无法创建 Python 环境：${detail}`,
      next: '安装 uv 或 Python 的 venv 模块（Debian 和 Ubuntu：apt install python3-venv）后重试。',
    }),
    INSTALL_FAILED: ({ installer, indexVariable, detail }) => ({
      why: `${installer} 无法安装 Gatescope 的 Python 包：${detail}`,
      next: `检查网络和配置项 "plugins"（如有）后重试。如需使用镜像，请在启动 DSH 或命令之前把 ${indexVariable} 设为镜像地址。`,
    }),
    PLUGIN_UNREADABLE: ({ path, detail }) => ({
      why: `Gatescope 无法读取位于 ${path} 的插件：${detail}`,
      next: '更正配置项 "plugins" 后重启 DSH。',
    }),
    LOG_NOT_SAVED: ({ detail }) => ({
      why: `DSH 无法保存会话日志，日志可能缺少最新的操作：${detail}`,
      next: '确保 DSH 的文件夹可写且有剩余空间，然后重试。',
    }),
    REQUEST_TOO_LARGE: ({ mebibytes }) => ({
      why: `调用参数超过了 ${mebibytes} MiB 的上限。`,
      next: '把数据保存到文件，再传入文件路径。',
    }),
    CORE_DIED: ({ detail }) => ({
      why: `Gatescope 的 Python 核心在应答之前退出了：${detail}`,
      next: '重试即可启动新的核心。如果再次发生，请运行：gatescope doctor',
    }),
    CORE_ERROR: ({ detail }) => ({
      why: `Gatescope 的 Python 核心无法处理这次调用：${detail}`,
      next: '如果设置了配置项 "python" 或 GATESCOPE_PYTHON，请确认其中的 gatescope 与插件版本相同，然后运行：gatescope doctor',
    }),
    SETTING_UP: ({ seconds }) => ({
      why: `等待 ${seconds} 秒后，Gatescope 的首次安装仍未结束。`,
      next: '待安装结束后重试。',
    }),
    CORE_SLOW: ({ seconds }) => ({
      why: `核心在 ${seconds} 秒内没有应答。`,
      next: '请重试。如果再次发生，请运行：gatescope doctor',
    }),
    SESSION_UNREADABLE: () => ({
      why: 'DSH 无法读取本会话的日志。',
      next: '在会话中发送一条消息，然后重试。',
    }),
    REFUSED: ({ zh: why }) => ({ why: String(why), next: '请先纠正，然后重试。' }),
    STOPPED: () => ({
      why: 'Gatescope 在应答之前被停止了。',
      next: '待其重新运行后重试。',
    }),
    BRIDGE_ERROR: ({ detail }) => ({
      why: `Gatescope 的桥接层出错：${detail}`,
      next: '请重试。如果再次发生，请重新安装插件。',
    }),
  },
}

export const MESSAGES = { en, zh }

/**
 * For what is kept and shown later, on a page of either language.
 * @type {<T>(say: (language: Language) => T) => Record<Language, T>}
 */
export const inEachLanguage = (say) => ({ en: say('en'), zh: say('zh') })
