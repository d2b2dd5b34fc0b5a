from gatescope.api import Phrases


class Say(Phrases):
    THRESHOLD_PASSED = (
        "{metric}: {statistic} {value} {sign} {threshold} over {total:row|rows}.",
        "{metric}：{total} 行的{statistic} {value} {sign} {threshold}。",
    )
    THRESHOLD_FAILED = (
        "{metric}: {statistic} {value} {sign} {threshold} over {total:row|rows}; "
        "the worst is {row} with {worst}.",
        "{metric}：{total} 行的{statistic} {value} {sign} {threshold}；最差的是 {row}（{worst}）。",
    )
    ROW_THRESHOLD_FAILED = (
        "{metric}: {count} of {total:row|rows} miss the row threshold; "
        "the worst is {row} with {worst} {sign} {limit}.",
        "{metric}：{total} 行中有 {count} 行未达到单行门槛；最差的是 {row}（{worst} {sign} {limit}）。",
    )
    THRESHOLD_UNREACHABLE = (
        "{metric}: even with the best score in all {gaps} gaps, {statistic} {value} {sign} {threshold}.",
        "{metric}：即使 {gaps} 处缺口都取最好的分数，{statistic}仍为 {value} {sign} {threshold}。",
    )
    ROWS_PASSED = (
        "{metric}: all {total} rows are scored and within limits.",
        "{metric}：{total} 行均有分数且未越限。",
    )
    FIGURE = "{metric}: {value} {sign} {threshold}.", "{metric}：{value} {sign} {threshold}。"
    CASE_THRESHOLD_FAILED = (
        "{metric}: in {count} of {total:case|cases} the {statistic} of the repeats misses {limit}: {cases}",
        "{metric}：{total} 个用例中有 {count} 个，其重复运行的{statistic}未达到 {limit}：{cases}",
    )
    CASES_PASSED = (
        "{metric}: in all {total} cases the {statistic} of the repeats meets {limit}.",
        "{metric}：全部 {total} 个用例重复运行的{statistic}均达到 {limit}。",
    )
    ROWS_WITHOUT_IDENTITY = (
        "{metric}: the rows do not say which case they are. Give every row an id or a question.",
        "{metric}：无法判断各行属于哪个用例。请为每一行提供 id 或问题。",
    )
    SUMMARY_HAS_NO_ROWS = (
        "{metric}: the file is a summary without rows, so {keys} cannot apply. Use threshold or max_drop.",
        "{metric}：该文件是没有数据行的汇总，无法使用 {keys}。请使用 threshold 或 max_drop。",
    )
    GAPS_TOLERATED = (
        "{metric}: {count} of {total:score|scores} are missing and left out, within max_missing: {rows}",
        "{metric}：{total} 个分数中有 {count} 个缺失，未超过 max_missing，已略去：{rows}",
    )
    AND_MORE = "{names} and {count} more", "{names} 及另外 {count} 个"
    ROWS_UNSEEN = (
        "{metric}: {count} expected rows have no score.",
        "{metric}：预期的行中有 {count} 行没有分数。",
    )
    METRIC_NOT_A_MEAN = "{metric} cannot be gated row by row: {reason}", "{metric} 无法按行检查：{reason}"
    DIRECTION_CONFLICT = (
        "{metric}: the rule points against the file's own success flags, which call for operator {operator}.",
        "{metric}：规则方向与文件自身的成功标记相反，按标记应使用 operator {operator}。",
    )
    TOO_CLOSE_TO_CALL = (
        "{metric}: the file's scores are rounded, and the rounding could decide. Use an exact export.",
        "{metric}：文件中的分数经过舍入，且舍入可能左右结论。请使用精确的导出格式。",
    )
    GAPS_AS_WORST = (
        "{metric}: {count} missing scores count as the worst possible.",
        "{metric}：{count} 个缺失分数按最差值计。",
    )
    WARNING = "Warning only: {reason}", "仅警告：{reason}"
    METRIC_INCOMPLETE = "{metric}: {gap}", "{metric}：{gap}"
    EMPTY_DATA = "The file has no rows, so nothing was checked.", "文件没有数据行，未检查任何内容。"


class Statistic(Phrases):
    """What each aggregate is called."""

    MEAN = "mean", "均值"
    MIN = "minimum", "最小值"
    MAX = "maximum", "最大值"
    PERCENTILE = "percentile {rank} at", "第 {rank} 百分位数"
    PASS_RATE = "pass rate", "通过率"
    NO_SCORE = "no score", "无分数"


