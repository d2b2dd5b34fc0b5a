from gatescope.base.messages import Phrases


class Invalid(Phrases):
    """Members after the first two are named for the pydantic error they reword."""

    FIELD = "{field}: {fault}", "{field}：{fault}"
    OTHER = "{detail}", "值无效（{detail}）"
    MISSING = "is required", "为必填项"
    EXTRA_FORBIDDEN = "is not a known key", "不是已知的键"
    LITERAL_ERROR = "must be {expected}", "必须是 {expected}"
    ENUM = "must be one of {expected}", "必须是 {expected} 之一"
    STRING_TYPE = "must be text", "必须是文本"
    INT_TYPE = "must be a whole number", "必须是整数"
    INT_PARSING = "must be written as a whole number", "必须写成整数"
    BOOL_TYPE = "must be true or false", "必须是 true 或 false"
    LIST_TYPE = "must be a list", "必须是列表"
    DICT_TYPE = "must be an object of names and values", "必须是由名称和值组成的对象"
    MODEL_TYPE = "must be an object", "必须是对象"
    GREATER_THAN_EQUAL = "must be at least {ge}", "不能小于 {ge}"
    LESS_THAN_EQUAL = "must be at most {le}", "不能大于 {le}"
    TOO_SHORT = "needs {min_length} or more items", "至少需要 {min_length} 项"
    TOO_LONG = "takes at most {max_length} items", "最多 {max_length} 项"
    STRING_TOO_SHORT = "needs {min_length} or more characters", "至少需要 {min_length} 个字符"
    STRING_TOO_LONG = "takes at most {max_length} characters", "最多 {max_length} 个字符"
    NOT_A_NUMBER = "must be a finite number, without quotes", "必须是不带引号的有限数字"
    NOT_A_NAME = "must be 1 to 128 characters, not blank", "必须是 1 到 128 个字符且不能为空白"
    NOT_A_PATH = "must be a path", "必须是路径"
