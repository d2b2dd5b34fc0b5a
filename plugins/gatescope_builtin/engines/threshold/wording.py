from gatescope.api import Phrases


class Why(Phrases):
    THRESHOLD_PASSED = (
        "{metric}: mean {mean} {sign} {threshold} over {total} rows.",
        "{metric}：{total} 行的均值 {mean} {sign} {threshold}。",
    )
    THRESHOLD_FAILED = (
        "{metric}: mean {mean} {sign} {threshold} over {total} rows; the worst is {row} with {worst}.",
        "{metric}：{total} 行的均值 {mean} {sign} {threshold}；最差的是 {row}（{worst}）。",
    )
    ROW_THRESHOLD_FAILED = (
        "{metric}: {count} of {total} rows miss the row threshold; "
        "the worst is {row} with {worst} {sign} {limit}.",
        "{metric}：{total} 行中有 {count} 行未达到单行门槛；最差的是 {row}（{worst} {sign} {limit}）。",
    )
    METRIC_INCOMPLETE = "{metric}: {gap}", "{metric}：{gap}"
    EMPTY_DATA = "The file has no rows, so nothing was checked.", "文件没有数据行，未检查任何内容。"


class Gap(Phrases):
    SOME_ROWS = (
        "{missing} missing and {invalid} invalid of {total} scores; {row} {flaw}.",
        "{total} 个分数中 {missing} 个缺失、{invalid} 个无效；{row} {flaw}。",
    )
    MISSPELT = "the file has no such metric. Did you mean '{name}'?", "文件中没有该指标。是否想写“{name}”？"
    ABSENT = "the file has no such metric. It has: {names}.", "文件中没有该指标。现有指标：{names}。"


class Flaw(Phrases):
    MISSING = "has no score", "没有分数"
    NOT_A_NUMBER = "is not a finite number without quotes", "不是不带引号的有限数字"
    OUT_OF_RANGE = "lies outside the rule's range", "超出规则的 range"
    DECIMAL_LIMIT = "is too long or too small to add exactly", "位数过多或数值过小，无法精确求和"


class Fault(Phrases):
    RANGE_EMPTY = "needs min, max or both", "需要 min 或 max"
    RANGE_REVERSED = "min is above max", "min 大于 max"
    OUTSIDE_RANGE = "{key} lies outside the range", "{key} 不在 range 之内"
    METRIC_REPEATED = "'{metric}' has more than one rule", "“{metric}”有多条规则"
