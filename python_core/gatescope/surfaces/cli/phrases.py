"""The help of each command and option, in one class for each of the command line's modules."""

from gatescope.base.messages import Phrases


class MainHelp(Phrases):
    SCORE_GATES = "Score gates", "评分门禁"
    RECEIPTS = "Receipts", "收据"
    SESSIONS = "Agent sessions", "代理会话"
    VIEWER = "Viewer", "查看器"
    RULES = "Your own rules", "自定义规则"
    HOSTS = "Other agents", "接入其他代理"
    SYSTEM = "Installation and plugins", "安装与插件"
    GATESCOPE = (
        "Check claims against evidence. Gates exit 0 for PASS, 1 for FAIL, 2 for REVIEW or any fault.\n\n"
        "With no command, read your agents' logs and open the viewer.",
        "依据证据核查结论。退出码：PASS 为 0，FAIL 为 1，REVIEW 或任何故障为 2。\n\n"
        "不带命令时，读取代理日志并打开查看器。",
    )
    NO_SERVE = "Stop before the viewer.", "不启动查看器。"
    OPTIONS_MISPLACED = "Put options after the command.", "请把选项放在命令之后。"


class AuthoringHelp(Phrases):
    ROOT = "The repo. Default: this one.", "仓库，默认为当前仓库。"
    ID = "The id of a new model.", "新模型的 ID。"
    MODEL = "Use this workspace model.", "使用此工作区模型。"
    PROVIDER = (
        "anthropic, gemini, deepseek, openai or local.",
        "anthropic、gemini、deepseek、openai 或 local。",
    )
    LLM = "The provider's model.", "服务商的模型名称。"
    CONSENT = "Send the request to the language model.", "同意向语言模型发送请求。"
    SETUP = "Seed this repo's model, and show what is left to do.", "为本仓库生成初始模型，并显示待办事项。"
    SETUP_CHECK = (
        "Write no model or page; exit 1 until all is done.",
        "不写入模型和页面；未全部完成时退出码为 1。",
    )
    SETUP_SHOW = "How many clauses. Default 20; 0 is all.", "列出的条款数，默认 20；0 表示全部。"
    COMPILE = "Draft rules from this repo's instruction files.", "根据本仓库的指令文件起草规则。"
    COMPILE_WRITE = "Add them to the model.", "写入模型。"
    COMPILE_OUT = "Save the model with them here instead.", "改为将包含这些规则的模型保存到此文件。"
    COMPILE_FORCE = "Let --out replace a file.", "允许 --out 覆盖已有文件。"
    COMPILE_SHOW_REQUEST = "Print all that would be sent.", "输出将要发送的全部内容。"
    COMPILE_MAX_CLAUSES = "Send at most this many. Default 400.", "最多发送的条款数，默认 400。"
    APPROVE = "Add the rules that were proposed in chat.", "添加在对话中提议的规则。"
    VALIDATE = "Check workspace models and score policies.", "校验工作区模型和评分策略。"
    INTENT = "Ask a language model whether a session kept to its task.", "请语言模型判断会话是否偏离任务。"
    WORK_ITEMS = "Show plan files with their sessions and compliance.", "显示计划文件及其会话和遵守率。"


class CommonHelp(Phrases):
    JSON = "Print one JSON document.", "输出一个 JSON 文档。"
    REVEAL = "Do not mask secrets.", "不遮盖机密。"
    ALL_PROJECTS = (
        "Let the model see every project, not only this one.",
        "允许模型查看所有项目，而不只是当前项目。",
    )
    READING = "Reading", "读取中"
    COUNTING = "Counting", "统计中"
    JUDGING = "Judging", "判定中"


