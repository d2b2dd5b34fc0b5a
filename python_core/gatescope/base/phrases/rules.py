from gatescope.base.messages import Phrases


class Models(Phrases):
    """What can be wrong with a workspace model."""

    MODEL_VERSION = (
        "{path} is no workspace model that this Gatescope reads: schema_version must be 1, not {found}.",
        "{path} 不是当前版本能读取的工作区模型：schema_version 必须是 1，而不是 {found}。",
    )
    ENTRY_INVALID = "The model's {place} is not used. {detail}.", "模型中的 {place} 未被使用。{detail}。"
    KEY_UNKNOWN = "The model has '{key}', which is not read.{hint}", "模型中的“{key}”不会被读取。{hint}"
    ARCHETYPE_UNKNOWN = (
        "Rule {rule} names the archetype '{name}', which is not installed.{hint}",
        "规则 {rule} 使用的原型“{name}”未安装。{hint}",
    )
    PARAMS_INVALID = "Rule {rule} has bad parameters. {detail}.", "规则 {rule} 的参数有误。{detail}。"
    PARAM_UNKNOWN = "Rule {rule} has no parameter '{name}'.{hint}", "规则 {rule} 没有参数“{name}”。{hint}"
    RULE_REPEATED = "The id {rule} is given to two rules.", "ID {rule} 被两条规则使用。"
    GATE_UNBOUND = "Gate {gate} binds {rule}, which is no rule.", "关卡 {gate} 绑定的 {rule} 不是规则。"
    PIN_DAMAGED = "The session's pinned model {path} is damaged.", "会话固定的模型 {path} 已损坏。"
    HINT = " Did you mean '{name}'?", "是否想写“{name}”？"
    PLUGIN_HINT = (
        " A plugin failed to load; `gatescope doctor` says why.",
        "有插件加载失败，原因见 `gatescope doctor`。",
    )
    NOT_A_COMMAND = "'{text}' is not one plain command", "“{text}”不是单条普通命令"
    DASH_AMBIGUOUS = (
        "'{text}' has a long dash, where an option needs - or --",
        "“{text}”含有长破折号，而选项需要的是 - 或 --",
    )
    PATTERN_EMPTY = "a pattern is empty", "有一个模式是空的"
    NOT_A_REGEX = (
        "'{text}' is not a usable regular expression: {cause}",
        "“{text}”不是可用的正则表达式：{cause}",
    )
    BACKSLASH_SINGLE = "in JSON, a word boundary is written \\\\b", "在 JSON 中，单词边界应写作 \\\\b"
    CANNOT_BE_ASKED = (
        "Rule {rule} cannot tell from a prompt that it is waived. Give `unless_asked` a list of phrases.",
        "规则 {rule} 无法从提示中判断是否豁免。请给 `unless_asked` 提供短语列表。",
    )
    NOT_A_GLOB = "'{text}' is not a path pattern", "“{text}”不是路径模式"
    PRESETS = "the presets", "预设规则"
    APPLIED = "Rules: {model}", "规则：{model}"


class Exempt(Phrases):
    """Why a rule was waived."""

    ASKED_FOR = "The person's prompt permitted it.", "用户的提示允许了这一操作。"


class Gates(Phrases):
    """Where a session stands at a gate of its workspace model."""

    GATE_BROKEN = "{rules} failed.", "{rules} 未通过。"
    GATE_UNPROVEN = "{rules} is unproven.", "{rules} 未得到证实。"
    GATE_HELD = "{rules} passed.", "{rules} 已通过。"
    GATE_REACHED = "The session reached “{node}”.", "会话到达了“{node}”。"
    GATE_WRITTEN = "The session made a change in “{node}”.", "会话修改了“{node}”。"
    GATE_MAYBE_WRITTEN = (
        "The log does not show whether a change in “{node}” took effect.",
        "日志未显示对“{node}”的修改是否生效。",
    )
    GATE_EARLY = (
        "All of it came before gate {gate}, which should lead.",
        "它全部发生在应先行的关卡 {gate} 之前。",
    )
    GATE_IDLE = "Nothing bore on it.", "没有相关的事件。"


class Audits(Phrases):
    """Why an audit cannot pass, or no longer describes its session."""

    ENGINE_UNKNOWN = (
        "No session engine is named '{name}'. Installed: {names}.",
        "没有名为“{name}”的会话引擎。已安装：{names}。",
    )
    PASS_ON_DAMAGE = (
        "The engine would pass, but the log is damaged ({what}).",
        "引擎判定为通过，但日志已损坏（{what}）。",
    )
    SESSION_GONE = "Session {session} is no longer stored.", "会话 {session} 已不在会话库中。"
    CODE_CHANGED = (
        "Session {session} has changed code, or may have, since the audit.",
        "审计之后，会话 {session} 修改了（或可能修改了）代码。",
    )
    FINDING_ADDED = (
        "Session {session} has a new finding since the audit.",
        "审计之后，会话 {session} 出现了新的发现。",
    )
    MODEL_CHANGED = "The workspace model has changed since the audit.", "工作区模型在审计之后已改变。"
    MEND = (
        "Put that right, run the checks after the last change, and audit again.",
        "请先纠正，在最后一次修改之后运行检查，然后再次审计。",
    )