class Choice(Phrases):
    """Why the rows that a policy selects cannot be judged."""

    LABEL_UNKNOWN = (
        "The file has no label '{name}'. Try: {names}.",
        "文件中没有标签“{name}”。可尝试：{names}。",
    )
    NO_ROWS_SELECTED = (
        "where: no row has {name} '{value}'. There are: {values}.",
        "where：没有 {name} 为“{value}”的行。现有：{values}。",
    )
    ROWS_UNLABELLED = (
        "where left out {count:row that has|rows that have} no {name}.",
        "where 排除了 {count} 个没有 {name} 的行。",
    )
    SYSTEMS_POOLED = (
        "The rows come from different systems or metrics ({systems}). In a GatescopePolicyV1, "
        'choose one with "where": {where} or judge each with "group_by": {group_by}.',
        "这些行来自不同的系统或指标（{systems}）。请在 GatescopePolicyV1 中"
        '用 "where": {where} 选择其一，或用 "group_by": {group_by} 分别判定。',
    )
    ROW_COUNT_UNEXPECTED = (
        "The policy selects {found:row|rows}, but expect_rows is {expected}.",
        "策略选中了 {found} 行，但 expect_rows 是 {expected}。",
    )


class Drop(Phrases):
    """How a metric moved since its baseline, and whether that is within its limit."""

    CHANGE = (
        "{metric}: the change of {change} over {pairs} pairs (95% interval {low} to {high})",
        "{metric}：{pairs} 对样本的变化为 {change}（95% 区间 {low} 至 {high}）",
    )
    PLAIN_CHANGE = (
        "{metric}: the change from {before} to {now} ({change})",
        "{metric}：由 {before} 变为 {now}（{change}）",
    )
    INTERVAL_INAPPLICABLE = (
        '{change} has no interval, since the file holds totals and no sample of cases. Set comparison = "exact".',
        '{change}。文件给出的是汇总值而非抽样用例，无法计算区间。请设置 comparison = "exact"。',
    )
    DROP_UNLIMITED = (
        "{change}, but max_drop {limit} would allow any fall of these scores. For 5%, write 0.05.",
        "{change}，但 max_drop {limit} 会放过这些分数的任何下降。5% 应写作 0.05。",
    )
    DROP_WITHIN_LIMIT = "{change} is within max_drop {limit}.", "{change}，在 max_drop {limit} 之内。"
    DROP_CONFIRMED = "{change} is beyond max_drop {limit}.", "{change}，超出 max_drop {limit}。"
    DROP_UNDECIDED = (
        "{change} may or may not be within max_drop {limit}. {advice} "
        'If these rows are the whole suite and no sample, set comparison = "exact".',
        "{change}，无法确定是否在 max_drop {limit} 之内。{advice}"
        '如果这些行就是完整的测试集而非抽样，请设置 comparison = "exact"。',
    )
    MORE_ROWS = (
        "More rows like these would settle it: about {count}.",
        "再增加约 {count} 行类似的数据即可确定。",
    )
    AT_THE_LIMIT = (
        "The change lies so near the limit that more rows would not settle it.",
        "变化过于接近限值，增加行数也难以确定。",
    )
    CHANGE_NOT_GATED = "{change} is not gated by this rule.", "{change}，此规则不对其设限。"
    DROP_WITH_GAPS = (
        "{change} leaves out the cases without a score, which could make up for it.",
        "{change}，但未计入缺少分数的用例，它们可能抵消这一变化。",
    )
    FELL_MOST = "{metric}: most worsened: {rows}.", "{metric}：退步最多的是：{rows}。"
    CASES_NEW = (
        "{metric}: {count:case is|cases are} not in the baseline.",
        "{metric}：有 {count} 个用例不在基线中。",
    )
    BASELINE_MISSING = (
        "{metric}: the rule compares with an earlier run, so it needs a readable baseline (--baseline).",
        "{metric}：规则要与早先的运行比较，需要可读取的基线（--baseline）。",
    )
    BASELINE_NOT_GATED = (
        "No rule has max_drop or max_new_failures, so the baseline decides nothing.",
        "没有规则设置 max_drop 或 max_new_failures，基线不影响结论。",
    )
    BASELINE_UNUSABLE = "In the baseline: {cause}", "基线中：{cause}"
    BASELINE_INCOMPLETE = "{metric}: {gap}", "{metric}：{gap}"
    CASES_GONE = "in the baseline, but gone now: {cases}", "以下用例在基线中存在，现已消失：{cases}"
    REPEATS_GONE = "fewer rows than in the baseline for: {cases}", "以下用例的行数少于基线：{cases}"
    CASES_UNSCORED = (
        "a score is lacking in one of the runs, for {count} of the cases.",
        "有 {count} 个用例在某次运行中缺少分数。",
    )
    GROUP_LOST = "{metric}: only the baseline has this group.", "{metric}：该分组只存在于基线中。"
    NO_PAIRS = "{metric}: no case is in both runs.", "{metric}：两次运行没有相同的用例。"
    GROUP_NEW = "{metric}: the baseline lacks this group.", "{metric}：基线中没有该分组。"
    NEW_FAILURES = (
        "{metric}: passed before and failing now ({count}, over max_new_failures {limit}): {cases}",
        "{metric}：此前通过、现在失败的用例（{count} 个，超过 max_new_failures {limit}）：{cases}",
    )
    NEW_FAILURES_WITHIN_LIMIT = (
        "{metric}: passed before and failing now ({count}, within max_new_failures {limit}): {cases}",
        "{metric}：此前通过、现在失败的用例（{count} 个，未超过 max_new_failures {limit}）：{cases}",
    )
    NO_NEW_FAILURES = (
        "{metric}: no new failure among {pairs:case|cases}.",
        "{metric}：{pairs} 个用例中没有新增失败。",
    )
    PASSES_UNCONFIRMED = (
        "{metric}: passed before and without a result now, so perhaps failing: {cases}",
        "{metric}：以下用例此前通过、现在没有结果，可能已失败：{cases}",
    )


