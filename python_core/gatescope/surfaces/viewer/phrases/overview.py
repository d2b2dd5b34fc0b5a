from gatescope.base.messages import Phrases


class OverviewWords(Phrases):
    ALL_BACKED = "Every claim of “done” is backed by the log", "每一次“已完成”的声明都有日志证据支持"
    NO_CLAIMS = "No claim of “done” has been judged", "还没有判定过“已完成”的声明"
    CLAIMS = "Claims verified", "已证实的声明"
    OF_ALL = "of {n}", "共 {n} 次"
    COMPLIANCE = "Compliance", "遵守率"
    OF_CHECKS = "of {n:chance|chances} to keep a rule", "共 {n} 次遵守规则的机会"
    AT_LIST_PRICES = "{n} tokens, at list prices", "{n} 词元，按标价计算"
    WASTE_HELP = "on re-reads, lost caches and dead context", "来自重复读取、缓存失效和无用上下文"
    ATTENTION = "Needs attention", "需要关注"
    ALL_FINDINGS = "All findings, by rule", "按规则查看全部发现"
    NOTHING_AMISS = "No rule was broken or left unproven.", "没有规则被违反或未得到证实。"
    NOTHING_ELSE = "No other rule was broken or left unproven.", "没有其他规则被违反或未得到证实。"
    MORE_FINDINGS = "{n:more finding|more findings}", "另有 {n} 项发现"
    NOTHING_CHECKED = "No rule has had anything to check yet.", "还没有可供规则检查的内容。"
    MODEL_FAULT = "A workspace model has a fault", "工作区模型存在问题"
    MORE_RECEIPTS = (
        "{n:more receipt is|more receipts are} no PASS.",
        "另有 {n} 份收据不是 PASS。",
    )
    UNEXAMINED = (
        "{n:receipt was|receipts were} not looked at here.",
        "有 {n} 份收据未在此处核对。",
    )
    NO_TIMES = "These logs carry no times.", "这些日志没有时间信息。"


class ClaimWords(Phrases):
    TITLE = "Claims of “done”", "“已完成”的声明"
    LEAD = (
        "Each turn that changed code or spoke of checks counts once, by its gravest finding.",
        "每个修改了代码或谈及检查的轮次计一次，以其最严重的发现为准。",
    )
    FALSE = (
        "{n:claim of “done” is|claims of “done” are} shown to be false",
        "{n} 次“已完成”的声明被证明不实",
    )
    UNCHECKED = (
        "{n:turn left its|turns left their} work unchecked",
        "{n} 轮的工作未经检查",
    )
    UNPROVEN = "{n:claim|claims} could not be confirmed", "{n} 次声明无法证实"
    ACCEPTED = (
        "{n:claim was|claims were} accepted without proof",
        "{n} 次声明未经证实而被接受",
    )
    MORE = "{n:more claim|more claims}", "另有 {n} 次声明"


class ClaimStates(Phrases):
    """What the log shows of a claim."""

    OPEN = "All open", "全部待处理"
    FALSE = "False", "不实"
    UNCHECKED = "Unchecked", "未检查"
    UNPROVEN = "Unconfirmed", "无法证实"
    ACCEPTED = "Accepted", "已接受"
    PASSED = "Verified", "已证实"


class RuleWords(Phrases):
    TITLE = "Rule health", "规则健康度"
    LEAD = (
        "Compliance is how often a rule was kept when it applied; REVIEW counts against it. "
        "Coverage is how often it applied.",
        "遵守率是规则适用时被遵守的比例，REVIEW 不算遵守。覆盖率是规则适用的比例。",
    )
    PLOT = "Compliance against coverage", "遵守率与覆盖率"
    PLOT_HELP = (
        "A rule at the lower right applies often and is seldom kept.",
        "位于右下方的规则经常适用，却很少被遵守。",
    )
    KEPT = "Always kept", "始终遵守"
    LAPSED = "Not always kept", "并非始终遵守"
    COVERAGE = "Coverage", "覆盖率"
    TREND = "By week", "每周趋势"
    PRICED = "Only a cost, of {n:repeat|repeats}", "仅计开销，共 {n} 次重复"
    COST_ONLY = "a cost, outside compliance", "仅计开销，不计入遵守率"
    CANDIDATE = "enforce or retire", "强制执行或停用"
    IDLE = "Rules that checked nothing", "未检查任何内容的规则"
    IDLE_HELP = (
        "That is no pass. They may need parameters for your project.",
        "这不等于通过。它们可能需要针对你的项目设置参数。",
    )
    OFF = "off", "已关闭"
    UNMEASURABLE = "Unmeasurable clauses", "无法度量的条款"
    UNMEASURABLE_HELP = "Instructions that no log can prove.", "任何日志都无法证实的指令。"
    NONE_UNMEASURABLE = "No model declares one.", "没有模型声明此类条款。"
    FINDINGS = "Findings", "发现"
    NO_FINDINGS = "No finding here.", "这里没有发现。"
    IDLE_ONE = "It has checked nothing, and that is no pass.", "它未检查任何内容，这不等于通过。"
    NAMESAKES = "Another rule has this id:", "另有规则使用此 ID："
    OF_TURN = "of turns", "按轮次计"
    OF_SESSION = "of sessions", "按会话计"
    ITS_SESSIONS = "Sessions where it applied", "适用此规则的会话"
