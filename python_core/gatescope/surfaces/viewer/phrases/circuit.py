from gatescope.base.messages import Phrases


class CircuitWords(Phrases):
    CONTEXT = "Context", "上下文"
    AGENTS = "Agents", "代理"
    ACTIONS = "Actions", "动作"
    OUTPUTS = "Outputs", "产出"
    WHOLE = "Whole session", "整个会话"
    EARLIER = "Previous turn", "上一轮"
    LATER = "Next turn", "下一轮"
    IN_REPLAY = "Read it in the replay", "在回放中阅读"
    FLOW = "Flow", "流向"
    ROUND_TRIP = "Round trip", "往返"
    OFF_HOST = "Leaves this machine", "离开本机"
    RETURNED = "Tokens returned", "返回的词元"
    FAILED = "{n} failed", "{n} 次失败"
    LAPSED = "{n} not PASS", "{n} 项非 PASS"
    ADDED = "{n} tokens in", "注入 {n} 词元"
    BACK = "{n} tokens back", "返回 {n} 词元"
    GATES = "Gates", "关卡"
    GATES_HELP = "Judged over the whole session.", "按整个会话判定。"
    NO_GATES = (
        "This workspace's model has no gates. `gatescope setup` seeds them.",
        "此工作区的模型没有关卡。可用 `gatescope setup` 生成。",
    )
    NOT_REACHED = "not reached", "未涉及"
    THIS_TURN = "in this turn", "发生在本轮"
    LOADED = "loaded in turn {n}", "已在第 {n} 轮加载"
    NEVER_LOADED = "not seen loaded", "未见加载"
    PARTS = "What was used", "用到的部分"
    PART = "Part", "部分"
    FED_BY = "From", "来源"
    MOSTLY = "Mostly", "主要是"


class NodeUnits(Phrases):
    """What a node of the circuit counts."""

    CONTEXT = "{n:time|times}", "{n} 次"
    RULES = "{n:verdict|verdicts}", "{n} 项判定"
