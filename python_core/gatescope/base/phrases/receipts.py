from gatescope.base.messages import Phrases


class Receipts(Phrases):
    """Why a receipt cannot be found, or no longer holds."""

    RUN_NOT_FOUND = "No run has an id that starts with '{run}'.", "没有以“{run}”开头的运行编号。"
    RUN_AMBIGUOUS = (
        "{count} runs have an id that starts with '{run}'. Give more of the id.",
        "有 {count} 个运行编号以“{run}”开头，请提供更完整的编号。",
    )
    RECEIPT_NOT_SAVED = "The receipt could not be saved. {cause}", "收据未能保存。{cause}"
    RECEIPT_INVALID = (
        "The receipt of run {run} is damaged or was edited.",
        "运行 {run} 的收据已损坏或被修改。",
    )
    RECEIPT_TOO_NEW = (
        "The receipt of run {run} was written by a newer Gatescope. Upgrade to read it.",
        "运行 {run} 的收据由更新版本的 Gatescope 写入，请升级后读取。",
    )
    INPUT_CHANGED = "The input {path} {drift}.", "输入 {path} {drift}。"
    BASELINE_FILE_CHANGED = "The baseline {path} {drift}.", "基线 {path} {drift}。"
    POLICY_CHANGED = "The policy {path} {drift}.", "策略 {path} {drift}。"
    BASELINE_CHANGED = (
        "The run did not use the baseline that is expected now.",
        "该运行使用的基线与现在要求的不同。",
    )
    BASELINE_RUN_INVALID = "The expected baseline cannot be confirmed. {cause}", "无法确认要求的基线。{cause}"
    THRESHOLD_CHANGED = (
        "{name} is {wanted} now, but the run used {used}.",
        "{name} 现在是 {wanted}，而该运行使用的是 {used}。",
    )
    ENVIRONMENT_CHANGED = (
        "The gate script's set-up has changed: {what}.",
        "门禁脚本的运行环境已改变：{what}。",
    )
    GATE_CHANGED = "The gate's file {path} {drift}.", "门禁文件 {path} {drift}。"
    NOT_RECOMPUTABLE = (
        "An audit's verdict cannot be recomputed from files. Audit the session again.",
        "会话审计的结论无法由文件重新计算，请重新审计该会话。",
    )
    FILE_UNVERIFIED = (
        "{path} cannot be compared with the receipt: {cause}.",
        "无法将 {path} 与收据比对：{cause}。",
    )
    OUTPUT_CHANGED = (
        "The stored snapshot of the {role} is missing or was edited.",
        "已保存的 {role} 快照丢失或被修改。",
    )
    PLUGIN_CHANGED = (
        "The {kind} '{name}' from {package} has changed or is no longer installed.",
        "来自 {package} 的 {kind}“{name}”已变更或已卸载。",
    )
    EXECUTOR_CHANGED = (
        "This version of Gatescope judges such evidence differently.",
        "当前版本的 Gatescope 对此类证据的判定方式已改变。",
    )


class Drift(Phrases):
    """What became of a file that a receipt binds."""

    EDITED = "has changed since the check", "的内容在检查之后已改变"
    GONE = "is no longer there", "已不存在"


