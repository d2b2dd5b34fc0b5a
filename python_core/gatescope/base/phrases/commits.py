from gatescope.base.messages import Phrases


class Ranges(Phrases):
    """Why a range of commits cannot be audited, or is no longer the one that was."""

    RANGE_EMPTY = (
        "The range '{range}' holds no commit. Its base comes first, as in main..HEAD.",
        "范围“{range}”中没有提交。基点应写在前面，例如 main..HEAD。",
    )
    RANGE_TOO_LARGE = (
        "The range holds more than {limit} commits. Give it a base, as in main..HEAD.",
        "范围内的提交超过 {limit} 个。请指定基点，例如 main..HEAD。",
    )
    HISTORY_CUT_SHORT = (
        "This clone is too shallow for the range. Run `git fetch --unshallow`, or check out with fetch-depth: 0.",
        "此克隆的历史深度不足以覆盖该范围。请运行 `git fetch --unshallow`，或以 fetch-depth: 0 检出。",
    )
    RANGE_CHANGED = "'{range}' names other commits now.", "“{range}”现在指向其他提交。"
    SESSION_OR_COMMITS = "Give either a session or --commits.", "会话与 --commits 必须且只能提供其一。"
    NEEDS_COMMITS = (
        "--repo and --allow-unrecorded go with --commits.",
        "--repo 和 --allow-unrecorded 需要与 --commits 一起使用。",
    )
    RANGE_NOT_BINDABLE = (
        "An audit of commits cannot complete a task. Bind an audit of this session instead.",
        "提交审计不能用于完成任务，请改为绑定本会话的审计。",
    )


class Commits(Phrases):
    """The reasons for one commit's verdict."""

    ABOUT = "{sha}: {sentence}", "{sha}：{sentence}"
    NO_CODE = "It changes no code.", "未修改代码。"
    NO_SESSION = "It changes code, and no recorded session made it.", "修改了代码，但没有对应的会话记录。"
    NOTHING_CHECKED = (
        "No rule of severity fail had anything to check in its sessions.",
        "其会话中没有可供 fail 级别的规则检查的内容。",
    )
    FILES_UNTOUCHED = (
        "It holds code that its sessions never touched: {files}.",
        "包含其会话从未修改过的代码：{files}。",
    )
    FILES_ALTERED = (
        "It was rewritten after its session made it, with other changes to {files}.",
        "会话提交之后它被改写过，{files} 的改动与当时不同。",
    )
    AND_MORE = "{files} and {count} more", "{files} 及另外 {count} 个文件"
    CHECKPOINT_MISSING = (
        "Its checkpoint {checkpoint} is not in this clone. Its author must push it, or you must fetch it.",
        "此克隆中没有它的检查点 {checkpoint}。需要作者推送，或由你拉取。",
    )
    CHECKPOINT_INCOMPLETE = (
        "Its checkpoint {checkpoint} lacks the log of session {session}.",
        "它的检查点 {checkpoint} 缺少会话 {session} 的日志。",
    )
    CHECKPOINT_UNREADABLE = (
        "No installed reader can read the log of session {session} in its checkpoint {checkpoint}.",
        "已安装的读取器都无法读取其检查点 {checkpoint} 中会话 {session} 的日志。",
    )
    AS_OF_LATER_COMMIT = "As of the later commit {sha}: {reason}", "截至其后的提交 {sha}：{reason}"
    IN_OTHER_SESSION = "With the other session of {sha}: {reason}", "结合 {sha} 的另一个会话：{reason}"
    COMMITS_BACKED = "Commits that their sessions back: {count}.", "有会话证据支持的提交：{count} 个。"
    COMMITS_ACCEPTED = (
        "Commits that pass on an accepted finding: {count}.",
        "因发现被接受而通过的提交：{count} 个。",
    )
    COMMITS_ALLOWED = (
        "Commits allowed without a recorded session: {count}.",
        "没有会话记录但被允许的提交：{count} 个。",
    )
    COMMITS_WITHOUT_CODE = "Commits that change no code: {count}.", "未修改代码的提交：{count} 个。"
    MEND = (
        "Have the agent run the checks and commit again. A person may accept a false alarm with `gatescope accept`.",
        "请让代理运行检查后再次提交。如属误报，可由人用 `gatescope accept` 接受。",
    )
    SUPPLY = (
        "Supply the missing logs or checks and audit again. For code written without an agent, add --allow-unrecorded.",
        "请补齐缺少的日志或检查后再次审计。对于未使用代理编写的代码，可加上 --allow-unrecorded。",
    )


class CommitColumns(Phrases):
    """The headings of the table of audited commits."""

    COMMIT = "Commit", "提交"
    VERDICT = "Verdict", "结论"
    SESSIONS = "Sessions", "会话"
    SUBJECT = "Subject", "标题"


class Accepting(Phrases):
    """What is said when a person accepts a finding, or takes that back."""

    ACCEPTED = (
        "{by} accepted {rule} in turn {turn} of session {session} on {day}: {reason}",
        "{by} 于 {day} 接受了会话 {session} 第 {turn} 轮的 {rule}：{reason}",
    )
    ACCEPTANCE_OWN = (
        "The acceptance of {rule} in turn {turn} does not count, since session {session} made it by its own command.",
        "对第 {turn} 轮 {rule} 的接受无效，因为它是会话 {session} 用自己的命令作出的。",
    )
    ACCEPTANCE_CHANGED = (
        "A finding of session {session} was accepted, or an acceptance undone, since the audit.",
        "审计之后，会话 {session} 有发现被接受，或有接受被撤销。",
    )
    UNDONE = "{rule} in turn {turn} is no longer accepted.", "第 {turn} 轮的 {rule} 已不再被接受。"
    AUDIT_AGAIN = (
        "It stays in reports and receipts, and no longer blocks. Audit again for a new receipt.",
        "它仍会出现在报告和收据中，但不再阻止通过。请重新审计以生成新的收据。",
    )
    NO_SUCH_FINDING = (
        "Session {session} has no FAIL or REVIEW of {rule} in turn {turn}. Rule and turn of those it has: {found}.",
        "会话 {session} 第 {turn} 轮没有 {rule} 的 FAIL 或 REVIEW。现有发现的规则和轮次：{found}。",
    )
    NOT_ACCEPTED = (
        "{rule} in turn {turn} of session {session} is not accepted.",
        "会话 {session} 第 {turn} 轮的 {rule} 未被接受。",
    )
    REASON_NEEDED = "Say with --reason why the finding may stand.", "请用 --reason 说明接受该发现的理由。"