class GatesHelp(Phrases):
    FORMAT = "Skip recognition and use this reader.", "指定读取器。"
    BASELINE = "An earlier run's file or folder, to compare with.", "用于比较的早先运行的文件或文件夹。"
    LABEL = "A name for this run in its history.", "本次运行在历史中的名称。"
    CHECK = (
        "Check a score file against a policy.\n\n"
        "If the policy names its inputs, FILE is their folder, by default its own.",
        "依据策略检查评分文件。\n\n如果策略列出了输入，FILE 是它们所在的文件夹，默认为策略所在的文件夹。",
    )
    CHECK_POLICY = "The policy file.", "策略文件。"
    SCORES = "Show what a score file holds.", "查看评分文件的内容。"
    SCORES_POLICY = "Print a starter policy instead.", "改为输出一份初始策略。"
    REPLAY = "Judge a VeriScope archive again.", "重新判定 VeriScope 归档。"
    REPLAY_ENGINE = "Let this replay engine decide.", "由此回放引擎判定。"
    BATCH = (
        "Check several files, or a folder's. Without --policy, replay them.",
        "检查多个文件或一个文件夹。未给 --policy 时执行回放。",
    )
    HISTORY = "Show how metrics moved over the runs.", "查看指标在历次运行中的变化。"
    HISTORY_POLICY = "Only this policy's runs.", "只看此策略的运行。"
    HISTORY_LABEL = "Only runs with this label.", "只看带此标签的运行。"
    HISTORY_LIMIT = "Runs for each metric (10).", "每个指标显示的运行数（10）。"


class HostsHelp(Phrases):
    PREFIX_INVALID = 'at most 32 letters, digits, "_" or "-"', '至多 32 个字母、数字、"_" 或 "-"'
    MCP = "Serve the tools over MCP on stdio.", "通过标准输入输出提供 MCP 服务。"
    MCP_TOOL_PREFIX = "Goes before each tool's name.", "加在每个工具名之前。"


class LogsHelp(Phrases):
    MODEL = "Judge by this workspace model.", "使用此工作区模型判定。"
    OFFSET = "Skip this many.", "跳过的数量。"
    SOURCE = "Only this agent, such as codex.", "仅限此代理，例如 codex。"
    PROJECT = (
        "Only this folder and its work trees, or folders whose path holds this name.",
        "仅限此文件夹及其工作树，或路径中含此名称的文件夹。",
    )
    SINCE = "From this day.", "起始日期。"
    UNTIL = "Up to and with this day.", "截止日期（含）。"
    INGEST = "Read agents' logs into the store, and judge them.", "将代理日志读入会话库并判定。"
    INGEST_FORCE = "Read and judge everything again.", "全部重新读取并判定。"
    SESSIONS = "List sessions, newest first.", "列出会话，最新的在前。"
    SESSIONS_SEARCH = (
        "Only those with all these words in their prompts, replies, commands or paths.",
        "仅限提示、回复、命令或路径中含有所有这些词的会话。",
    )
    SESSIONS_SORT = (
        "What comes first: the newest, the dearest or the most wasteful.",
        "排序依据：时间、费用或浪费。",
    )
    SESSIONS_LIMIT = "How many. Default 20; 0 is all.", "数量，默认 20；0 表示全部。"
    REPORT = "Show a session's counts, spend and verdicts.", "显示会话的统计、花费和判定。"
    REPORT_HTML = (
        "Write one HTML file to share, with secrets masked.",
        "写出可分享的单个 HTML 文件，并遮盖机密。",
    )
    AUDIT = (
        "Say whether a session's work, or some commits, may be called done.",
        "判断会话的工作或一组提交能否算作完成。",
    )
    AUDIT_COMMITS = "Judge these commits, such as main..HEAD.", "判定这些提交，例如 main..HEAD。"
    AUDIT_REPO = "Their repository. Default: this one.", "提交所在的仓库，默认为当前仓库。"
    AUDIT_ALLOW_UNRECORDED = (
        "List code that no recorded session wrote, and let it pass.",
        "列出没有会话记录的代码，并允许其通过。",
    )
    AUDIT_ENGINE = "Let this session engine decide.", "由此会话引擎判定。"
    ACCEPT = "Let a finding stand without blocking.", "接受一项发现，使其不再阻止通过。"
    ACCEPT_RULE = "The finding's rule.", "该发现的规则。"
    ACCEPT_TURN = "The finding's turn.", "该发现的轮次。"
    ACCEPT_REASON = "Why it may stand.", "接受的理由。"
    ACCEPT_UNDO = "Take the acceptance back.", "撤销接受。"
    ACCEPT_BY = "Who decided. Default: your user name.", "决定人，默认为你的用户名。"
    ACCEPT_AT = "When, as 2026-07-01T12:00Z. Default: now.", "决定时间，如 2026-07-01T12:00Z，默认为现在。"
    RULES = "Show how well each rule is kept.", "显示各规则的遵守情况。"
    RULES_RULE = "Only this rule.", "仅限此规则。"
    RULES_VERDICT = "Only such findings.", "仅列出此类发现。"
    RULES_SHOW = "How many findings. Default 10.", "列出的发现数量，默认 10。"
    USAGE = "Show tokens and cost.", "显示词元用量和费用。"
    USAGE_BY = "What to group by. Default day.", "分组方式，默认按天。"
    USAGE_CSV = "Print CSV.", "输出 CSV。"
    WATCH = "Keep the store up to date, and print new findings.", "持续更新会话库，并输出新的发现。"
    WATCH_JSON = "Print JSON Lines.", "输出 JSON Lines。"
    FORGET = "Remove a session for good, with its receipts and reports.", "永久删除一个会话及其收据和报告。"
    FORGET_DRY_RUN = "Only say what would go.", "只列出将被删除的内容。"
    FORGET_YES = "Do not ask.", "不再询问。"
    RELEASE = (
        "Free a task, or a whole session, from its earlier gates and models.",
        "解除某个任务或整个会话先前的门槛和模型。",
    )


