from gatescope.base.messages import Phrases


class Tasks(Phrases):
    """Binding and completing."""

    SESSION_NEEDED = (
        "Tasks belong to a host's session, and this call came from none.",
        "任务属于宿主的会话，而这次调用不来自任何会话。",
    )
    TASK_UNBOUND = "Task {task} is not bound in this session.", "本会话中没有绑定任务 {task}。"
    TASKS_DAMAGED = (
        "The record of this session's tasks, {path}, is damaged. The user can clear it with "
        "`gatescope release {session}`.",
        "本会话的任务记录 {path} 已损坏。用户可以用 `gatescope release {session}` 清除它。",
    )
    RUN_UNBOUND = "Run {run} is not bound to task {task}.", "运行 {run} 没有绑定到任务 {task}。"
    TASK_BUSY = "Another call is at work on task {task}.", "另一次调用正在处理任务 {task}。"
    TASK_COMPLETED = (
        "Task {task} was already completed on these runs.",
        "任务 {task} 已凭这些运行完成过。",
    )
    TOO_MANY_RUNS = "A task can be bound to at most {limit} runs.", "一个任务最多绑定 {limit} 次运行。"
    AUDIT_OF_ANOTHER = (
        "Run {run} audits session {session}, which says nothing of the work in this one.",
        "运行 {run} 审计的是会话 {session}，不能说明本会话的工作。",
    )
    GATE_LOOSENED = (
        "Run {run} was judged more loosely than task {task} demands. {what}",
        "运行 {run} 的判定标准比任务 {task} 要求的宽松。{what}",
    )
    PASS_LOOSENED = (
        "This PASS is under a looser gate than an earlier run, and does not replace it. {what}",
        "这次 PASS 的门槛比先前的运行宽松，不能取代先前的结论。{what}",
    )
    KEEP_THE_GATE = (
        "Check again under the earlier gate. Only the user can loosen it, with `/gatescope release`.",
        "请按原先的门槛重新检查。只有用户才能用 `/gatescope release` 放宽门槛。",
    )
    TASK_RELEASED = (
        "Task {task} is released, with the earlier gates on its evidence.",
        "已解除任务 {task} 及其证据先前的门槛。",
    )
    ALL_RELEASED = (
        "The session's tasks, earlier gates and pinned models are released.",
        "已解除该会话的任务、先前的门槛和固定的模型。",
    )
    RELEASE_QUESTION = (
        "The agent will be free to complete its work under a looser gate. Release?",
        "代理将可以在更宽松的门槛下完成工作。确定解除吗？",
    )
    RELEASE_NEEDS_PERSON = (
        "Only a person may release a gate: run this in a terminal, or type `/gatescope release` in DSH.",
        "只有用户本人才能解除门槛：请在终端中运行，或在 DSH 中输入 `/gatescope release`。",
    )
    BOUND = (
        "Bound. Task {task} completes when each of these is a PASS:",
        "已绑定。以下各项均为 PASS 时，任务 {task} 才能完成：",
    )
    REPLACED = "Run {run} is no longer bound.", "运行 {run} 已不再绑定。"
    RUN_ROW = "{verdict}  {run}  {subject}"
    RUN_BLOCKS = (
        "Run {run} ({subject}) is {verdict}. {reason}",
        "运行 {run}（{subject}）为 {verdict}。{reason}",
    )
    NOT_COMPLETED = "{verdict}: task {task} is not completed.", "{verdict}：任务 {task} 未完成。"
    REBIND = (
        "Put that right, check again and bind the new run. If its file has a new name, give the old run as replaces.",
        "请先纠正，重新检查并绑定新的运行。如果文件名变了，请用 replaces 指明旧的运行。",
    )
    COMPLETED = "PASS: task {task} is completed.", "PASS：任务 {task} 已完成。"
    RUN_HOLDS = (
        "Run {run} ({subject}) was recomputed, and passes.",
        "运行 {run}（{subject}）经重新计算后通过。",
    )
    CITE = "Tell the user, and cite these runs.", "请告知用户，并引用这些运行。"
    RECORDED = "Record: {path}", "记录：{path}"
    STILL_OPEN = (
        "Gatescope: these tasks are bound and not completed: {tasks}. "
        "Complete them, or tell the user that they are open.",
        "Gatescope：以下任务已绑定但尚未完成：{tasks}。请完成它们，或告知用户它们仍未完成。",
    )


class Loosened(Phrases):
    """How one gate is looser than another."""

    KIND_CHANGED = "A {after} run cannot stand in for a {before} run.", "{after} 运行不能代替 {before} 运行。"
    THRESHOLD_LOWERED = "{name} went from {before} to {after}.", "{name} 从 {before} 变为 {after}。"
    BASELINE_SWAPPED = "The baseline was dropped or is another.", "基线被去掉或更换了。"
    ENGINE_SWAPPED = "The engine went from {before} to {after}.", "引擎由 {before} 换成了 {after}。"
    SCRIPT_SWAPPED = "The gate script was dropped or is another.", "门禁脚本被去掉或更换了。"
    RULE_DROPPED = "Rule {rule} was removed or switched off.", "规则 {rule} 被删除或停用了。"
    RULE_DEMOTED = "Rule {rule} went from fail to {severity}.", "规则 {rule} 从 fail 降为 {severity}。"
    RULE_ALTERED = "Rule {rule} has a different '{key}'.", "规则 {rule} 的 {key} 变了。"
    CHECK_ADDED = "`{command}` now counts as a check.", "`{command}` 现在被算作检查。"
    SECTION_ALTERED = "The model has other {key}.", "模型的 {key} 变了。"
