from gatescope.messages import Phrases


class Receipts(Phrases):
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
    POLICY_CHANGED = "The policy {path} {drift}.", "策略 {path} {drift}。"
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
    EDITED = "has changed since the check", "的内容在检查之后已改变"
    GONE = "is no longer there", "已不存在"
