"""What the terminal says of the first run, the demo and the viewer."""

from gatescope.base.messages import Phrases


class FirstRun(Phrases):
    """What `gatescope` prints before it opens the viewer."""

    LOOKING = (
        "Looking for coding agents' logs.",
        "正在查找编程代理的日志。",
    )
    FOUND = "  {folder}: {count:file|files}", "  {folder}：{count} 个文件"
    ABSENT = "  {folder}: none", "  {folder}：无"
    RULES = (
        "Each session is judged by its project's workspace model. In this folder: {model}",
        "每个会话按其项目的工作区模型判定。当前文件夹使用：{model}",
    )
    BLOCKING = "  Blocking: {rules}", "  阻断：{rules}"
    WARNING = "  Warning: {rules}", "  警告：{rules}"
    AND = "{first}, {rest}", "{first}、{rest}"
    NO_LOGS = (
        "There is no agent log yet. `gatescope ingest PATH` reads logs from elsewhere, and "
        "`gatescope demo --serve` shows invented ones.",
        "还没有代理日志。`gatescope ingest PATH` 可读取其他位置的日志，`gatescope demo --serve` 可查看虚构的示例。",
    )
    OFFER = "Open the demo now?", "现在打开演示吗？"
    HEALTHY = "The doctor found nothing wrong with this installation.", "自检未发现此安装有任何问题。"
    WORTH_KNOWING = "Most worth knowing:", "最值得了解的情况："
    FALSE_CLAIMS = (
        "- Claims of “done” that the log shows to be false: {count} of {total}. The latest: {reason}\n"
        "  See turn {turn} in `gatescope report {session}`",
        "- 被日志证明不实的“已完成”声明：{total} 次中有 {count} 次。最近一次：{reason}\n"
        "  见 `gatescope report {session}` 的第 {turn} 轮",
    )
    UNCHECKED = (
        "- Turns that left their work unchecked: {count} of {total}. Claims that could not be confirmed: {unproven}.",
        "- 工作未经检查的轮次：{total} 轮中有 {count} 轮。无法证实的声明：{unproven} 次。",
    )
    ALL_BACKED = (
        "- The log backs every claim of “done”, {total} in all.",
        "- 全部 {total} 次“已完成”的声明都有日志支持。",
    )
    BROKEN = "- Times that the rule “{rule}” was broken: {count}.", "- 规则“{rule}”被违反了 {count} 次。"
    SPENT = (
        "- These sessions cost {cost} at list prices, and wasted about {waste} tokens.",
        "- 这些会话按标价计算花费 {cost}，约浪费 {waste} 个词元。",
    )
    GUARD = (
        "To stop a false “done” as it happens, turn on the guard: `gatescope hook --install {agent}`",
        "要当场拦下不实的“已完成”，请开启守护：`gatescope hook --install {agent}`",
    )
    GUARD_IN_DSH = (
        "To stop a false “done” as it happens in DSH, set `guard: enforce` on the Gatescope plugin's page.",
        "要在 DSH 中当场拦下不实的“已完成”，请在 Gatescope 插件页面设置 `guard: enforce`。",
    )
    SEEDED = "This repository now has a model: {model}", "已为此仓库创建模型：{model}"
    HAND_OVER = (
        "To turn its instructions into rules, give your agent {page}",
        "要把仓库的指令变成规则，请把此页面交给你的代理：{page}",
    )


class Demo(Phrases):
    """The answers of `demo`."""

    BUILT = (
        "Built {sessions} invented sessions and {runs:receipt|receipts} in {path}",
        "已在 {path} 中生成 {sessions} 个虚构会话和 {runs} 份收据",
    )
    HEALTHY = (
        "They pass the doctor. Your own store was not touched.",
        "它们已通过自检。你自己的会话库未被改动。",
    )
    NEXT = (
        "See them with `gatescope demo --serve`, or give any command the demo's folders:",
        "可用 `gatescope demo --serve` 查看，或让任意命令使用演示的文件夹：",
    )
    FOLDER_TAKEN = (
        "{path} holds files that no demo wrote. Move them, or set GATESCOPE_STATE_DIR.",
        "{path} 中有不属于演示的文件。请将其移走，或设置 GATESCOPE_STATE_DIR。",
    )


class Serving(Phrases):
    """What the viewer's server prints, and why it refuses a request."""

    AT = "The viewer is at {url}", "查看器地址：{url}"
    KEEP_PRIVATE = (
        "That address is the key to your prompts, so keep it to yourself. Press Ctrl-C to stop.",
        "此地址是访问你的提示内容的钥匙，请勿外传。按 Ctrl-C 停止。",
    )
    PORT_TAKEN = (
        "Port {port} cannot be used: {cause}. Leave out --port to get a free one.",
        "无法使用端口 {port}：{cause}。去掉 --port 即可自动选择空闲端口。",
    )
    NO_TOKEN = (
        "Open the whole address that Gatescope printed in the terminal. It changes at every start.",
        "请打开 Gatescope 在终端中输出的完整地址。每次启动时该地址都会改变。",
    )
    FOREIGN = "The viewer answers only its own pages on this machine.", "查看器只响应本机上它自己的页面。"
    READ_ONLY = "The viewer was started with --no-edit.", "查看器是以 --no-edit 启动的。"
    NO_PAGE = "There is no such page.", "没有此页面。"
    TURN_UNKNOWN = "This session has no turn {turn}.", "此会话没有第 {turn} 轮。"
    FORM_TOO_LARGE = "The form is larger than {limit} KB.", "表单超过了 {limit} KB。"
    WRITTEN = (
        "Wrote {path}. Likely secrets masked: {count}. Read it before you share it.",
        "已写入 {path}。已遮盖 {count} 处疑似机密；分享前请先通读。",
    )
    NOT_A_REPORT = (
        "{path} exists and is no earlier report, so it was left alone. Name another file.",
        "{path} 已存在且不是先前的报告，因此未作改动。请指定其他文件。",
    )
    ID_TAKEN = "There is already a rule {id}. Choose another id.", "已存在规则 {id}，请换一个 ID。"
    ROLE_TAKEN = (
        "There is already a role for {pattern}. Change it in its own row.",
        "已存在 {pattern} 的角色，请在它所在的行中修改。",
    )
    CHANGED_ELSEWHERE = (
        "While this form was open, {names} was also changed elsewhere. Compare the two, and save again to keep yours.",
        "此表单打开期间，{names} 也在别处被修改。请比较两者，再次保存即可保留你的内容。",
    )
    MASK_EDITED = (
        "You changed a line of {names} that holds a masked secret. Reveal the secrets with the link at the foot "
        "of this page, and change it then.",
        "你修改了 {names} 中含有已遮盖机密的一行。请先通过页脚的链接显示机密，再作修改。",
    )
    REMOVED_ELSEWHERE = (
        "While this form was open, the rule was removed elsewhere. Save again to add it anew.",
        "此表单打开期间，该规则已在别处被删除。再次保存即可重新添加。",
    )
    SESSION_GREW = (
        "Nothing was sent: the session has changed since it was shown. Read the text again.",
        "未发送任何内容：会话在显示之后发生了变化。请重新阅读文本。",
    )
