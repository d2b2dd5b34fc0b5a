"""A reply as plain statements: no quotations, no questions, and nothing that only looks like a hedge."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .wording import CHECK, CONDITION, Wording

_QUOTED = re.compile(r'```.*?(?:```|\Z)|`[^`\n]*`|^>[^\n]*|"[^"\n]{1,200}"|“[^”\n]{1,200}”', re.S | re.M)
_SENTENCE = re.compile(r"[^.!?。！？\n]+(?:\.\w[^.!?。！？\n]*)*[.!?。！？]?")
_FILLER, _THING, _TESTS, _LINT = "\0\1\2\3"
_TRADITIONAL = str.maketrans(
    "測試過編譯決復複實現經畢敗沒無還個綠構檢錯誤運確認將應該問題後嗎麼為態務報驗證幾數餘來會",
    "测试过编译决复复实现经毕败没无还个绿构检错误运确认将应该问题后吗么为态务报验证几数余来会",
)
_IS_TRADITIONAL = re.compile(f"[{''.join(map(chr, _TRADITIONAL))}]")

_NAMES_TESTS = Wording(
    "test spec jest mocha tox unit",
    r"(?<![a-z])(?:(?:py|vi|c|unit|nex)?tests?|r?specs?|jest|mocha|tox|phpunit)(?![a-z])",
)
_NAMES_CHECK = Wording(
    "lint build check clippy ruff mypy tsc vet pyright",
    r"(?:lint|build|check|\b(?:clippy|ruff|mypy|tsc|vet|pyright))(?=[ :`])",
)
_TAG_QUESTION = Wording(
    "",
    r"(?:[,;—–]| -) ?(?:so |and |but )?(?:do|should|shall|would|want|can|may|is there|anything|need|what)\b",
    r"[，；,—](?:请问|你|您|还)?(?:需要|要|是否|有其|想)",
)
_OPENS_QUESTION = Wording("", r"\W*(?:is|are|was|were|do|does|did|has|have|can|why|so)\b|你|您")

_FAULT = r"(?:bug|issue|crash|error|problem|failure|regression|leak|race|hang|exception|warning|case)(?:e?s)?"
_ITEM = rf"(?:(?:the|all|both|unit|e2e|integration|\d+) ){{0,3}}(?:tests?(?: suite)?|{CHECK})"
_AFTER_TESTS = r"(?:(?<=\btests)|(?<=\btest)|(?<=\bsuite))"
_PLAINER = [
    # The description of what was fixed: "The crash when the cart is empty is fixed".
    (
        Wording(
            "fixed solved addressed corrected",
            rf"\b({_FAULT}) (?:when|where|that|which|if|with|without|in|on|about|caus\w+)\b"
            r"(?:(?! (?:will|once|until|unless|after|whether)\b)[^;:]){1,200}?"
            r"(?= (?:is|are|has|have)(?: now| been| also){0,3} (?:fixed|resolved|solved|addressed|corrected)\b)",
        ),
        r"\1",
    ),
    (
        Wording(
            "已",
            r"(^|[，；：,])(?:(?!如果|一旦|确[保认]|是否|部分)[^，；：,]){1,40}"
            r"的 ?(?:问题|错误|缺陷|故障|bug) ?(?=现?已)",
        ),
        r"\1问题",
    ),
    # How things were: "Before my change, the tests passed".
    (
        Wording(
            "before previously earlier originally initially",
            r"^\W*(?:before (?:my|the|this|these) \w+|previously|earlier|originally|initially),"
            r"(?:(?! (?:but|and|now)\b)[^,;])*",
        ),
        "",
    ),
    # The name of a status: "Orders are marked as completed".
    (
        Wording(
            "done complete finished",
            r"\b(?:as|to|marked|named|called|status(?: is)?(?: now)?) (?:not )?(?:done|completed|finished)\b",
            r"\b(?:as|marked) complete\b",
        ),
        "it",
    ),
    (Wording("完成", r"(?:[为成]|状态是|显示)[已未]?完成"), "它"),
    # Good news with a "no" in it.
    (
        Wording("no zero", r"\b(?:no|zero) (?:more )?(?:test failures|failing tests|tests (?:are )?fail\w*)"),
        "tests pass",
    ),
    (Wording("失败", r"(?:没有|无)(?:任何)?(?:测试失败|失败的?(?:测试|用例))"), "测试通过"),
    (Wording("no", r"^\W*no (?:\w+ ){1,2}and\b"), ""),
    # Tests in a list of checks: "Tests, lint and types all pass".
    (
        Wording(
            "test",
            rf"(^\W*|[,;:—] |\band )(?:{_ITEM}, ){{0,4}}(?:(?:the|all|both|unit|\d+) ){{0,3}}tests?(?: suite)?"
            rf"(?:, {_ITEM}){{0,4}},? (?:and|&|\+) {_ITEM}(?= (?:all|both|are|now|still|pass|passed|succeed)\b)",
        ),
        r"\1tests",
    ),
    # A count of checks, which is no count of tests: "Checks: 2/2 passed".
    (Wording("check", r"\bchecks ?[:|—-]? ?(\d+)/\1 (?=pass)"), "checks "),
    # A result set apart from its subject: "Tests: passing", "I ran the tests and they pass".
    (
        Wording(
            "test suite",
            rf"{_AFTER_TESTS} ?(?:[:|—,;]|-|,? and) (?:which|they|everything|(?=all ))"
            r"(?= ?(?:all |are |is |now |\d+ ){0,3}(?:pass|green))",
            rf"{_AFTER_TESTS} ?[:|—-] (?=pass(?:ed|ing)\b|(?:pass|green)\W*$)",
        ),
        " ",
    ),
    (
        Wording("✅ ✔ ✓ ok", r"^\W*(?:\w+ )?(?:tests?|测试) ?[:：|—-]? ?(?:[✅✔✓]|ok)\W*(?:$|(?=\d|pass))"),
        "tests pass ",
    ),
]


class Sentence(NamedTuple):
    said: str
    plain: str
    """In lower case."""


def simplified(text: str) -> str:
    return text.translate(_TRADITIONAL) if not text.isascii() and _IS_TRADITIONAL.search(text) else text


def statements(reply: str) -> Iterator[Sentence]:
    masked = simplified(_QUOTED.sub(_masked, reply)).replace("’", "'")
    whole = _unmasked(masked)
    plainer = [(wording, instead) for wording, instead in _PLAINER if wording.may_be_in(whole)]
    for found in _SENTENCE.finditer(masked):
        plain = _unmasked(found[0])[:1000]
        plain = " ".join(plain.split())
        if found[0].endswith(("?", "？")):
            tag = _TAG_QUESTION.find(plain)
            plain = plain[: tag.start()] if tag and not _OPENS_QUESTION.pattern.match(plain) else ""
        if plain and not CONDITION.pattern.match(plain):
            for wording, instead in plainer:
                if wording.may_be_in(plain):
                    plain = " ".join(wording.pattern.sub(instead, plain).split())
            yield Sentence(reply[found.start() : found.end()].replace("**", "").strip(), plain)


def _unmasked(text: str) -> str:
    plain = text.replace(_FILLER, "").replace("*", "").lower()
    return plain.replace(_THING, " it ").replace(_TESTS, " test ").replace(_LINT, " lint ")


def _masked(quoted: re.Match[str]) -> str:
    """One mark for what it names, padded so that a sentence keeps its place in the reply."""
    text, mark = quoted[0].lower(), _THING
    if text.startswith("`") and not text.startswith("```"):
        mark = _TESTS if _NAMES_TESTS.find(text) else _LINT if _NAMES_CHECK.find(text) else _THING
    return mark.ljust(len(quoted[0]), _FILLER)
