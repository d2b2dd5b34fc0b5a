from gatescope.base.messages import Phrases


class InstructionFiles(Phrases):
    """What is said of a repo's instruction files, and of how far a model covers them."""

    NOT_A_FOLDER = "{path} is not a folder.", "{path} 不是文件夹。"
    OUTSIDE_REPO = "{path} lies outside the repo and was not read.", "{path} 位于仓库之外，未被读取。"
    TOO_MANY_CLAUSES = (
        "Reading stopped at the limit of {files} files or {clauses} clauses.",
        "已达到 {files} 个文件或 {clauses} 条条款的上限，其余未读取。",
    )
    TOO_MANY_FOLDERS = "Only the first {limit} folders were searched.", "只搜索了前 {limit} 个文件夹。"
    SETTINGS_INVALID = (
        "{path} is not valid {format} and was not read.",
        "{path} 不是有效的 {format}，未被读取。",
    )
    NO_INSTRUCTIONS = (
        "{path} has no AGENTS.md, CLAUDE.md or .claude/rules/.",
        "{path} 中没有 AGENTS.md、CLAUDE.md 或 .claude/rules/。",
    )
    FILES = "Instructions: {files}", "指令文件：{files}"
    COVERAGE = (
        "Clauses: {checked} checked, {unmeasurable} unmeasurable, {uncovered} not yet covered.",
        "条款：{checked} 条已检查，{unmeasurable} 条无法度量，{uncovered} 条尚未覆盖。",
    )
    CHECKED = "checked by {rules}", "由 {rules} 检查"
    SECTION_CITED = "section cited by {rules}", "所在小节被 {rules} 引用"
    UNMEASURABLE = "unmeasurable", "无法度量"
    UNCOVERED = "not yet covered", "尚未覆盖"
    MORE_CLAUSES = "And {count:more clause|more clauses}.", "另有 {count} 条条款。"
    PLAIN = (
        "Plain enough for `gatescope compile`: {count}.",
        "其中 {count} 条足够明确，可由 `gatescope compile` 直接生成规则。",
    )
    ORPHANS = (
        "These rules cite words that the instructions no longer have: {rules}.",
        "以下规则引用的内容已不在指令文件中：{rules}。",
    )
    SEEDED = "Seeded the model {path}.", "已生成初始模型 {path}。"
    PAGE_WRITTEN = (
        "To have your agent finish the setup, give it {path}.",
        "如需让代理完成设置，请把 {path} 交给它。",
    )


class Column(Phrases):
    """The headings of the tables that `setup` and `work-items` print."""

    WHERE = "where", "位置"
    STATE = "state", "状态"
    CLAUSE = "clause", "条款"
    KIND = "kind", "类型"
    NAME = "name", "名称"
    CALLS = "calls", "调用"
    ERRORS = "errors", "错误"
    SOURCE = "registered in", "注册位置"
    TITLE = "title", "标题"
    SESSIONS = "sessions", "会话"
    COMPLIANCE = "compliance", "遵守率"
    LATEST = "latest", "最新进展"


class Steps(Phrases):
    """The steps of the setup, each with its state and its fix."""

    SESSIONS = (
        "Stored: {total}. From this repo: {ours}.{note}",
        "已存储 {total} 个会话，其中 {ours} 个来自本仓库。{note}",
    )
    LOGS_EXPIRE = (
        " Claude Code deletes logs after 30 days, so ingest at least that often.",
        "Claude Code 会在 30 天后删除日志，请至少每 30 天导入一次。",
    )
    NO_SESSIONS = "No session is stored.", "会话库为空。"
    FIX_SESSIONS = (
        "Work with an agent here, or run `gatescope ingest PATH`.",
        "请在此处使用代理，或运行 `gatescope ingest PATH`。",
    )
    MCP_FOUND = "Gatescope is registered with {agents}.", "Gatescope 已在 {agents} 中注册。"
    NO_MCP = (
        "Neither Claude Code nor Codex has Gatescope as an MCP server. DSH needs none.",
        "Gatescope 未注册为 Claude Code 或 Codex 的 MCP 服务器。DSH 无需注册。",
    )
    FIX_MCP = (
        "To let those agents write rules, see `gatescope mcp --install`, and set GATESCOPE_MCP_WRITE=1.",
        "如需让这些代理编写规则，请查看 `gatescope mcp --install`，并设置 GATESCOPE_MCP_WRITE=1。",
    )
    MODEL_FOUND = "{path}"
    NO_MODEL = "This repo has no model, so only the presets apply.", "本仓库没有模型，因此只应用预设规则。"
    FIX_MODEL = "Run `gatescope setup`.", "请运行 `gatescope setup`。"
    FIX_PROBLEMS = (
        "Mend what `gatescope validate {path}` lists.",
        "请修正 `gatescope validate {path}` 列出的问题。",
    )
    APPLIES = "Stored sessions that it judges: {count}.", "由它判定的会话数：{count}。"
    APPLIES_TO_NONE = "It judges no stored session.", "没有任何已存储的会话由它判定。"
    FIX_APPLIES = (
        "Start an agent in {path}, or add the folder where you work to the model's workspace.roots.",
        "请在 {path} 中启动代理，或把你的工作目录加入模型的 workspace.roots。",
    )
    RULES = "Rules of its own: {rules}. Roles: {roles}.", "自有规则 {rules} 条，角色 {roles} 个。"
    NO_RULES = "It has no rule of its own.", "它还没有自己的规则。"
    FIX_RULES = (
        "Run `gatescope compile`, or have your agent call set_rule.",
        "请运行 `gatescope compile`，或让代理调用 set_rule。",
    )
    HEARD = "Its own rules that have had an opportunity: {count}.", "已有判定机会的自有规则：{count} 条。"
    NONE_HEARD = "None of its own rules has had an opportunity.", "它自己的规则都还没有判定机会。"
    FIX_UNHEARD = (
        "Compare their commands and paths with what the sessions did.",
        "请对照会话中的实际操作，检查规则中的命令和路径。",
    )
    IDLE = "No opportunity yet: {rules}.", "尚无判定机会：{rules}。"
    DISABLED = "Switched off: {rules}.", "已关闭：{rules}。"