class Attesting(Phrases):
    """What is said when an attestation is signed or verified."""

    KEY_VARIABLE_INVALID = (
        "GATESCOPE_SIGNING_KEY must be the absolute path of a key file.",
        "GATESCOPE_SIGNING_KEY 必须是密钥文件的绝对路径。",
    )
    PRIVATE_KEY_INVALID = (
        "{path} is not an unencrypted Ed25519 private key in PEM.",
        "{path} 不是未加密的 PEM 格式 Ed25519 私钥。",
    )
    PUBLIC_KEY_INVALID = (
        "{path} is not an Ed25519 public key in PEM. The signer prints theirs with `gatescope key`.",
        "{path} 不是 PEM 格式的 Ed25519 公钥。签名者可用 `gatescope key` 输出其公钥。",
    )
    KEY_NEEDED = (
        "Name the signer's public key with --key. The signer prints it with `gatescope key`.",
        "请用 --key 指定签名者的公钥。签名者可用 `gatescope key` 输出该公钥。",
    )
    NOT_CURRENT = (
        "Run {run} no longer holds, so it is not signed. {cause}",
        "运行 {run} 已失效，因此不予签名。{cause}",
    )
    NOT_AN_ATTESTATION = (
        "{path} is not an attestation that this Gatescope can read.",
        "{path} 不是当前 Gatescope 能读取的证明文件。",
    )
    SIGNATURE_INVALID = (
        "{path} was not signed with this key, or was edited since.",
        "{path} 不是用该密钥签名的，或签名后被修改。",
    )
    VERDICT_DIFFERS = (
        "Run {run} says {claimed}, but its files give {found}.",
        "运行 {run} 声称 {claimed}，但其文件得出 {found}。",
    )
    FILE_NOT_GIVEN = (
        "Run {run}: none of the given files has the content of its {role}, {name}.",
        "运行 {run}：给出的文件中没有一个与其 {role}（{name}）内容一致。",
    )
    VERDICT_RECOMPUTED = (
        "Run {run}: the signature is valid, and the files give {verdict} again.",
        "运行 {run}：签名有效，且文件再次得出 {verdict}。",
    )
    SIGNATURE_ONLY = (
        "Run {run}: the signature on {verdict} is valid. No file was compared; give the files to recompute it.",
        "运行 {run}：对 {verdict} 的签名有效。未比对任何文件；提供文件即可重新计算。",
    )
    COMMITS_SIGNED = "It is about the commits {base}..{tip}.", "它针对的提交范围是 {base}..{tip}。"
    AUDIT_SIGNED = (
        "Run {run}: the signature on {verdict} is valid. "
        "It is an audit, which cannot be recomputed on another machine.",
        "运行 {run}：对 {verdict} 的签名有效。这是一次会话审计，无法在其他机器上重新计算。",
    )


class MarkdownWords(Phrases):
    """The words of a Markdown export. A bar separates a table's headings."""

    TITLE = "Gatescope report", "Gatescope 报告"
    STATE = (
        "Kind | Checked | Verdict then | Verdict now | Freshness | Integrity",
        "类型 | 检查时间 | 当时结论 | 当前结论 | 时效 | 完整性",
    )
    METRICS = (
        "Metric | Verdict | Aggregation | Value | Operator | Threshold | Row threshold | "
        "Valid / missing / invalid | Change (95% interval)",
        "指标 | 结论 | 聚合方式 | 数值 | 比较 | 门槛 | 单行门槛 | 有效 / 缺失 / 无效 | 变化（95% 区间）",
    )
    FINDINGS = "Rule | Severity | Turn | Verdict | Reason", "规则 | 级别 | 轮次 | 结论 | 原因"
    COMMITS = "Commit | Subject | Verdict | Sessions", "提交 | 标题 | 结论 | 会话"
    FILES = "Role | Path | Bytes | SHA-256", "角色 | 路径 | 字节数 | SHA-256"
    SESSION = (
        "Audited: {source} session {id}, up to turn {turn}.",
        "审计对象：{source} 会话 {id}，截至第 {turn} 轮。",
    )
    JUDGES = "Judged by Gatescope {version} with {judges}.", "由 Gatescope {version} 使用 {judges} 判定。"
    LIMITS = (
        "A verdict says that this evidence met these rules. It does not prove that the evidence was produced "
        "honestly, that it belongs to the code being shipped, or that the rules are the right ones. "
        "The current verdict is that of the moment of export.",
        "结论只说明这份证据符合这些规则。它不能证明证据的产生过程可信、证据对应即将发布的代码，或规则本身恰当。"
        "当前结论以导出时刻为准。",
    )
