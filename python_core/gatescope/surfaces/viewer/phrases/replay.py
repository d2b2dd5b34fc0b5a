from gatescope.base.messages import Phrases


class ReplayWords(Phrases):
    YOU = "You", "你"
    PREAMBLE = "Sent before these words", "在这段话之前发送的内容"
    BRIEF = "Brief", "任务"
    SUBAGENT = "Subagent", "子代理"
    UNLINKED = "linked to no call", "未关联到调用"
    HELPER = "started by the harness", "由框架启动"
    RETURNED = "returned {n} tokens", "返回 {n} 词元"
    OFF_HOST = "off this machine", "离开本机"
    PASSES = "{n:rule|rules} kept", "遵守了 {n} 条规则"
    WHOLE_TEXT = "Show all", "显示全部"
    LESS = "Show less", "收起"
    RUNNING = "Still running, so not judged yet", "仍在进行，尚未判定"
    COPIED = "Copied from another session", "复制自其他会话"
    IDLE = "after {time} idle", "空闲 {time}后"
    REQUEST = "Request", "模型请求"
    COMPACTION = "The history was compacted", "历史已被压缩"
    BEGAN = "Plan mode began", "进入计划模式"
    ENDED = "Plan mode ended", "退出计划模式"
    INTERRUPTED = "Interrupted", "已中断"
    ERROR = "Stopped by an error", "因错误而停止"
    HOOK = "hook", "钩子"
    EXIT = "exit {n}", "退出码 {n}"
    NO_OUTPUT = "Nothing more is kept of this call.", "此调用没有保存更多内容。"
    GO_TO = "Go to turn", "跳到轮次"
    GO = "Go", "跳转"
    EARLIER = "Earlier turns", "更早的轮次"
    LATER = "Later turns", "之后的轮次"
    LATEST = "Latest", "最新"
    SHOWING = "Turns {first}–{last} of {whole}", "第 {first}–{last} 轮，共 {whole} 轮"
    EMPTY = "This session's log holds no turn.", "此会话的日志中没有任何轮次。"
    THE_REPLY = "the reply", "该回复"
    EVIDENCE = "Evidence", "证据"
    ACCEPT_FINDING = "Accept this finding", "接受此发现"
    ACCEPT_FINDINGS = "Accept this rule's {n} findings in this turn", "接受此规则在本轮的 {n} 项发现"
    WHY_ACCEPT = "Why may it stand?", "接受的理由"
    ACCEPT = "Accept", "接受"
    UNDO = "Undo", "撤销"
    IS_ACCEPTED = "accepted", "已接受"
    ACCEPTED_BY = "Accepted by {by}, {when}:", "{by} 于 {when} 接受："
    IN_TURNS = "{n:more stands in its turn|more stand in their turns}.", "另有 {n} 项列在各自的轮次中。"
    TEST = "tests", "测试"
    BUILD = "build", "构建"
    LINT = "lint", "静态检查"
    TYPECHECK = "types", "类型检查"


class Outcomes(Phrases):
    """How an action ended."""

    PASSED = "ok", "成功"
    FAILED = "failed", "失败"
    REFUSED = "refused", "被拒绝"
    RUNNING = "running", "运行中"
    UNKNOWN = "unknown", "未知"


class IntentWords(Phrases):
    TITLE = "Did it keep to what was asked?", "它是否始终围绕所提的要求？"
    LEAD = (
        "Tier B asks a language model for its opinion. An opinion is no evidence, and decides no gate.",
        "B 级检查会征求语言模型的意见。意见不是证据，不决定任何关卡。",
    )
    WOULD_SEND = "All that would be sent", "将要发送的全部内容"
    SEND = "Send this to {model} at {host}", "发送给 {host} 的 {model}"
    SENDING = "Sent. Waiting for the answer…", "已发送，正在等待回答…"
    OLD_TAG = "old", "已过时"
    OLD = "The session has gone on since this opinion was given.", "给出此意见之后，会话仍有新的进展。"
    ALIGNED = "It kept to the task", "没有偏离任务"
    STRAYED = "It strayed from the task", "偏离了任务"
    BY = "The opinion of {model}, {when}, after turn {turn}", "{model} 的意见，{when}，截至第 {turn} 轮"
    RABBIT_HOLES = "Spent on what nobody asked for:", "花在无人要求之事上的轮次："
    LEFT_OUT = (
        "{n:turn in the middle is|turns in the middle are} left out.",
        "中间的 {n} 轮已省略。",
    )
