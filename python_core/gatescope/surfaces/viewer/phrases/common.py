from gatescope.base.messages import Phrases


class CommonWords(Phrases):
    """The navigation, and the words that several pages use."""

    OVERVIEW = "Overview", "总览"
    SESSIONS = "Sessions", "会话"
    RULES = "Rules", "规则"
    TOKENS = "Tokens", "词元"
    RECEIPTS = "Receipts", "收据"
    WORK = "Work items", "工作项"
    SETUP = "Setup", "设置"
    REPLAY = "Replay", "回放"
    CIRCUIT = "Circuit", "回路"
    INTENT = "Intent", "意图"
    SKIP = "Skip to the content", "跳到正文"
    MAIN_VIEWS = "Views", "视图"
    SESSION_VIEWS = "Views of this session", "此会话的视图"
    DEMO = "Demo", "演示"
    LIVE = "Live", "实时"
    PAUSED = "Paused", "已暂停"
    PAUSED_WHY = (
        "Updates wait while you type, select text or have a form unsent.",
        "输入、选择文本或表单尚未提交时，更新会暂停。",
    )
    OFFLINE = "Not following", "已停止跟随"
    LIGHT = "Light", "浅色"
    DARK = "Dark", "深色"
    AUTO = "System", "跟随系统"
    THEME = "Theme", "主题"
    LOCAL = "All of this stays on your machine.", "所有数据都留在你的机器上。"
    REVEAL = "Reveal secrets on this page", "显示本页的机密"
    MASK = "Mask secrets", "遮盖机密"
    KEYS = (
        "`1`–`7` views · `/` search · `j` `k` next and previous · `←` `→` turns and pages",
        "`1`–`7` 切换视图 · `/` 搜索 · `j` `k` 下一项与上一项 · `←` `→` 轮次与翻页",
    )
    SEARCH = "Search", "搜索"
    SEARCH_HINT = "Words from a prompt, reply, command or path", "提示、回复、命令或路径中的词"
    SORT = "Sort by", "排序"
    BEST_MATCH = "Best match", "最佳匹配"
    FILTERS = "Filters", "筛选"
    PROJECT = "Project", "项目"
    AGENT = "Agent", "代理"
    FROM = "From", "起始"
    UNTIL = "Until", "截止"
    RULE = "Rule", "规则名"
    VERDICT = "Verdict", "判定"
    VERDICTS = "Verdicts", "判定结果"
    ANY = "Any", "全部"
    APPLY = "Apply", "应用"
    CLEAR = "Clear", "清除"
    PREVIOUS = "Previous", "上一页"
    NEXT = "Next", "下一页"
    PAGES = "Pages", "分页"
    PAGE_OF = "Page {page} of {pages}", "第 {page} 页，共 {pages} 页"
    PAST_THE_END = (
        "There is no page {page}. The last is {pages}.",
        "没有第 {page} 页，最后一页是第 {pages} 页。",
    )
    SESSION = "Session", "会话标题"
    UNTITLED = "Untitled session", "未命名会话"
    LAST_ACTIVE = "Last active", "最近活动"
    TURN = "Turn", "轮次"
    TURN_N = "Turn {n}", "第 {n} 轮"
    ON_BRANCH = "on {branch}", "分支 {branch}"
    COMMITS = "Commits", "提交"
    NO_OWN_PROMPT = "no prompt of its own", "没有自己的提示"
    ORPHANED = "a subagent's run, without its parent's log", "子代理的运行，缺少其父会话的日志"
    TURNS = "Turns", "轮数"
    CALLS = "Calls", "调用"
    COST = "Cost", "费用"
    WASTED = "Wasted tokens", "浪费的词元"
    UNPRICED = "unpriced", "未定价"
    NOTHING_JUDGED = "nothing judged", "无判定"
    AS_TABLE = "Show as a table", "以表格显示"
    BLOCKS = "blocking", "阻断"
    WARNS = "warning", "警告"
    NO_MATCH = "Nothing matches these filters.", "没有符合筛选条件的内容。"
    CLEAR_FILTERS = "Clear the filters", "清除筛选条件"
    NO_SESSIONS = "No sessions yet", "还没有会话"
    NO_SESSIONS_HELP = (
        "Work with a coding agent and start Gatescope again, or read logs from elsewhere with "
        "`gatescope ingest PATH`. `gatescope demo --serve` shows invented ones.",
        "使用编程代理后重新启动 Gatescope，或用 `gatescope ingest PATH` 读取其他位置的日志。"
        "`gatescope demo --serve` 可查看虚构的示例。",
    )
    LOOKED_IN = "Logs are looked for in:", "日志的查找位置："
    CANNOT_SHOW = "This cannot be shown", "无法显示此内容"
    BACK = "Back to the overview", "返回总览"
    DAMAGED = (
        "This log is incomplete ({what}), so it may not show all that happened.",
        "此日志不完整（{what}），可能有未被记录的操作。",
    )
    MADE = (
        "Made by Gatescope {version} on {when}. What looked like a secret is masked.",
        "由 Gatescope {version} 于 {when} 生成。疑似机密的内容已被遮盖。",
    )


class Passages(Phrases):
    """Where in a session a search found its words."""

    PROMPT = "prompt", "提示"
    REPLY = "reply", "回复"
    COMMAND = "command", "命令"
    PATH = "file", "文件"


class Count(Phrases):
    """Counted things, in the singular and the plural."""

    SESSIONS = "{n:session|sessions}", "{n} 个会话"
    TURNS = "{n:turn|turns}", "{n} 轮"
    CALLS = "{n:call|calls}", "{n} 次调用"
    SUBAGENTS = "{n:subagent|subagents}", "{n} 个子代理"
    ORPHANS = (
        "{n:subagent run without its|subagent runs without their} parent's log",
        "{n} 次缺少父会话日志的子代理运行",
    )
    REQUESTS = "{n:request|requests}", "{n} 个请求"
    ROWS = "{n:row|rows}", "{n} 行"
    MORE = "{n} more", "另有 {n} 项"
    TOKENS = "{n} tokens", "{n} 词元"
    WASTED = "{n} tokens wasted", "浪费 {n} 词元"


class Units(Phrases):
    """Lengths of time."""

    DAY = "by day", "按天"
    WEEK = "by week", "按周"
    MONTH = "by month", "按月"
    YEAR = "by year", "按年"
    MINUTES = "{n} min", "{n} 分钟"
    HOURS = "{n} h", "{n} 小时"
    DAYS = "{n} days", "{n} 天"
