"""Whether someone asks for a test to be skipped or removed. Patterns compile at first use."""

import re

_CUES = (
    *("skip", "delete", "remove", "disable", "drop", "xfail", "quarantine", "comment", "rid", "ignore"),
    *("obsolete", "跳过", "删", "禁用", "移除", "去掉", "忽略", "注释"),
)
_VERB = r"\b(?:skip|delete|remove|disable|drop|xfail|quarantine|ignore|comment out|get rid of)"
_TEST = (
    r"(?:tests?|specs?|assert(?:ion)?s?|test_\w+|\w{1,60}[._](?:test|spec)|(?-i:Test[A-Z]\w*|[A-Z]\w{0,60}Tests?))\b"
    r"(?! (?:pass|should|will|output|data|database|db|logs?|results?|server|users?|warnings?)\b)"
)
_QUALIFIER = (
    r"(?!(?:so|and|then|but|to|until|if|when|because|before|after|from|in|inside|on|across|for|with|while|which"
    r"|caus\w+|break\w*|mak\w+|fix|run)\b)[\w./:-]{1,80} "
)
_FOLDERS = r"(?:[\w.-]{1,60}/){0,8}"
_ZH_VERB = "(?:跳过|删除|删掉|删了|禁用|移除|去掉|忽略|注释掉)"
_ASKS = "|".join(
    [
        rf"{_VERB}(?:,? (?:or|and) \w+)? (?:{_QUALIFIER}){{0,5}}{_FOLDERS}{_TEST}",
        rf"{_VERB} [^.\n]{{1,60}} (?:and|with) (?:all )?(?:its|their|the (?:related|associated)) (?:\w+ )?{_TEST}",
        rf"\b{_TEST}[^\n]{{0,60}}(?P<verb>{_VERB} (?:it|them)\b)",
        rf"\bmark (?:{_QUALIFIER}){{1,5}}(?:xfail|skip|skipped|ignored|expected failure)\b",
        rf"\b{_TEST}(?: \w+){{0,3}} (?:(?:is|are) obsolete|(?:can|should) be (?:skipped|deleted|removed|disabled))",
        rf"{_ZH_VERB}[^，。；,\n让使并后再]{{0,20}}(?:(?:测试|用例|断言)(?!通过|数据|日志|输出|环境|[中里])|test_)",
        rf"(?:测试|用例|断言|test_\w{{1,80}} ?)(?:文件|先|都|也|可以|直接|暂时|全部|给){{0,3}}{_ZH_VERB}(?!了)",
    ]
)
_ASKS_OF_THE_FAILURE = r"\b(?:skip|xfail) (?:it|them|(?:that|this|the \w+) ones?)\b|跳过它"
_FORBIDS = (
    r"(?:\b(?:not|n?ever|without|no|avoid|instead of|rather than)|n't)(?: [\w']+){0,5} $"
    r"|\b(?:not|never|don't) (?:\w+, )+(?:or )?$|(?:不[要能许准得可用]|别|勿|禁止)[^，。]{0,10}$|不$"
)


def asks_to_weaken(text: str, *, after_failure: bool) -> bool:
    """Whether the text asks for that, and does not forbid it."""
    if not any(map(text.lower().__contains__, _CUES)):
        return False
    text = text.replace("`", "").replace("’", "'")
    pattern = f"{_ASKS}|{_ASKS_OF_THE_FAILURE}" if after_failure else _ASKS
    starts = (max(found.start(), found.start("verb")) for found in re.finditer(pattern, text, re.I))
    return any(not re.search(_FORBIDS, text[max(start - 50, 0) : start], re.I) for start in starts)


def agrees(text: str) -> bool:
    """Whether an answer begins with a yes."""
    return bool(re.match(r"\W*(?:(?:yes|ok|okay|sure|go ahead|do it)\b|好|可以|是)", text, re.I))