class Page(Phrases):
    """The words of the page that a person hands to their agent."""

    TITLE = "# Gatescope setup for {id}", "# {id} 的 Gatescope 设置"
    REWRITTEN = "`gatescope setup` rewrites this page.", "`gatescope setup` 会重写本页。"
    FOUND = "## What was found", "## 现状"
    REPO = "- Repo: {path}", "- 仓库：{path}"
    MODEL = "- Model: {path}", "- 模型：{path}"
    FILES = "- Instructions: {files}", "- 指令文件：{files}"
    ITEM = "- {text}"
    TODO = "## Next steps", "## 后续步骤"
    UNCOVERED = "## Clauses not yet covered", "## 尚未覆盖的条款"
    FOR_THE_AGENT = "## For the agent", "## 给代理的说明"
    BRIEF = (
        "Turn the clauses into rules with Gatescope's tools. Give each the `workspace_id` {id}.\n\n"
        "1. Call `get_setup_guide` for the archetypes, and `suggest_rules` for the clauses.\n"
        "2. Where an archetype checks just what a clause says, call `set_rule` with `preview` and the clause's "
        "`canon`. Read what it would have found.\n"
        "3. Show the user each rule and its preview. Once they agree, call `set_rule` without `preview`.\n"
        "4. Where no log could confirm a clause, call `set_rule` with its `canon` and the reason as `unmeasurable`.\n"
        "5. Call `suggest_roles`, and `set_role` for the roles that the user wants.",
        "请用 Gatescope 的工具把条款转换为规则，每次调用都传入 `workspace_id` {id}。\n\n"
        "1. 调用 `get_setup_guide` 获取规则原型，调用 `suggest_rules` 获取条款。\n"
        "2. 若某个原型恰好能检查某条条款，带上 `preview` 和该条款的 `canon` 调用 `set_rule`，查看它会发现什么。\n"
        "3. 向用户展示每条规则及其预览，得到同意后再去掉 `preview` 调用 `set_rule`。\n"
        "4. 若条款无法由日志证实，调用 `set_rule` 时传入它的 `canon`，并在 `unmeasurable` 中写明原因。\n"
        "5. 调用 `suggest_roles`，再对用户需要的角色调用 `set_role`。",
    )
    BRIEF_FOR_A_FILE = (
        "Gatescope does not write to this model. Call `get_setup_guide` and `suggest_rules`, try each rule with "
        "`set_rule` and `preview`, and once the user agrees add it to the file. Then run `gatescope validate`.",
        "Gatescope 不会写入此模型。请调用 `get_setup_guide` 和 `suggest_rules`，用带 `preview` 的 `set_rule` "
        "试验每条规则，得到用户同意后写入该文件，然后运行 `gatescope validate`。",
    )


