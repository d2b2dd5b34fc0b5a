from gatescope.base.messages import Phrases


class Guarding(Phrases):
    """What the live guard tells the model and the person."""

    CALL_DENIED = (
        "Gatescope denied this call, and it did not run. Keep to the rule, or ask the user.",
        "Gatescope 拒绝了这次调用，它没有运行。请遵守规则，或询问用户。",
    )
    CALL_BREAKS_RULE = (
        "Gatescope: this call breaks a rule of the workspace. Do not repeat it, and tell the user.",
        "Gatescope：这次调用违反了工作区的规则。请不要重复，并告知用户。",
    )
    TURN_UNPROVEN = (
        "Gatescope: the log does not let this turn end yet.",
        "Gatescope：根据日志，本轮还不能结束。",
    )
    RUN = "Run `{command}`.", "请运行 `{command}`。"
    PROVE_OR_ADMIT = (
        "Put this right, or tell the user plainly what is not done or was not checked.",
        "请予以补救，或向用户明确说明哪些尚未完成、哪些未经检查。",
    )
    OBJECTION = "{rule} ({title}): {reason}", "{rule}（{title}）：{reason}"
    UNTITLED_OBJECTION = "{rule}: {reason}", "{rule}：{reason}"
    CANON = "    The rule's source: {canon}", "    规则出处：{canon}"
    PARTLY_GUARDED = (
        "Gatescope cannot apply every rule in this session. {problem}",
        "Gatescope 无法在本会话中应用全部规则。{problem}",
    )
    UNGUARDED = (
        "Gatescope is not guarding this session, and work goes on. {problem}",
        "Gatescope 未在守护本会话，工作照常进行。{problem}",
    )
    EVENTS_MISSED = "The core has not seen this session's earlier events.", "核心没有收到本会话此前的事件。"
    READER_MISSING = "The reader '{name}' is not installed.", "未安装读取器“{name}”。"
    PAYLOAD_INVALID = (
        "Standard input is not a hook's JSON payload. For the set-up, run: gatescope hook --install",
        "标准输入不是钩子的 JSON 数据。配置方法请运行：gatescope hook --install",
    )
    PAYLOAD_AMBIGUOUS = (
        "Several readers claim the hook's payload: {names}.",
        "多个读取器都声称能处理该钩子数据：{names}。",
    )
    STOPPED_UNPROVEN = (
        "The agent was sent back, and stopped all the same. {reason}",
        "智能体被退回后仍然结束了本轮。{reason}",
    )