class ReceiptsHelp(Phrases):
    FAITH = "A replay's least faithfulness.", "回放的 faithfulness 下限。"
    CTX = "A replay's least context precision.", "回放的 context precision 下限。"
    STATUS = "Say whether a run's verdict still holds.", "查看某次运行的结论是否仍然有效。"
    STATUS_BASELINE_RUN = (
        "Demand this run's input as the baseline, or none.",
        "要求基线为该运行的输入，或要求没有基线。",
    )
    LIST = "List the newest runs.", "列出最新的运行。"
    LIST_LIMIT = "How many, 1 to 200. Default 50.", "数量，1 到 200，默认 50。"
    EXPORT = "Write runs to a file.", "把运行记录导出到文件。"
    EXPORT_OUTPUT = "A new file, or - for standard output.", "写入这个新文件；- 表示标准输出。"
    STDOUT_WITH_JSON = "-o - does not go with --json.", "-o - 不能与 --json 同时使用。"
    VERIFY = (
        "Check an attestation. Given its files, recompute its verdict.",
        "验证证明文件；提供相关文件时会重新计算结论。",
    )
    VERIFY_KEY = "The signer's public key. Default: your own.", "签名者的公钥，默认为你自己的。"
    KEY = "Print the public key that verifies your attestations.", "输出用于验证你的证明文件的公钥。"
    PRUNE = "List old records, or delete them.", "列出或删除旧记录。"
    PRUNE_DELETE = "Delete them for good.", "永久删除。"
    PRUNE_DRY_RUN = "Only list them. The default.", "只列出，此为默认行为。"
    PRUNE_OLDER_THAN = "Default 30.", "默认 30 天。"


class SystemHelp(Phrases):
    DOCTOR = "Say whether Gatescope is ready, and how to mend it.", "检查是否就绪并给出修复方法。"
    DOCTOR_ENGINE = "Also require this engine.", "同时要求此引擎可用。"
    PLUGINS = "List readers, archetypes and engines.", "列出读取器、规则原型和引擎。"
    NEW_PLUGIN = "Write a plugin package into the folder NAME.", "在文件夹 NAME 中生成插件包。"
    RPC = "Serve the tools as JSON-RPC on stdio.", "通过标准输入输出提供 JSON-RPC 服务。"


class ViewingHelp(Phrases):
    NO_EDIT = "Let the viewer change and send nothing.", "禁止查看器修改或发送任何内容。"
    WATCH = "Follow running sessions.", "跟随正在运行的会话。"
    NO_BROWSER = "Only print the address.", "只输出地址，不打开浏览器。"
    PORT = "Default: any free port.", "默认：任意空闲端口。"
    SERVE = "Open the viewer.", "打开查看器。"
    DEMO = "Build invented sessions and receipts to look at.", "生成虚构的会话和收据以供体验。"
    DEMO_SERVE = "Open them in the viewer.", "在查看器中打开。"