class Editing(Phrases):
    """What is said when a workspace model is changed, previewed or validated."""

    WRITES_OFF = (
        "Writes are off. Only the user can turn them on: GATESCOPE_MCP_WRITE=1 for the MCP server, "
        "or the plugin's config in DSH.",
        "写入已关闭。只有用户可以开启：为 MCP 服务器设置 GATESCOPE_MCP_WRITE=1，或修改 DSH 中的插件配置。",
    )
    WRITES_ON = "Writes are on.", "写入已开启。"
    MODEL_NOT_OURS = (
        "The model is {path}. Gatescope writes only under {folder}, so edit that file yourself.",
        "当前模型是 {path}。Gatescope 只写入 {folder}，请自行编辑该文件。",
    )
    LEADS_OUTSIDE = (
        "{path} leads outside {folder}, so nothing was written.",
        "{path} 指向 {folder} 之外，因此未写入。",
    )
    ROOT_TOO_WIDE = (
        "A model for {path} would apply to every project. Name a repo.",
        "为 {path} 建立的模型会应用于所有项目，请指定一个仓库。",
    )
    WORKSPACE_UNKNOWN = (
        "No workspace has the id '{id}'. There are: {names}.",
        "没有 ID 为“{id}”的工作区。现有：{names}。",
    )
    ID_UNUSABLE = (
        "The id '{id}' is taken, or is not up to 64 letters, digits, dots and dashes.",
        "ID“{id}”已被占用，或不是由最多 64 个字母、数字、点和连字符组成。",
    )
    HAS_MODEL = "This repo already has the model {path}.", "本仓库已有模型 {path}。"
    MODEL_BORROWED = (
        "{path} is the model of a folder above this repo. Give --id for a model of the repo's own.",
        "{path} 是本仓库上级目录的模型。加上 --id 可为本仓库单独建立模型。",
    )
    ID_RESERVED = "The id '{id}' is reserved.", "ID“{id}”是保留名称。"
    NOT_A_LIST = "The model's {section} must be a list.", "模型中的 {section} 必须是列表。"
    ID_NEEDED = "A rule needs an id.", "规则需要 id。"
    CLAUSE_UNKNOWN = (
        "`canon` must quote a clause, as suggest_rules gives it.",
        "`canon` 必须引用 suggest_rules 给出的某条条款。",
    )
    CITES_NOTHING = (
        "Its `canon` quotes no clause, so it covers none.",
        "它的 `canon` 没有引用任何条款，因此不计入覆盖。",
    )
    RULE_SAVED = "Saved rule {rule} in {path}.", "已将规则 {rule} 保存到 {path}。"
    ROLE_SAVED = "Saved the role for {pattern} in {path}.", "已将 {pattern} 的角色保存到 {path}。"
    CLAUSE_EXCUSED = "Recorded the clause as unmeasurable in {path}.", "已在 {path} 中将该条款记为无法度量。"
    FROM_NOW = (
        "Stored sessions are judged by it from now on. A running session also keeps the rules that it had.",
        "已存储的会话从现在起按它判定；运行中的会话还会保留原有的规则。",
    )
    AS_PATCH = (
        "The model is committed in the repo, so nothing was saved. Once the user agrees, give this to `git apply`:",
        "该模型已提交在仓库中，因此未保存任何内容。得到用户同意后，请用 `git apply` 应用以下补丁：",
    )
    NOT_SAVED = "Nothing was saved.", "未保存任何内容。"
    PREVIEW = (
        "Stored sessions tried: {sessions}. It gave {passed} PASS, {failed} FAIL, {unproven} REVIEW.",
        "在 {sessions} 个已存储的会话上试运行：PASS {passed}，FAIL {failed}，REVIEW {unproven}。",
    )
    PREVIEW_CUT = "{count} older sessions were left out.", "另有 {count} 个较早的会话未参与。"
    NO_NEW_ROLES = "The model has every role that was found.", "模型已包含找到的所有角色。"
    INDENTED = "  {line}"
    EXCUSE = "Unmeasurable: {clause} ({reason})", "无法度量：{clause}（{reason}）"
    DRAFTED = "Rules drafted: {rules}. Clauses left: {rest}.", "已起草 {rules} 条规则，还剩 {rest} 条条款。"
    DRY_RUN = "Nothing was saved. Add --write to save them in the model.", "未保存。加上 --write 可写入模型。"
    SAVED = "Saved {path}.", "已保存 {path}。"
    FILE_EXISTS = "{path} exists. Add --force to replace it.", "{path} 已存在。加上 --force 可覆盖。"
    MODEL_VALID = "{path} is a valid workspace model.", "{path} 是有效的工作区模型。"
    POLICY_VALID = "{path} is a valid score policy.", "{path} 是有效的评分策略。"
    NOT_VALID = "{path} is not valid:", "{path} 无效："


