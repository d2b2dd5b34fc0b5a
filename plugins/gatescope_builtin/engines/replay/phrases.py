from gatescope.api import Phrases


class Say(Phrases):
    ARCHIVE_INVALID = (
        "{path} is not a VeriScope archive: it needs a summary list, and model_dfs with a list of rows for each model.",
        "{path} 不是 VeriScope 归档：需要 summary 列表，以及为每个模型列出各行的 model_dfs。",
    )
    NO_MODEL_SCORED = (
        "{path} has no model with a faithfulness score.",
        "{path} 中没有带 faithfulness 分数的模型。",
    )
    THRESHOLD_PASSED = (
        "{metric}: stored mean {mean} >= {threshold}.",
        "{metric}：归档均值 {mean} >= {threshold}。",
    )
    THRESHOLD_FAILED = (
        "{metric}: stored mean {mean} < {threshold}.",
        "{metric}：归档均值 {mean} < {threshold}。",
    )
    MEAN_MISSING = (
        "{metric}: the archive stores no mean of positive cases, and VeriScope's gate blocks on that.",
        "{metric}：归档中没有正例均值，VeriScope 的门禁在这种情况下会阻断。",
    )
    MEAN_INVALID = "{metric}: the stored mean is not a finite number.", "{metric}：归档均值不是有限数字。"
    BASELINE_UNREADABLE = "The baseline cannot be used. {cause}", "基线无法使用。{cause}"
    REGRESSION_CONFIRMED = "Confirmed regression. {change}", "已确认退步。{change}"


class Note(Phrases):
    """Remarks on a replay that decide nothing."""

    CHANGE = (
        "{metric}: change {change} over {pairs} pairs (95% interval {low} to {high}).",
        "{metric}：{pairs} 对样本的变化为 {change}（95% 区间 {low} 至 {high}）。",
    )
    REGRESSION_POSSIBLE = "Possible regression. {change}", "可能退步。{change}"
    ROWS_UNPAIRED = (
        "{metric}: not compared: {lost:row|rows} only in the baseline, {added} new, {unscored} without two scores.",
        "{metric}：未参与比较：仅在基线中 {lost} 行，新增 {added} 行，缺少分数 {unscored} 行。",
    )
    ROWS_DISAGREE = (
        "{metric}: the stored mean decides, but the positive rows have mean {mean} and {gaps} gaps.",
        "{metric}：以归档均值为准，但正例各行的均值为 {mean}，且有 {gaps} 处缺口。",
    )
    EARLIER_VERDICT_DIFFERS = (
        "The archive's own gate_passed was {earlier}.",
        "归档自带的 gate_passed 为 {earlier}。",
    )
    HISTORICAL_TRACE = (
        "An earlier AI judge's trace: {found} quotations occur in the contexts and {not_found} do not. "
        "This decides nothing.",
        "历史 AI 评判的记录：{found} 条引文出现在上下文中，{not_found} 条没有。这不影响结论。",
    )
