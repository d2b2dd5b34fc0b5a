from gatescope.base.messages import Phrases


class SetupWords(Phrases):
    STEPS = "Where it stands", "当前进度"
    CLAUSES = "Your instructions, clause by clause", "逐条查看你的指令"
    NO_CLAUSES = "No AGENTS.md or CLAUDE.md was found here.", "此处没有找到 AGENTS.md 或 CLAUDE.md。"
    PLAIN = (
        "`gatescope compile` can turn {n:clause into a rule|clauses into rules}.",
        "`gatescope compile` 可将 {n} 条条款转为规则。",
    )
    ORPHANS = (
        "These rules cite what the instructions no longer say: {rules}",
        "以下规则引用的内容已不在指令中：{rules}",
    )
    INVENTORY = "Hooks, servers, skills and subagents", "钩子、服务器、技能与子代理"
    INVENTORY_HELP = (
        "What the settings register, beside what the logs show.",
        "设置中注册的内容，与日志中实际出现的内容对照。",
    )
    NO_PARTS = "Nothing is registered, and nothing was called.", "没有注册任何内容，也没有调用记录。"
    NAME = "Name", "名称"
    STATE = "State", "状态"
    ERRORS = "Errors", "错误"
    LAST_SEEN = "Last seen", "最近出现"
    ROLES = "Roles", "角色"
    ROLES_HELP = (
        "What a path or a tool is to your project. The first that matches counts.",
        "路径或工具在项目中的含义。以第一个匹配的为准。",
    )
    PATTERN = "Pattern", "模式"
    MATCH = "Match", "匹配方式"
    LABEL = "Label", "标签"
    KINDS = "Kinds", "类别"
    BOUNDARY = "Boundary", "边界"
    SEVERITY = "Severity", "级别"
    ENABLED = "Enabled", "启用"
    ID = "Id", "规则 ID"
    TITLE = "Title", "标题"
    CANON = "The clause that it checks", "所检查的条款"
    PARAMETERS = "Parameters", "参数"
    ONE_A_LINE = "One a line.", "每行一项。"
    NEW_RULE = "New rule", "新建规则"
    WRITE_RULE = "Write a rule", "编写规则"
    CHOOSE = "Choose the kind of rule", "选择规则的类型"
    ADD = "Add", "添加"
    SAVE = "Save", "保存"
    TRY = "Try it on the stored sessions", "在已保存的会话上试运行"
    REMOVE = "Remove", "删除"
    SURE = "Remove {name} from the model?", "要从模型中删除 {name} 吗？"
    SURE_RESET = "Drop all your changes to this preset?", "要放弃对此预设的全部修改吗？"
    CONFIRM = "Yes, do it", "确定"
    SAVED_THERE = "As {name} is saved now:", "{name} 当前保存的内容："
    RESET = "Back to the preset", "恢复预设"
    SAVED = "Saved. The sessions have been judged anew.", "已保存，会话已重新判定。"
    NO_OBJECTION = "It would object to nothing.", "它不会提出任何异议。"
    NO_PROJECT = (
        "This folder is no project. To edit a repository's rules, start the viewer in it.",
        "此文件夹不是项目。要编辑某个仓库的规则，请在该仓库中启动查看器。",
    )
    NOT_SAVED = "Nothing was saved.", "未保存任何内容。"
    TRIED = (
        "What it would find in {n:session|sessions}",
        "在 {n} 个会话中的试运行结果",
    )
    NOT_OURS = (
        "This model is not in Gatescope's own folder, so it is yours to edit by hand.",
        "此模型不在 Gatescope 自己的文件夹中，请手动编辑。",
    )
    PRESETS = "No model yet, so the presets apply.", "还没有模型，因此使用预设规则。"
    HAND_OVER = (
        "To have your agent finish the setup, give it `{path}`",
        "要让代理完成设置，请把 `{path}` 交给它",
    )
    SHOW = "Show", "查看"


class StepNames(Phrases):
    """The steps of the setup."""

    SESSIONS = "Logs", "日志"
    MCP = "MCP server", "MCP 服务器"
    MODEL = "Workspace model", "工作区模型"
    APPLIES = "Sessions", "会话"
    RULES = "Rules", "规则"
    OPPORTUNITY = "Rules at work", "规则生效情况"


class PartKinds(Phrases):
    """The kinds of thing that an agent's settings register."""

    HOOK = "hook", "钩子"
    MCP = "MCP server", "MCP 服务器"
    SKILL = "skill", "技能"
    SUBAGENT = "subagent", "子代理"


class States(Phrases):
    """Where a clause, or a part of the harness, stands."""

    CHECKED = "checked", "已检查"
    UNMEASURABLE = "unmeasurable", "无法度量"
    UNCOVERED = "not covered", "未覆盖"
    ACTIVE = "active", "使用中"
    UNUSED = "unused", "未使用"
    UNREGISTERED_CALL = "called, not registered", "有调用，未注册"
    UNKNOWN = "cannot be told", "无法判断"
    OK = "done", "已完成"
    FAILED = "to do", "待办"
    SKIPPED = "optional", "可选"


class WorkWords(Phrases):
    LEAD = (
        "Plan files, with the sessions that worked on them. Completion is never inferred.",
        "计划文件，以及处理过它们的会话。完成状态从不靠推断。",
    )
    NONE = "No work items", "没有工作项"
    NONE_HELP = (
        "Give the model a `work_items` convention that matches your plan files. "
        "`gatescope setup` seeds one if it finds them.",
        "请在模型中添加与计划文件匹配的 `work_items` 约定。`gatescope setup` 找到计划文件时会自动生成。",
    )
    NO_SESSION = "No session has worked on it.", "还没有会话处理过它。"
    UNLINKED = (
        "{n:session belongs|sessions belong} to no item.",
        "{n} 个会话不属于任何工作项。",
    )
    EXCLUDED = "excluded", "已排除"
    CREATED = "Created", "创建"
    ACCEPTED = "Accepted", "批准"
    IMPLEMENTATION = "Implementation", "实现"
    VERIFICATION = "Verification", "验证"
    CONCLUDED = "concluded", "推断"
    CONFIRMED = "confirmed", "已确认"
    INFERRED = "inferred", "推定关联"
    WEAK = "weak link", "弱关联"
    AMBIGUOUS = "ambiguous", "不明确"
