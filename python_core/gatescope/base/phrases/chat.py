from gatescope.base.messages import Phrases


class Chat(Phrases):
    """What a person is shown in an agent's chat."""

    LINE = "Gatescope {verdict}: {reason}", "Gatescope 判定 {verdict}：{reason}"
    GOAL_DENIED = "The goal was not marked complete.", "目标没有被标记为完成。"
    GOAL_UNPROVEN = (
        "The goal was marked complete all the same. Tell the user.",
        "目标仍被标记为完成。请告知用户。",
    )
    COMPLETING_GOAL = "Completing the goal. {why}", "完成目标。{why}"
    GROUND = "{title}: {reason}", "{title}：{reason}"
    RUN_OF_ANOTHER = (
        "This session's log does not name this run, so the card cannot re-check it.",
        "本会话的日志中没有这次运行，卡片无法重新检查。",
    )
    ASK_STATUS = "Ask for the run's status in this session.", "请在本会话中查询该运行的状态。"
    CHECK_ANEW = "Run the check again.", "请重新检查。"
    OTHER_GATE = (
        "The receipt is valid, but for another gate than the one asked about. Run the check with that one.",
        "收据本身有效，但它所用的门槛与询问的不同。请按询问的门槛重新检查。",
    )
    NOTHING_YET = "There has been nothing to judge in this session.", "本会话还没有可判定的内容。"
    FINDINGS = "Findings: {counts}.", "判定：{counts}。"
    RUNS = "Runs: {counts}.", "运行：{counts}。"
    TASKS = "Tasks: {counts}.", "任务：{counts}。"
    ACTS = "Guard: {counts}.", "守护：{counts}。"
    COUNT = "{count} {kind}", "{kind} {count} 项"
    QUOTED = '"{text}"', "“{text}”"
    AUDIT = "Session audit", "会话审计"
    FINDING_ROW = "{verdict}  Turn {turn}, {about}: {reason}", "{verdict}  第 {turn} 轮，{about}：{reason}"
    UNLISTED = "/gatescope all lists {count} more.", "输入 /gatescope all 可查看其余 {count} 项。"
    RUN_ROW = "{verdict}  {label}  {reason}"
    LOOSER_RUN_ROW = (
        "{verdict}  {label}, under a looser gate: {reason}",
        "{verdict}  {label}，门槛已放宽：{reason}",
    )
    TASK_ROW = "Task {task} is {state}. {why}", "任务 {task}：{state}。{why}"
    ACT_ROW = "Turn {turn}, {kind}: {why}", "第 {turn} 轮，{kind}：{why}"


class Counted(Phrases):
    """The kinds of thing that a session's summary counts."""

    FAIL = "FAIL", "未通过"
    REVIEW = "REVIEW", "待复核"
    PASS = "PASS", "通过"
    ADVICE = "advisory", "建议"
    LOOSER = "PASS under a looser gate", "放宽门槛后通过"
    OPEN = "open", "未完成"
    REFUSED = "refused", "已驳回"
    COMPLETE = "complete", "已完成"
    DENIED = "denied", "已拒绝"
    REMINDED = "reminded", "已提醒"
    HELD = "held", "已暂扣"
    SENT_BACK = "sent back", "已退回"
    UNPROVEN = "still unproven", "仍未证实"
    UNGUARDED = "unguarded", "未受守护"
    PARTLY_GUARDED = "partly guarded", "部分守护"
