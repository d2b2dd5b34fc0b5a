from gatescope.base.messages import Phrases


class Scores(Phrases):
    FORMAT_UNKNOWN = (
        "No reader is named '{name}'. Readers: {names}.",
        "没有名为“{name}”的读取器。可用：{names}。",
    )
    FORMAT_UNRECOGNISED = (
        "No reader recognises {path}. Readers: {names}.",
        "没有读取器能识别 {path}。可用：{names}。",
    )
    FORMAT_AMBIGUOUS = (
        "Several readers recognise {path} equally well. Name one as the format: {names}.",
        "多个读取器都能识别 {path}，请用 format 指定其一：{names}。",
    )
    TOO_MANY_ROWS = "The file has more than {limit} rows, which is the limit.", "文件超过 {limit} 行的上限。"
    TOO_MANY_CELLS = (
        "The file has more than {limit} cells (rows times columns), which is the limit.",
        "文件超过 {limit} 个单元格（行数乘列数）的上限。",
    )
    TOO_MANY_GROUPS = (
        "Grouping by {labels} gives more than {limit} groups, which is the limit.",
        "按 {labels} 分组会超过 {limit} 组的上限。",
    )
    WORKBOOK = (
        "{path} is a kind of workbook that cannot be read. Save it as xlsx or CSV.",
        "{path} 是无法读取的工作簿类型，请另存为 xlsx 或 CSV。",
    )
    COMPRESSED = "{path} is compressed. Unpack it first.", "{path} 是压缩文件，请先解压。"
    POLICY_YAML = "{path} is YAML. A policy is JSON or TOML.", "{path} 是 YAML，而策略须为 JSON 或 TOML。"
    TOML_INVALID = (
        "{path} is not valid TOML at line {line}, column {column}.",
        "{path} 第 {line} 行第 {column} 列不是有效的 TOML。",
    )
    BASELINE_UNSUPPORTED = "The engine '{name}' takes no baseline.", "引擎“{name}”不支持基线。"
    BASELINE_UNREADABLE = "The baseline cannot be used. {cause}", "基线无法使用。{cause}"
    IN_BASELINE = "In the baseline: {cause}", "基线中：{cause}"
    BASELINE_IS_INPUT = "The baseline has the same content as the input.", "基线与输入的内容完全相同。"
    POLICIES_INCOMPARABLE = (
        "The policies differ in a way that cannot be compared.",
        "两份策略不同，且无法比较宽严。",
    )
    POLICY_VERSION_UNKNOWN = (
        "{path} is not a policy that an installed engine reads. Its schema_version must be one of: {names}.",
        "{path} 不是已安装引擎能读取的策略。schema_version 必须是以下之一：{names}。",
    )
    POLICY_INVALID = "{path} is not a valid policy. {detail}.", "{path} 不是有效的策略。{detail}。"
    EMPTY_DATA = "The file has no rows, so nothing was checked.", "文件没有数据行，未检查任何内容。"


class Sheets(Phrases):
    HEADER_MISSING = (
        "{path} needs a header row that gives every column a name, and no name may be a number.",
        "{path} 需要一行表头为每一列命名，且列名不能是数字。",
    )
    ROW_TOO_WIDE = (
        "{path}: line {line} has more cells than the {width} of the header. "
        "Put quotes around cells that hold the separator.",
        "{path}：第 {line} 行的单元格多于表头的 {width} 列。请给含有分隔符的单元格加上引号。",
    )
    QUOTE_BROKEN = (
        "{path}: the row at line {line} has a quote that is never closed, or text after a closing quote.",
        "{path}：第 {line} 行的引号没有闭合，或闭合引号之后还有文字。",
    )
    QUOTE_STRAY = (
        "{path}: a quotation mark at line {line} encloses what look like further rows. Save the table as CSV.",
        "{path}：第 {line} 行的引号似乎把后面的几行也包了进去。请将表格另存为 CSV。",
    )
    AT_LINE = "line {numbers}", "第 {numbers} 行"
    AT_ROW = "row {numbers}", "第 {numbers} 条记录"
    TOTALS_LEFT_OUT = (
        "Left out as a total or an average of other rows: {place}.",
        "{place}是其他行的合计或均值，未计入。",
    )
    TOTALS_GUESSED = (
        "Left out as a likely total, though it could be a case: {place}.",
        "{place}很可能是合计（也可能是用例），未计入。",
    )
    TOTAL_UNCLEAR = (
        "The verdict depends on whether {place} is a total or a case. "
        "Delete a total. If it is a case, give all rows ids such as q1 and q2.",
        "结论取决于{place}是合计还是用例。若是合计请删除；若是用例，请为各行加上 q1、q2 这样的 id。",
    )


class Summary(Phrases):
    FILE = "{format}: {rows} rows", "{format}：{rows} 行"
    SYSTEM = "{name}: {rows} rows", "{name}：{rows} 行"
    METRIC = (
        "  {name}: mean {mean}, min {min}, max {max} ({valid} valid, {missing} missing, {invalid} invalid)",
        "  {name}：均值 {mean}，最小 {min}，最大 {max}（有效 {valid}，缺失 {missing}，无效 {invalid}）",
    )
    METRIC_REFUSED = "  {name}: {reason}", "  {name}：{reason}"
    LABEL = "Label {name}: {values}", "标签 {name}：{values}"
    SEVERAL_SYSTEMS = (
        "The file holds {count} systems. A policy must choose with where, or split with group_by: {labels}.",
        "文件包含 {count} 个系统。策略须用 where 选择，或用 group_by 分组：{labels}。",
    )
    UNMEASURED = (
        "{name}: in {count} rows it rests on no complete measurement, so a gate takes it as missing there.",
        "{name}：有 {count} 行缺少完整的测量，门禁会视其为缺失。",
    )
    NUMBERS_QUOTED = (
        "Numbers in quotes are text, not scores: {names}.",
        "带引号的数字是文本，不是分数：{names}。",
    )
    DIRECTIONS_GUESSED = (
        "Which way is better was guessed from the name. Check the operator of: {names}.",
        "高低优劣是按名称推测的，请核对这些指标的 operator：{names}。",
    )
    NOTHING_TO_GATE = "{path} has no metric that a policy could check.", "{path} 没有可供策略检查的指标。"
