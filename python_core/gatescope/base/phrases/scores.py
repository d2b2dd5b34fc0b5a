from gatescope.base.messages import Phrases


class Scores(Phrases):
    """Why a score file or a policy cannot be used."""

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
        "{path} is not valid TOML at line {line}, column {column}.{slip}",
        "{path} 第 {line} 行第 {column} 列不是有效的 TOML。{slip}",
    )
    TOML_PASTED = (
        " Retype the curly quote, no-break space or full-width mark there as a plain one.",
        "请把该处的弯引号、不换行空格或全角符号改为半角字符。",
    )
    TOML_NUMBER = (
        " Write a number as in 0.05, with a point and no %.",
        "数字应写作 0.05：使用小数点，不加 %。",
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
    """What is wrong with a table saved from a spreadsheet, or was left out of it."""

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


class SummaryWords(Phrases):
    """The lines of `scores`."""

    FILE = "{format}: {rows:row|rows}", "{format}：{rows} 行"
    SYSTEM = "{name}: {rows:row|rows}", "{name}：{rows} 行"
    METRIC = (
        "  {name}: mean {mean}, min {min}, max {max} ({valid} valid, {missing} missing, {invalid} invalid)",
        "  {name}：均值 {mean}，最小 {min}，最大 {max}（有效 {valid}，缺失 {missing}，无效 {invalid}）",
    )
    FIGURE = "  {name}: {value}", "  {name}：{value}"
    METRIC_REFUSED = "  {name}: {reason}", "  {name}：{reason}"
    LABEL = "Label {name}: {values}", "标签 {name}：{values}"
    SEVERAL_SYSTEMS = (
        "The file holds {count} systems. A policy must choose with where, or split with group_by: {labels}.",
        "文件包含 {count} 个系统。策略须用 where 选择，或用 group_by 分组：{labels}。",
    )
    NO_ROWS = (
        "The file is a summary of finished figures, so row rules and intervals cannot apply.",
        "该文件是已算好的汇总值，无法使用单行规则和区间。",
    )
    UNMEASURED = (
        "{name}: in {count:row|rows} it rests on no complete measurement, so a gate takes it as missing there.",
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


class Inputs(Phrases):
    """About the inputs that a policy names, and data that is given from Python."""

    NAME_INVALID = (
        "an input's name has up to 64 letters, digits, '.', '_' or '-'",
        "输入的名称最多 64 个字符，只能包含字母、数字、“.”、“_”或“-”",
    )
    PATH_OUTSIDE = "must be a relative path without '..'", "必须是不含“..”的相对路径"
    RULES_OUTSIDE = (
        "A policy with inputs keeps its rules under each, as in [[inputs.tests.rules]]",
        "含 inputs 的策略须把规则写在各个输入之下，例如 [[inputs.tests.rules]]",
    )
    INPUT_ABSENT = "This input is absent. {cause}", "缺少该输入。{cause}"
    NOT_GIVEN = "No file was given for it.", "没有为它提供文件。"
    SEVERAL_MATCH = (
        "{count} files match {path}, and one must. Remove the older ones.",
        "有 {count} 个文件匹配 {path}，但必须恰好一个。请删除较旧的文件。",
    )
    INPUT_UNKNOWN = (
        "The policy has no input '{name}'. It has: {names}.",
        "策略中没有输入“{name}”。现有：{names}。",
    )
    INPUT_SWAPPED = "The input '{name}' is gone, or is another file.", "输入“{name}”已删除或换成了别的文件。"
    ONE_FILE_NEEDED = (
        "The policy names no inputs, so give one score file.",
        "策略没有列出输入，请提供一个评分文件。",
    )
    FOLDER_NEEDED = (
        "The policy names its inputs ({names}), so the scores and the baseline are each a folder that holds them.",
        "策略列出了输入（{names}），因此评分和基线都应是包含这些文件的文件夹。",
    )
    FORMAT_IN_POLICY = (
        "The policy names its inputs, so give each its format there.",
        "策略列出了输入，请在策略中为各输入分别指定 format。",
    )
    DATA_UNKNOWN = (
        "The {role} must be a path, a list of dicts, a dict or a data frame, and not {type}.",
        "{role} 必须是路径、字典列表、字典或数据框，而不是 {type}。",
    )
    DATA_TOO_DEEP = "The data nests deeper than {limit} levels.", "数据的嵌套超过 {limit} 层。"


class Figures(Phrases):
    """The table of a gate's metrics. A bar separates its headings."""

    HEADINGS = (
        "Metric | Verdict | Value | Baseline | Change | Limit",
        "指标 | 结论 | 数值 | 基线 | 变化 | 限值",
    )
    WARNS = "warning", "警告"
    THRESHOLD = "{sign} {limit}", "{sign} {limit}"
    EACH_ROW = "each row {sign} {limit}", "每行 {sign} {limit}"
    EACH_CASE = "each case {sign} {limit}", "每个用例 {sign} {limit}"
    DROP = "drop ≤ {limit}", "降幅 ≤ {limit}"
    RISE = "rise ≤ {limit}", "升幅 ≤ {limit}"
    NEW_FAILURES_AT_MOST = "new failures ≤ {limit}", "新增失败 ≤ {limit}"
    NOW_FAILING = "{metric}: {count} now failing", "{metric}：{count} 个用例现在失败"
    WORSE = "{metric}: {count} got worse", "{metric}：{count} 个用例变差"
    MORE = "and {count} more", "另有 {count} 个"
    NOTES = "Notes ({count})", "提示（{count}）"


class HistoryWords(Phrases):
    """A metric's history."""

    NONE = "No run has such metrics yet.", "还没有含这类指标的运行。"
    METRIC_UNKNOWN = (
        "No run has the metric '{name}'. There are: {names}.",
        "没有含指标“{name}”的运行。现有：{names}。",
    )
    SERIES = (
        "{name} under {policy}: {shown} of {total:run|runs}",
        "{name}（策略 {policy}）：{total} 次运行中的 {shown} 次",
    )
    TIME = "time (UTC)", "时间（UTC）"
    COMMIT = "commit", "提交"
    LABEL = "label", "标签"
    FILE = "file", "文件"
    VALUE = "value", "数值"
    CHANGE = "change", "变化"
    VERDICT = "verdict", "结论"
    RUN = "run", "运行"
