"""A reply as the sentences that the agent says in its own voice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

CODE = "\x01"
"""Stands for a span of code in a sentence's plain form."""

_LONGEST = 600
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.DOTALL | re.MULTILINE)
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\([^()\n]{1,400}\)")
_QUOTED = re.compile(r'`[^`\n]{1,400}`|"[^"`\n]{1,200}"|“[^”\n]{1,200}”|https?://\S+')
_SENTENCE = re.compile(r"(?:[^.!?。！？]++|[.!?](?=[^\s*_]))+[.!?。！？]*[*_]*")
_BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+(?:\[[xX]\]\s*)?")
_NOT_SAID = re.compile(r"\s*(?:>|::|(?:[-*+]\s+)?\[ \])")
_ABOUT_THE_FUTURE = re.compile(
    r"test plan|next steps?|to (?:verify|test|do|run)\b|todo|criteria|expect|should|will\b|would|propos|recommend"
    r"|suggest|options?\b|make sure|ensur|steps|definition of done|done when|goals?\b|requirements|rules?\b|guidelines"
    r"|测试计划|下一步|建议|验收标准|预期",
    re.IGNORECASE,
)
_ABOUT_RUNS = re.compile(
    r"^\W*(?:(?:i|we)(?: also)? )?(?:(?:verified|validated|tested)(?: it)?(?: with| by| via)?|ran|verification"
    r"|validation|(?:checks|tests|commands)(?: i)? (?:run|ran)|验证)\W*(?:$|`)",
    re.IGNORECASE,
)
_SIMPLIFIED = str.maketrans(
    "測試過編譯決復複實現經畢敗沒無還個綠構檢錯誤運確認將應該問題後嗎麼為態務報驗證幾數餘來會類執關評’",
    "测试过编译决复复实现经毕败没无还个绿构检错误运确认将应该问题后吗么为态务报验证几数余来会类执关评'",
)


class Sentence(NamedTuple):
    said: str
    """As it was written, less its bold marks."""
    plain: str
    """In lower case and simplified characters, with CODE for each span of code and no quotations."""
    code: list[str]
    """The spans of code, in order."""
    tells_of_runs: bool
    """It begins with words such as "Verified with", or stands in a list under them."""

    @property
    def is_question(self) -> bool:
        return self.plain.endswith(("?", "？"))


def sentences(reply: str) -> list[Sentence]:
    """Code blocks, block quotes, empty checkboxes and lists of what is still to be done are left out."""
    return [sentence for line in _lines(_FENCED.sub("", reply)) for sentence in _split(*line)]


def _lines(text: str) -> Iterator[tuple[str, bool]]:
    """Each with whether it stands in a list of what was run."""
    planned = run = False
    for line in filter(str.strip, text.splitlines()):
        if bullet := _BULLET.match(line):
            is_ticked = "[" in bullet[0]
            if is_ticked or not (planned or _NOT_SAID.match(line)):
                yield line[bullet.end() :], run
        elif not _NOT_SAID.match(line):
            leads_a_list = line.startswith("#") or line.rstrip().endswith((":", "：", "**"))
            planned = leads_a_list and bool(_ABOUT_THE_FUTURE.search(line[-60:]))
            run = leads_a_list and bool(_ABOUT_RUNS.match(line))
            yield line.strip("#| \t"), False


def _split(line: str, in_list_of_runs: bool) -> Iterator[Sentence]:
    line = _LINK.sub(r"\1", line) if "](" in line else line
    # Of the same length, so that a sentence is found without the full stops inside code.
    masked = _QUOTED.sub(lambda quoted: "x" * len(quoted[0]), line)
    for found in _SENTENCE.finditer(masked):
        if said := line[found.start() : found.end()].replace("**", "").strip()[:_LONGEST]:
            code = [quoted[1:-1] for quoted in _QUOTED.findall(said) if quoted[0] == "`"]
            plain = _QUOTED.sub(_stand_in, said.replace(CODE, ""))
            plain = (plain if plain.isascii() else plain.translate(_SIMPLIFIED)).lower()
            yield Sentence(said, plain, code, bool(code and (in_list_of_runs or _ABOUT_RUNS.match(said))))


def _stand_in(quoted: re.Match[str]) -> str:
    """Quoted words are someone else's, but a single one is only set off."""
    text = quoted[0]
    return (
        CODE
        if text[0] == "`"
        else text
        if text[0] == '"' and text[1:-1].isalpha() and text.isascii()
        else "it"
    )
