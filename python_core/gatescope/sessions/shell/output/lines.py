"""A command's output as lines, each with what it means in any runner's dialect."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gatescope.base.redaction.cutting import beginning
from gatescope.sessions.events.excerpts import LINES_LEFT_OUT
from gatescope.sessions.shell.output.dialects import Mark, Role, marks_of

LONGEST_LINE = 400
"""Only this much of a line is read."""
PREFIX = (
    r"(?:\[(?P<task>[^\]\n]{1,60}+)\] "  # mise, concurrently, Maven
    r"|[@\w./-]++(?:[: ](?P<script>[a-z][\w:-]*?)(?:: | ?(?=\$ ))"  # turbo, pnpm, bun
    r"| +\| |(?<![A-Z]): |(?<=\d)[:-](?=\D))"  # docker compose, lerna, grep -n
    r"|[│┃] )"  # lefthook
)
"""What a task runner puts before each line of a task's output."""
FAILING_WORDS = (
    r"\b(?:FAIL(?:ED|URES?)?\b(?![:=] *0\b)(?<!\b0 FAILED)(?<!\b0 FAIL)(?<!\b0 FAILURES)"
    r"|[1-9]\d* (?:(?:tests?|checks?|cases?|assertions?|specs?) )?"
    r"(?:failed|failures?|failing|broken|did not pass|not passing)\b(?![:=] *0)"
    r"|(?P<some>\d+)(?:/| of | out of )(?!(?P=some)\b)\d+ (?:(?:tests|checks|cases) )?(?:passed|succeeded)\b"
    r"|(?:[Ff]ail(?:ed|ures)?|[Ee]rrors)[:=] *[1-9]\d*(?![\d.:/]| [a-z]+ [a-z])"
    r"|[Tt]ests? failed\W*$|Segmentation fault|Traceback \(most recent|AssertionError)"
    r"|^\s*[✗✘❌] |(?:失败|未通过)[:：]? ?[1-9]|(?<!\d)[1-9]\d* ?[个项](?:测试|用例)?(?:失败|未通过)"
)
"""A failure in any script's own words."""
CAUSE = re.compile(
    r"(?:\w(?:Error|Exception)|\b(?:[Ee]rror|ERROR|[Ff]atal|panic))(?:\[\w+\])?: +\S|^E   +\S|\bECONN"
    r"|[Cc]onnection refused|[Cc]annot find |not found$|\.go:\d+(?::\d+)?: "
)
"""A line that may say why something failed."""

_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|\(B)")
_TROUBLE = re.compile(
    rf"{FAILING_WORDS}|\bERR(?!OR=0)"
    r"|(?i:(?<!\b0 )(?<!no )\b(error|failed|fatal|panic|killed|cannot|denied|exception)\b(?!=0))"
)
_PREFIX = re.compile(PREFIX)


class Line(Struct, eq=False, gc=False):
    """One line of output, with a mark for each dialect that knows it."""

    shown: str
    """As it was printed, without colours."""
    text: str
    """Without indentation, and without the prefix if its marks were found behind one."""
    prefix: str = ""
    task: str = ""
    """The task that the prefix names."""
    marks: tuple[Mark, ...] = ()
    stands_for: int = 1
    """How many lines of the output. More than one if it marks lines that were left out."""

    def has(self, *roles: Role) -> bool:
        return bool(self.marks) and any(mark.role in roles for mark in self.marks)

    @property
    def names_a_cause(self) -> bool:
        return not self.has("noise", "warning") and bool(CAUSE.search(self.text))

    @property
    def is_trouble(self) -> bool:
        """Whether it reads like a complaint, and is no summary or echo."""
        return not self.has("passed", "counts", "command", "noise", "warning") and bool(
            _TROUBLE.search(self.text)
        )


def plain(output: str) -> str:
    """Without colours, and with one kind of line break and of space."""
    return _COLOUR.sub("", output).replace("\r\n", "\n").replace("\r", "\n").replace("\u2009", " ")


def shown_lines(output: str) -> list[str]:
    printed = plain(output).removesuffix("\n").split("\n") if output else []
    return [beginning(shown, LONGEST_LINE).rstrip() for shown in printed]


def marked_lines(shown: list[str]) -> list[Line]:
    """Each is an object of its own, since lines that read alike must be told apart."""
    return [replace(_line(each)) for each in shown]


@lru_cache(maxsize=8192)
def _line(shown: str) -> Line:
    text = shown.lstrip()
    if left_out := LINES_LEFT_OUT.match(text):
        return Line(shown, text, stands_for=int(left_out[1]))
    marks = marks_of(text)
    if (prefix := _PREFIX.match(text)) and all(mark.role == "errors" for mark in marks):
        rest = text[prefix.end() :].lstrip()
        if behind := marks_of(rest):
            task = prefix["task"] or prefix["script"] or ""
            # A level of logging, as Maven prints, names no task.
            return Line(shown, rest, *(("", "") if task.isupper() else (prefix[0], task)), marks + behind)
    return Line(shown, text, marks=marks)
