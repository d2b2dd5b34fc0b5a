from gatescope.base.messages import Phrases


class Files(Phrases):
    """Why a file cannot be read or decoded. None of these quotes its text."""

    FILE_NOT_FOUND = "{path} does not exist.", "{path} 不存在。"
    NOT_A_FILE = "{path} is not a regular file.", "{path} 不是普通文件。"
    FILE_UNREADABLE = "{path} cannot be read: {cause}.", "无法读取 {path}：{cause}。"
    FILE_EMPTY = "{path} is empty.", "{path} 是空文件。"
    FILE_TOO_LARGE = "{path} is over the limit of {limit} MiB.", "{path} 超过 {limit} MiB 的上限。"
    FILE_CHANGING = (
        "{path} changed while it was being read. Let its writer finish.",
        "{path} 在读取时发生了变化，请等待写入完成。",
    )
    NOT_UTF8 = "{path} is not UTF-8 text. Save it as UTF-8.", "{path} 不是 UTF-8 文本，请另存为 UTF-8。"
    JSON_INVALID = (
        "{path} is not valid JSON at line {line}, column {column}.{mistake}",
        "{path} 第 {line} 行第 {column} 列不是有效的 JSON。{mistake}",
    )
    JSON_DUPLICATE_KEY = (
        "{path} has the key '{key}' twice, in the value that starts at line {line}, column {column}.",
        "{path} 中从第 {line} 行第 {column} 列开始的值重复了键“{key}”。",
    )
    JSON_NUMBER_TOO_LARGE = (
        "{path} has a number too large to use, in the value that starts at line {line}, column {column}.",
        "{path} 中从第 {line} 行第 {column} 列开始的值含有过大的数字。",
    )
    JSON_TOO_DEEP = (
        "{path} nests deeper than {limit} levels, in the value that starts at line {line}, column {column}.",
        "{path} 中从第 {line} 行第 {column} 列开始的值嵌套超过 {limit} 层。",
    )
    XML_INVALID = (
        "{path} is not valid XML at line {line}, column {column}.",
        "{path} 第 {line} 行第 {column} 列不是有效的 XML。",
    )
    XML_ENTITIES = (
        "{path} declares XML entities, which a report does not need. They are refused.",
        "{path} 声明了报告不需要的 XML 实体，已拒绝读取。",
    )
    XML_ENCODING = (
        "{path} declares an encoding that cannot be read. Save it as UTF-8.",
        "{path} 声明的编码无法读取，请另存为 UTF-8。",
    )
    XML_TOO_DEEP = "{path} nests deeper than {limit} levels.", "{path} 的嵌套超过 {limit} 层。"


class JsonMistakes(Phrases):
    """The usual ways in which JSON comes to be broken."""

    CUT_SHORT = " The file ends too early.", "文件提前结束。"
    COMMENT = " JSON has no comments.", "JSON 不允许注释。"
    FENCE = " Remove the Markdown code fence.", "请删除 Markdown 代码块标记。"
    QUOTES = " JSON needs straight double quotes.", "JSON 必须使用英文双引号。"
    TRAILING_COMMA = " Remove the comma after the last item.", "请删除最后一项后面的逗号。"
