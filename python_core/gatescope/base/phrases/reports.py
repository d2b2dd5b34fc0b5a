from gatescope.base.messages import Phrases


class Heading(Phrases):
    """Column headings."""

    SESSION = "session", "会话"
    AGENT = "agent", "代理"
    LAST_ACTIVE = "last active", "最近活动"
    TURNS = "turns", "轮次"
    CALLS = "calls", "调用"
    SUBAGENTS = "subagents", "子代理"
    TITLE = "title", "标题"
    REQUESTS = "requests", "请求"
    INPUT = "input", "输入"
    OUTPUT = "output", "输出"
    CACHE_READ = "cache read", "缓存读取"
    CACHE_WRITE = "cache write", "缓存写入"
    HIT_RATE = "hit rate", "命中率"
    COST = "cost", "费用"
    WASTE = "wasted tokens", "浪费的词元"
    RULE = "rule", "规则"
    SEVERITY = "severity", "级别"
    COMPLIANCE = "compliance", "遵守率"
    COVERAGE = "coverage", "覆盖率"
    TREND = "by week", "每周趋势"
    DAY = "day", "日期"
    PROJECT = "project", "项目"
    MODEL = "model", "模型"
    TOOL = "tool", "工具"
    SUBAGENT = "subagent", "子代理类型"
    REQUEST = "request", "请求 ID"
    TOTAL = "total", "合计"
    UNPRICED = "unpriced", "未定价"
    OFF = "off", "已关闭"


class Reports(Phrases):
    """The lines of `sessions`, `report`, `rules` and `usage`."""

    NOT_JUDGED_YET = (
        "Some are not judged yet. `gatescope ingest` judges them all, and a session's report judges that one.",
        "部分会话尚未评判。`gatescope ingest` 会评判全部会话，查看某个会话的报告则只评判该会话。",
    )
    NO_SESSIONS = (
        "No stored session matches. `gatescope doctor` says where logs are looked for.",
        "没有匹配的会话。`gatescope doctor` 会列出查找日志的位置。",
    )
    MORE = (
        "{shown} of {total} shown. The next page starts at offset {offset}.",
        "共 {total} 项，已显示 {shown} 项。下一页从偏移量 {offset} 开始。",
    )
    TOTALS = (
        "{sessions:session|sessions}, {turns:turn|turns}, {calls:tool call|tool calls}.",
        "{sessions} 个会话，{turns} 轮，{calls} 次工具调用。",
    )
    MATCH = "    turn {turn}: {text}", "    第 {turn} 轮：{text}"
    SEARCH_TOO_LONG = (
        "A search may have {characters} characters and {words} different words.",
        "搜索内容最多 {characters} 个字符、{words} 个不同的词。",
    )
    SESSION = "Session {id} ({source}) in {project}", "会话 {id}（{source}），位于 {project}"
    BRANCH = "Branch: {branch}  Remote: {remote}", "分支：{branch}  远程仓库：{remote}"
    COMMITS = "Commits: {shas}", "提交：{shas}"
    COUNTS = (
        "{turns:turn|turns}, {calls:tool call|tool calls}, {subagents:subagent|subagents}.",
        "{turns} 轮，{calls} 次工具调用，{subagents} 个子代理。",
    )
    TOKENS = (
        "Tokens: {input} input, {output} output, {cache_read} cache read, {cache_write} cache write. Cost: {cost}.",
        "词元：输入 {input}，输出 {output}，缓存读取 {cache_read}，缓存写入 {cache_write}。费用：{cost}。",
    )
    SHARED = (
        "It also holds {turns:turn|turns} and {tokens} tokens copied from another session, which are counted there.",
        "另有 {turns} 轮、{tokens} 个词元复制自其他会话，已计入原会话。",
    )
    SUBAGENT = (
        "Subagent {id} {kind}, turn {turn}: {calls:call|calls}, {tokens} tokens.",
        "子代理 {id} {kind}，第 {turn} 轮：{calls} 次调用，{tokens} 个词元。",
    )
    UNLINKED = "{count:subagent|subagents} could not be linked to a call.", "{count} 个子代理无法关联到调用。"
    TURN_RUNNING = "Turn {turn} is still running, and is not judged yet.", "第 {turn} 轮仍在进行，尚未判定。"
    VERDICTS = (
        "Verdicts: {failed} FAIL, {unproven} REVIEW, {passed} PASS.",
        "判定：{failed} 项 FAIL，{unproven} 项 REVIEW，{passed} 项 PASS。",
    )
    FINDING = "{verdict} {rule}, turn {turn}: {reason}", "{verdict} {rule}，第 {turn} 轮：{reason}"
    STATEMENT = "    It said: “{text}”", "    它说：“{text}”"
    GATE = "Gate {gate}: {state}. {reason}", "关卡 {gate}：{state}。{reason}"
    TIER_FOUND = "Context {tier}: loaded in turn {turn}.", "上下文 {tier}：已在第 {turn} 轮加载。"
    TIER_MISSING = "Context {tier}: the log does not show it loaded.", "上下文 {tier}：日志中未见加载。"
    PARTLY_PRICED = (
        "{count:request has|requests have} no known price for their model or tier, "
        "so the cost is a lower bound: {models}.",
        "{count} 个请求的模型或服务等级没有已知价格，费用仅为下限：{models}。",
    )
    CANDIDATE = (
        "{rule} is kept less than half of the time: enforce it or retire it.",
        "{rule} 的遵守率不足一半：请强制执行或将其停用。",
    )
    RULE_UNKNOWN = "No rule has the id '{rule}'.{hint}", "没有 ID 为“{rule}”的规则。{hint}"