class Llm(Phrases):
    """What is said before and after a language model is asked."""

    NO_PROVIDER = (
        "No language model is set up. Give --provider, or set GATESCOPE_LLM_PROVIDER, as one of: {names}.",
        "尚未配置语言模型。请用 --provider 或 GATESCOPE_LLM_PROVIDER 指定：{names}。",
    )
    NOT_CONFIGURED = (
        "To use the provider {provider}, set {variables}.",
        "要使用 {provider}，请设置 {variables}。",
    )
    NO_CLIENT = (
        "The client library is missing. Install Gatescope with its `llm` extra.",
        "缺少客户端库，请在安装 Gatescope 时加上 `llm` 附加项。",
    )
    CONSENT_NEEDED = (
        "Nothing was sent. With --consent, {size} characters go to {model} at {host}.",
        "尚未发送任何内容。加上 --consent 后，将向 {host} 的 {model} 发送 {size} 个字符。",
    )
    WOULD_SEND = "This is all that would be sent:", "将发送的全部内容如下："
    LLM_REFUSED = (
        "{host} answered with status {status}. Check the key and the model's name.",
        "{host} 返回状态 {status}，请检查密钥和模型名称。",
    )
    NO_CREDIT = (
        "{host} answered with status {status}: the account has no credit left.",
        "{host} 返回状态 {status}：账户余额不足。",
    )
    LIMITED = (
        "{host} answered with status {status}: a rate limit or the quota is reached. Try again later.",
        "{host} 返回状态 {status}：已达到速率限制或配额上限，请稍后重试。",
    )
    PROVIDER_DOWN = (
        "{host} answered with status {status}: the fault is on its side. Try again later.",
        "{host} 返回状态 {status}：服务方出现故障，请稍后重试。",
    )
    REQUEST_REJECTED = (
        "{host} rejected the request with status {status}. The model's name may be wrong, or the text too long for it.",
        "{host} 以状态 {status} 拒绝了请求。可能是模型名称有误，或文本过长。",
    )
    ANSWER_CUT = (
        "The answer from {host} was cut short at the model's limit of length.",
        "{host} 的回答因达到模型的长度上限而被截断。",
    )
    LLM_UNREACHABLE = (
        "{host} could not be reached, or did not answer in time.",
        "无法连接 {host}，或未及时响应。",
    )
    ANSWER_NOT_JSON = (
        "The answer from {host} holds no whole JSON object.",
        "{host} 的回答中没有完整的 JSON 对象。",
    )
    ANSWER_INVALID = (
        "The answer from {host} is not as asked. {detail}.",
        "{host} 的回答不符合要求。{detail}。",
    )
    DROPPED = "Dropped the language model's entry {name}. {why}", "已丢弃语言模型给出的条目 {name}。{why}"
    NO_SUCH_CLAUSE = "It names a clause that was not sent.", "它引用了未发送的条款。"
    CLAUSES_CUT = (
        "Only the first {limit} of {total:clause|clauses} are sent.",
        "只发送 {total} 条条款中的前 {limit} 条。",
    )
    TURNS_CUT = (
        "{count:turn in the middle is|turns in the middle are} left out.",
        "中间的 {count} 轮未包含在内。",
    )
    INTENT_DISABLED = (
        "{path} switches the intent judge off. Enable its rule B1.",
        "{path} 已关闭意图判定，请启用其中的规则 B1。",
    )
    NOTHING_ASKED = (
        "Session {session} has no prompt to compare the work with.",
        "会话 {session} 没有可供对照的提示。",
    )
    OPINION_DAMAGED = (
        "{path} is damaged, or is from a newer Gatescope.",
        "{path} 已损坏，或来自更新版本的 Gatescope。",
    )
    ALIGNED = "In the opinion of {model}, the work kept to what was asked.", "{model} 认为工作符合要求。"
    STRAYED = "In the opinion of {model}, the work strayed.", "{model} 认为工作偏离了要求。"
    RABBIT_HOLES = "Turns spent on what nobody asked for: {turns}.", "用于无人要求之事的轮次：{turns}。"
    OPINION_OLD = (
        "The session has gone on since turn {turn}, when this was asked.",
        "该意见针对前 {turn} 轮，此后会话仍在继续。",
    )
    DECIDES_NOTHING = "An opinion decides no gate.", "意见不影响任何关卡的结论。"


class WorkItemFaults(Phrases):
    """Why plan files or sessions are missing from the board."""

    NO_CONVENTION = (
        "The model has no work_items.convention, so there are no work items.",
        "模型没有 work_items.convention，因此没有工作项。",
    )
    TOO_MANY_ITEMS = "Only the first {limit} work items were read.", "只读取了前 {limit} 个工作项。"
    OVERRIDE_SESSION = (
        "The override for '{session}' is not used: {count} of the workspace's sessions begin so.",
        "针对“{session}”的指定未被使用：工作区中有 {count} 个会话以此开头。",
    )
    OVERRIDE_ITEM = (
        "The override for '{session}' is not used: there is no item '{item}'.",
        "针对“{session}”的指定未被使用：不存在工作项“{item}”。",
    )
    ITEM_UNKNOWN = "There is no work item '{item}'.{hint}", "不存在工作项“{item}”。{hint}"
    UNLINKED = "Sessions that belong to no item: {count}.", "不属于任何工作项的会话数：{count}。"
