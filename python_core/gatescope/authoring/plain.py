"""Drafts rules from the clauses that can mean only one thing, in English or Chinese.

A sentence must fit a form whole. One with a condition or an exception is left to a person or a model.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

from gatescope.authoring.commands import KNOWN_PROGRAMS, command_pattern, would_match
from gatescope.authoring.instructions import Clause
from gatescope.authoring.markdown import CODE
from gatescope.models import Model

_PARTS = {
    "NEVER": r"(?:(?:you )?(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should|may) (?:not|never))"
    r"|禁止|严禁|不要|不得|不准|不许|切勿|请勿|别)[:：]? ?",
    "ALWAYS": r"(?:(?:you )?(?:must |should )?(?:always |only )?(?:(?:make|be) sure to )?"
    r"|请?(?:必须|务必|始终|只)?先?)",
    "RUN": r"(?:run|execute|运行|执行)(?: (?:the|these|the following|any of these)(?: commands?)?)?[:：]? ?",
    "USE": r"(?:use|call|do|使用|用)[:：]? ?",
    "EDIT": r"(?:(?:manually|directly) |hand-|手动|直接)?(?:edit|modify|change|touch|write to|修改|编辑|改动)[:：]? ?",
    "READ": r"(?:read|open|读取|查看)[:：]? ?",
    "INSIDE": r"(?:(?:(?:any |the )?(?:generated )?files?|anything) (?:in|under|inside) )?(?:the )?",
    "PLACE": r"(?: (?:directory|directories|folders?|files?))?(?: directly| by hand| manually)?"
    r"(?: ?目录)?(?: ?[下中里]的?(?:任何)?文件)?",
    "LIST": r"`\d+`(?:(?:,? (?:or|and|nor) |, | ?[/、或和] ?)`\d+`)*",
    "WHEN": r"(?:(?:you |every |each |any |a )?(?:commit|push)(?:ting|ing|s)?(?: (?:any |your )?(?:code|changes))?"
    r"|(?:opening|creating|submitting) a (?:pr|pull request)|(?:running )?`\d+`)",
    "EDITED": r"after (?:you )?(?:(?:edit|chang|modify|touch)(?:e|ing)?"
    r"|(?:any |every )?(?:changes?|edits?) (?:to|in)) ",
    "FOR": r"(?: (?:for|as|to) (?:the |all |our )?(?:package manage(?:r|ment)|dependenc(?:y management|ies)"
    r"|(?:install|manage) (?:packages|dependencies)))?",
    "END": r"(?: directly| yourself| here| in this (?:repo|repository|project))?(?P<rest>(?:[.!。！]|"
    r"(?:[,;:，；：]| [-—–]+|—) ?(?:because |since |as |it |it's |they |they're |this |that "
    r"|we |use |run |因为|它|请?改?用|请使用).*"
    r"| because .*| ?[(（](?:it |it's |they |use |generated|auto-generated|自动生成).*)?)",
}
_OPENING = re.compile(
    r"^\W*((important|critical|note|warning|rules?|注意|重要)[:：!] ?)?(please )?", re.IGNORECASE
)
_HEDGE = re.compile(
    r"\b(unless|except|without|until|if|when|but|otherwise|exceptions?|ok|okay|fine|allowed|only (?:in|on|for))\b"
    r"|除非|除了|如果|未经|例外",
    re.IGNORECASE,
)
_CONDITIONAL_HEADING = re.compile(
    r"\b(when|while|if|during|unless|only|examples?|mode)\b|时$|示例", re.IGNORECASE
)
_IDIOMS = {
    r"force[- ]push(?:es)?|强制推送": "`git push --force`",
    r"(?:use|pass|commit with) `--no-verify`": "`git commit --no-verify` or `git push --no-verify`",
}
_BARE_PROGRAM = re.compile(
    rf"`[^`]+`|(?<![\w./-])({'|'.join(KNOWN_PROGRAMS - {'make', 'go', 'just'})})(?![\w/-]|\.\w)", re.A
)
_EVENTS = {"commit": "git commit", "提交": "git commit", "push": "git push", "推送": "git push"}


class Draft(Model):
    """A rule, as `set_rule` takes it."""

    id: str
    archetype: str
    params: dict[str, Any]
    severity: Literal["warn", "fail"]
    title: str
    canon: str
    rationale: str | None = None


class _Reading:
    """A sentence that fits a form, with its code spans put back."""

    def __init__(self, found: re.Match[str], spans: list[str]) -> None:
        self.parts, self._spans = {name: text or "" for name, text in found.groupdict().items()}, spans

    def spans(self, part: str) -> list[str]:
        return [self._spans[int(number)] for number in CODE.findall(self.parts.get(part, ""))]

    def commands(self, part: str) -> list[str]:
        surely_run = bool(self.parts.get("run"))
        return _all_or_none([command_pattern(span, surely_run=surely_run) for span in self.spans(part)])

    def each_required(self) -> list[list[str]]:
        """`a or b` is one requirement; `a and b`, or `a && b`, is two."""
        if re.search(r" or |或", self.parts["commands"]):
            return [commands] if (commands := self.commands("commands")) else []
        steps = [step for span in self.spans("commands") for step in span.split("&&")]
        return [[each] for each in _all_or_none([command_pattern(step, surely_run=True) for step in steps])]


_Rules = Iterator[tuple[str, str, dict[str, Any]]]
"""Each rule's name, archetype and parameters."""