class Gaps(Phrases):
    """Why a log may not show all that happened. The first four are named for the kinds of fault."""

    BAD_LINE = "lines that cannot be read: {count}", "无法读取的行：{count}"
    WRONG_TYPE = "records of an unexpected shape: {count}", "结构异常的记录：{count}"
    UNKNOWN_RECORD = "records of an unknown type: {count}", "类型未知的记录：{count}"
    INVARIANT = "records that do not fit the rest: {count}", "与其余内容不符的记录：{count}"
    NO_SUBAGENT_LOG = "subagents whose log is missing: {count}", "缺少日志的子代理：{count}"
    REWRITTEN = "it was rewritten after it had been read", "日志在读取之后被改写"
    UNFINISHED = "it ends in a half-written record", "日志以未写完的记录结尾"


class Ingest(Phrases):
    """The summary of an ingest."""

    READ = (
        "Read {read:file|files} ({megabytes} MB), with {unchanged} unchanged. "
        "Judged {judged} of {sessions:session|sessions}.",
        "读取了 {read} 个文件（{megabytes} MB），{unchanged} 个未变化。判定了 {sessions} 个会话中的 {judged} 个。",
    )
    SKIPPED = "Skipped files: {kinds}.", "跳过的文件：{kinds}。"
    FAULTS = "Skipped in the logs so far, {what} ({name}).", "日志中累计跳过{what}（{name}）。"
    WITHOUT_LOG = "Sessions kept after their logs went: {count}.", "日志已消失但仍保留的会话数：{count}。"
    UNFINISHED = (
        "{count:log ends|logs end} in a half-written record, which is read next time.",
        "{count} 个日志以未写完的记录结尾，将在下次读取。",
    )
    OLDEST = (
        "The oldest log file was last written {days:day|days} ago. "
        "Agents may delete one after about 30; what is stored here stays.",
        "最旧的日志文件最后写入于 {days} 天前。代理可能在约 30 天后删除日志；此处保存的内容会保留。",
    )
    BY_PRESETS = (
        "Sessions without a workspace model are judged by the presets.",
        "没有工作区模型的会话按预设规则判定。",
    )
    NO_LOGS = "No agent log was found in {folders}.", "在 {folders} 中没有找到代理日志。"
    WATCHING = "Watching {folders}. Press Ctrl-C to stop.", "正在监视 {folders}。按 Ctrl-C 停止。"


class LogChecks(Phrases):
    """What the doctor says of each agent's logs."""

    NONE_INGESTED = (
        "No session is stored, so nothing was checked. These logs have no usual folder: name them to `ingest`.",
        "没有已保存的会话，因此未作检查。这类日志没有固定目录，请用 `ingest` 指定。",
    )
    NONE_FOUND = (
        "No session is stored, so nothing was checked. Logs are looked for in {folders}.",
        "没有已保存的会话，因此未作检查。日志的查找位置：{folders}。",
    )
    SOUND = (
        "{sessions:session|sessions} and {requests:request|requests} keep all {count} invariants "
        "(versions: {versions}). "
        "Unlinked subagents: {unlinked}. Requests that a fork copied: {copied}; that log at most one output "
        "token, perhaps as a placeholder: {slight}.",
        "{sessions} 个会话、{requests} 个请求满足全部 {count} 项不变量（版本：{versions}）。"
        "未关联的子代理：{unlinked}。分叉复制的请求：{copied}；输出词元不超过 1 个（可能是占位值）的请求：{slight}。",
    )
    NO_ROWS = (
        "{sessions:session holds|sessions hold} no request, so nothing was checked.",
        "{sessions} 个会话中没有任何请求，因此未作检查。",
    )
    BROKEN = (
        "{count:record|records} of version {versions} break the invariant that {invariant}.",
        "版本 {versions} 的 {count} 条记录违反了不变量：{invariant}。",
    )
    FIX_READER = (
        "Upgrade Gatescope. If that does not help, report the agent's version.",
        "请升级 Gatescope。若仍未解决，请报告该代理的版本。",
    )
    STRAYS = (
        "{count:record was|records were} skipped ({kinds}), in version {versions}.",
        "跳过了 {count} 条记录（{kinds}），版本 {versions}。",
    )
    FIX_MODEL = "Correct the workspace model.", "请更正工作区模型。"


class NodeNames(Phrases):
    """The parts of an agent's harness, as gates and the circuit call them."""

    CANON = "Instructions", "指令"
    MEMORY = "Memory", "记忆"
    HOOKS = "Hooks", "钩子"
    SKILLS = "Skills", "技能"
    SYSTEM_INJECT = "System", "系统注入"
    AGENT = "Agent", "主代理"
    SUBAGENT = "Subagents", "子代理"
    FILE = "Files", "文件"
    SHELL = "Shell", "命令行"
    BROWSER = "Browser", "浏览器"
    MCP = "MCP", "MCP"
    WEB = "Web", "网络"
    PLANS = "Plans", "计划"
    LEDGER = "Ledger", "台账"
    VERIFY = "Checks", "检查"
    RULES = "Rules", "规则"
