from gatescope.base.messages import Phrases


class TokenWords(Phrases):
    TITLE = "Tokens and cost", "词元与费用"
    INPUT = "Input", "输入"
    OUTPUT = "Output", "输出"
    CACHE_READ = "Cache read", "缓存读取"
    CACHE_WRITE = "Cache write", "缓存写入"
    HIT_RATE = "Cache hit rate", "缓存命中率"
    HIT_HELP = "of all tokens sent", "占全部发送的词元"
    OF_WHICH = "{n} of them output", "其中输出 {n}"
    PARTLY_PRICED = (
        "{n:request has|requests have} no known price",
        "{n} 个请求没有已知价格",
    )
    PER_TURN = "Tokens by turn", "每轮词元"
    CONTEXT = "Context size", "上下文大小"
    WINDOW = "Window: {n}", "窗口：{n}"
    NO_WINDOW = "The model's window is not known.", "模型的窗口大小未知。"
    CONTEXT_HELP = (
        "The main agent's requests in order, numbered by turn.",
        "主代理的各次请求，按顺序排列，以轮次编号。",
    )
    INJECTED = "Added by the harness", "框架注入的内容"
    INJECTED_HELP = (
        "The fixed cost: every later request carries it again.",
        "固定开销：之后的每次请求都会再次携带。",
    )
    NONE_INJECTED = "The log shows nothing that was added.", "日志中没有注入内容的记录。"
    REPEATS = "Repeated reads", "重复读取"
    REPEATS_HELP = (
        "A square for each of the latest sessions, the oldest first.",
        "每个方格是最近的一个会话，最早的在前。",
    )
    SHARED = "{n} tokens that forks copied are counted once.", "分叉会话复制的 {n} 词元只计一次。"
    BY_PROJECT = "By project", "按项目"
    BY_PROJECT_HELP = "A repository's work trees count together.", "同一仓库的工作树合并计算。"
    BY_SESSION = "By session", "按会话"
    ALL_SESSIONS = "All, the dearest first", "按费用查看全部"
    BY_MODEL = "By model", "按模型"
    BY_TOOL = "By tool", "按工具"
    BY_TOOL_HELP = "The first tool that each response called.", "按每条回复调用的第一个工具归类。"
    BY_SUBAGENT = "By subagent", "按子代理"
    BY_RULE = "Waste by rule", "按规则统计的浪费"
    NO_MODEL = "Not named", "未注明"
    NO_TOOL = "Replies", "回复"
    MAIN_AGENT = "Main agent", "主代理"
    LOSSES = "Losses", "损耗"
    NO_LOSSES = "No loss was found.", "未发现损耗。"
    ESTIMATED = (
        "Sizes of text are estimates, at four characters a token.",
        "文本大小为估算值，按每个词元四个字符计。",
    )
    FAILED_CALLS = "{n:call|calls} failed.", "{n} 次调用失败。"
    WASTEFUL = "Sessions that waste most", "浪费最多的会话"
    SUBAGENTS = "Subagents", "子代理"
    RETURNED = "Returned", "返回"
    NO_USAGE = "No usage is recorded here.", "这里没有用量记录。"


class Losses(Phrases):
    """What tokens were wasted on."""

    REREAD = "Re-read", "重复读取"
    CACHE = "Cache lost", "缓存失效"
    DEAD = "Dead context", "无用上下文"
    ERROR = "Failed calls", "调用失败"
    OTHER = "Other waste", "其他浪费"
