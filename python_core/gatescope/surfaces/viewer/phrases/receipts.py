from gatescope.base.messages import Phrases


class ReceiptWords(Phrases):
    LEAD = (
        "Each receipt is compared with its files as this page loads. One that no longer fits them is REVIEW.",
        "每次加载此页面时，收据都会与其文件重新比对。不再相符的收据为 REVIEW。",
    )
    NONE = "No receipts yet", "还没有收据"
    NONE_HELP = (
        "`gatescope check FILE --policy POLICY` writes one for a score file, and "
        "`gatescope audit SESSION` for a session.",
        "`gatescope check FILE --policy POLICY` 为评分文件生成收据，`gatescope audit SESSION` 为会话生成收据。",
    )
    SUBJECT = "What was checked", "检查对象"
    NOW = "Now", "当前"
    THEN = "When checked", "检查时"
    CHECKED = "Checked", "检查时间"
    RUN = "Run", "运行"
    DAMAGED = "Damaged receipt", "已损坏的收据"
    AUDIT = "Audit", "审计"
    WAS = "was {verdict}", "检查时为 {verdict}"
    FRESH = "Nothing has changed since.", "此后没有任何变化。"
    NEXT = "Next: {step}", "下一步：{step}"
    STALE_BELOW = (
        "All below describes the check as it was, and may no longer hold.",
        "以下内容描述的是检查当时的情况，现在可能不再成立。",
    )
    DISTRIBUTION = "Distribution of scores", "分数分布"
    THRESHOLD = "threshold", "阈值"
    ROW_THRESHOLD = "each row", "单行阈值"
    NEEDS = "needs {limit}", "要求 {limit}"
    COUNTS = (
        "{valid} valid, {missing} missing, {invalid} invalid",
        "有效 {valid}，缺失 {missing}，无效 {invalid}",
    )
    NO_DISTRIBUTION = (
        "No distribution is drawn: the rows that this rule judged cannot be told from the kept scores.",
        "未绘制分布：无法从保存的分数中确定此规则判定的行。",
    )
    WORST = "Worst rows", "最差的行"
    BASELINE = "Against the baseline", "与基线相比"
    CHANGE = (
        "Change {change}, 95% interval {low} to {high}, over {pairs} pairs.",
        "变化 {change}，95% 区间 {low} 至 {high}，共 {pairs} 对。",
    )
    PLAIN_CHANGE = "Change {change} from {before}.", "由 {before} 变化了 {change}。"
    NOW_FAILING = "Now failing", "现在失败"
    GONE = "Gone", "已消失"
    HISTORY = "History", "历史"
    HISTORY_LINK = "See each metric over its runs.", "查看各指标在历次运行中的变化。"
    HISTORY_LEAD = (
        "Each metric over its runs, with the verdict that it had then. The dashed line is its threshold.",
        "各指标在历次运行中的变化及当时的结论。虚线是它的阈值。",
    )
    RUNS = "{n:run|runs}", "{n} 次运行"
    COMMIT = "Commit", "提交"
    LABEL = "Label", "标签"
    VALUE = "Value", "数值"
    NO_INTERVAL = "No case is scored in both runs.", "没有在两次运行中都有分数的用例。"
    NO_CHANGE = "no change", "无变化"
    LIMIT = "limit", "容许的变化"
    FELL_MOST = "Fell most", "下降最多"
    ROSE_MOST = "Rose most", "上升最多"
    WHERE = "where {name} is {values}", "仅限 {name} 为 {values}"
    MISSING = "missing", "缺失"
    MISSING_IS_WORST = "a missing score counts as the worst", "缺失的分数按最差计"
    BOUND = "What this receipt binds", "此收据绑定的内容"
    NOTES = "Notes", "备注"
    MEAN = "mean", "均值"
    MIN = "minimum", "最小值"
    MAX = "maximum", "最大值"
    PERCENTILE = "percentile", "百分位数"
    PASS_RATE = "pass rate", "通过率"
