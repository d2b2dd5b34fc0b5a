from gatescope.messages import Phrases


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
    POLICY_VERSION_UNKNOWN = (
        "{path} is not a policy that an installed engine reads. Its schema_version must be one of: {names}.",
        "{path} 不是已安装引擎能读取的策略。schema_version 必须是以下之一：{names}。",
    )
    POLICY_INVALID = "{path} is not a valid policy. {detail}.", "{path} 不是有效的策略。{detail}。"
    EMPTY_DATA = "The file has no rows, so nothing was checked.", "文件没有数据行，未检查任何内容。"