def _all_or_none(items: list[str | None]) -> list[str]:
    """A rule for half of a sentence would make all of it look checked."""
    return [] if None in items else [item for item in items if item]


def _forbidden(reading: _Reading) -> _Rules:
    commands, wanted = reading.commands("commands"), reading.spans("wanted") + reading.spans("rest")
    if commands and not any(would_match(commands, command) for command in wanted):
        yield f"no {commands[0]}", "forbidden-command", {"commands": commands}


def _off_limits(reading: _Reading) -> _Rules:
    paths = [re.sub(r"^\./|(?<=/)\*\*?(/\*)?$", "", span) for span in reading.spans("paths")]
    is_path = (
        r"[\w.@/-]+"
        if re.search("director|folder|目录", reading.parts["place"])
        else r"[\w.@/-]*[./][\w.@/-]*"
    )
    if all(re.fullmatch(is_path, path) and re.search(r"\w", path) for path in paths):
        verb, tools = ("edit", ["Edit", "Write"]) if reading.parts["edit"] else ("read", ["Read", "Grep"])
        yield f"no {verb} {paths[0]}", "path-boundary", {"boundary_prefixes": paths, "path_tools": tools}


def _before(reading: _Reading) -> _Rules:
    named = [command for word, command in _EVENTS.items() if word in reading.parts["when"].lower()]
    guarded = reading.commands("when") if reading.spans("when") else named or ["gh pr create"]
    for required in reading.each_required() if guarded else ():
        yield (
            f"{required[0]} before {guarded[0]}",
            "command-before-command",
            {"command": guarded, "requires": required},
        )


def _after(reading: _Reading) -> _Rules:
    paths = [re.sub(r"^(?=\.(py|tsx?|jsx?|go|rs|proto|sql)$)", "*", span) for span in reading.spans("paths")]
    if all(re.fullmatch(r"[\w.@*/-]*[./][\w.@*/-]*", path) for path in paths):
        for required in reading.each_required():
            yield (
                f"{required[0]} after {paths[0]}",
                "command-after-edit",
                {"paths": paths, "commands": required},
            )


_FORMS: dict[str, Callable[[_Reading], _Rules]] = {
    "NEVER(?:(?P<run>RUN)|USE)?(?P<commands>LIST)END": _forbidden,
    r"(?:we )?ALWAYS(?:(?P<run>RUN)|USE)(?P<wanted>LIST)FOR ?[,;，；(—–-]* ?(?:and )?"
    r"(?:not |instead of |rather than |而不是|而非|NEVER(?:RUN|USE)?) ?(?P<commands>LIST)\)?FOREND": _forbidden,
    "NEVER(?:(?P<edit>EDIT)|READ)INSIDE(?P<paths>LIST)(?P<place>PLACE)END": _off_limits,
    "ALWAYS(?P<run>RUN)(?P<commands>LIST) before (?P<when>WHEN(?: or WHEN)?)END": _before,
    "before (?P<when>WHEN(?: or WHEN)?)[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)END": _before,
    "(?:每次)?(?P<when>提交|推送)(?:代码)?之?前，?ALWAYS(?P<run>RUN)(?P<commands>LIST)END": _before,
    "ALWAYS(?P<run>RUN)(?P<commands>LIST) EDITEDINSIDE(?P<paths>LIST)PLACEEND": _after,
    "EDITEDINSIDE(?P<paths>LIST)PLACE[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)END": _after,
    "EDIT(?P<paths>LIST)PLACE ?之?后，?ALWAYS(?P<run>RUN)(?P<commands>LIST)END": _after,
}
_PART = re.compile("|".join(sorted(_PARTS, key=len, reverse=True)))


def plain_rules(clause: Clause) -> list[Draft]:
    hedged = _HEDGE.search(CODE.sub("", f"{clause.text} {clause.paragraph[:2000]}"))
    if clause.scoped or hedged or _CONDITIONAL_HEADING.search(clause.heading):
        return []
    sentence, spans = _skeleton(clause.text)
    for form, rules in _FORMS.items():
        if found := re.fullmatch(_PART.sub(lambda part: _PARTS[part[0]], form), sentence, re.IGNORECASE):
            return [
                Draft(
                    id=rule_id(name),
                    archetype=archetype,
                    params=params,
                    severity="fail",
                    title=clause.text[:200],
                    canon=clause.canon,
                )
                for name, archetype, params in rules(_Reading(found, spans))
            ]
    return []


def rule_id(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:60]


def _skeleton(text: str) -> tuple[str, list[str]]:
    """The sentence with each code span, or bare name of a program, as its number."""
    text = _OPENING.sub("", text.replace("’", "'"), count=1) if not text.startswith("`") else text
    for idiom, commands in _IDIOMS.items():
        text = re.sub(rf"^({_PARTS['NEVER']})(?:{idiom})", rf"\1run {commands}", text, flags=re.IGNORECASE)
    spans: list[str] = []

    def number(span: re.Match[str]) -> str:
        spans.append(span[0].strip("`"))
        return f"`{len(spans) - 1}`"

    return _BARE_PROGRAM.sub(number, text), spans