class Looser(Phrases):
    """How one policy is looser than another."""

    RULE_REMOVED = "The rule on {metric} is gone.", "针对 {metric} 的规则已删除。"
    LIMIT_EASED = (
        "{metric}: {key} went from {before} to {after}.",
        "{metric}：{key} 由 {before} 改为 {after}。",
    )
    RULE_KEY_CHANGED = "{metric}: another {key} may let more pass.", "{metric}：{key} 的改动可能放宽了门槛。"
    POLICY_KEY_CHANGED = "Another {key} may let more pass.", "{key} 的改动可能放宽了门槛。"


class Gap(Phrases):
    """Which scores a metric lacks."""

    SOME_ROWS = (
        "{missing} missing and {invalid} invalid of {total:score|scores}; {row} {flaw}.",
        "{total} 个分数中 {missing} 个缺失、{invalid} 个无效；{row} {flaw}。",
    )
    WEIGHTLESS = "these rows have nothing to measure.", "这些行没有可测量的内容。"
    MISSPELT = "the file has no such metric. Did you mean '{name}'?", "文件中没有该指标。是否想写“{name}”？"
    ABSENT = "the file has no such metric. It has: {names}.", "文件中没有该指标。现有指标：{names}。"


class Flaw(Phrases):
    """Why a row's score does not count."""

    MISSING = "has no score", "没有分数"
    NOT_A_NUMBER = (
        "is not a plain, finite number without quotes (true and false need aggregation pass_rate)",
        "不是不带引号的有限数字（true 和 false 需要 aggregation pass_rate）",
    )
    NOT_A_FLAG = (
        "is neither a pass nor a failure, so the rule needs pass_at",
        "既非通过也非失败，规则需要 pass_at",
    )
    WORST_UNKNOWN = (
        "has no score, and the worst is unknown without a range",
        "没有分数，且未给出 range，无法确定最差值",
    )
    OUT_OF_RANGE = "lies outside the rule's range", "超出规则的 range"
    DECIMAL_LIMIT = "is too long or too small to add exactly", "位数过多或数值过小，无法精确求和"


class PolicyFault(Phrases):
    """What is wrong with a policy."""

    RANGE_EMPTY = "needs min, max or both", "需要 min 或 max"
    RANGE_REVERSED = "min is above max", "min 大于 max"
    OUTSIDE_RANGE = "{key} lies outside the range", "{key} 不在 range 之内"
    NOT_A_LABEL = (
        "must be a short text, a number, true or false, or a list of them",
        "必须是短文本、数字、布尔值或它们的列表",
    )
    CHECKS_NOTHING = (
        "needs threshold, row_threshold, case_threshold, max_drop or max_new_failures",
        "需要 threshold、row_threshold、case_threshold、max_drop 或 max_new_failures",
    )
    NOT_A_COUNT = "must be a whole number", "必须是整数"
    NOT_A_SHARE = (
        "max_missing is a share of the rows, from 0 to under 1, such as 0.05",
        "max_missing 是行数的比例，须不小于 0 且小于 1，例如 0.05",
    )
    MISSING_TWICE = (
        "max_missing leaves gaps out and missing 'worst' counts them, so choose one",
        "max_missing 会略去缺失值，而 missing 'worst' 会计入，只能选其一",
    )
    NEGATIVE = "tolerance and max_drop cannot be negative", "tolerance 和 max_drop 不能为负"
    PERCENTILE = (
        "aggregation 'percentile' goes with a percentile above 0 and up to 100, and only that does",
        "aggregation 为 'percentile' 时须给出大于 0 且不超过 100 的 percentile，其他情况不能给出",
    )
    PASS_AT_UNUSED = (
        "pass_at needs aggregation 'pass_rate' or max_new_failures",
        "pass_at 需要 aggregation 为 'pass_rate'，或设置 max_new_failures",
    )
    PASS_AT_NEEDED = "counting passes with 'lte' needs pass_at", "使用 'lte' 统计通过情况时需要 pass_at"
    NOT_A_RATE = "the threshold of a pass rate lies between 0 and 1", "通过率的 threshold 必须在 0 到 1 之间"
    DROP_OF_ORDER = (
        "max_drop needs aggregation 'mean' or 'pass_rate'",
        "max_drop 需要 aggregation 为 'mean' 或 'pass_rate'",
    )
    METRIC_REPEATED = "'{metric}' has more than one rule", "“{metric}”有多条规则"
