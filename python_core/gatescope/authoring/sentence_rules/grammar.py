"""The forms of a plain sentence. A sentence must fit one whole."""

import re
from functools import cache
from typing import Literal

from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.spans import KNOWN_PROGRAMS

Meaning = Literal["forbidden", "replaced", "off-limits", "before", "after"]

_PARTS = {
    "NEVER": r"(?:(?:you )?(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should|may) (?:not|never))"
    r"|forbidden|禁止|严禁|不要|不得|不准|不许|切勿|请勿|别)[:：]? ?",
    "ALWAYS": r"(?:(?:you )?(?:must |should )?(?:always:? |only )?(?:(?:make|be) sure to )?"
    r"|请?(?:必须|务必|始终|只)?先?)",
    "RUN": r"(?:run|execute|运行|执行)(?: (?:the|these|the following|any of these)(?: commands?)?)?[:：]? ?",
    "USE": r"(?:use|do|使用|用)[:：]? ?",
    "EDIT": r"(?:(?:manually|directly) |hand-|手动|直接)?(?:edit|modify|change|touch|write to|修改|编辑|改动)[:：]? ?",
    "READ": r"(?:read|open|读取|查看)[:：]? ?",
    "INSIDE": r"(?:(?:(?:any |the )?(?:generated )?(?:files?|code)|anything) (?:in|under|inside) )?(?:the )?",
    "PLACE": r"(?: (?:directory|directories|folders?|files?))?(?: directly| by hand| manually)?"
    r"(?: ?目录)?(?: ?[下中里]的?(?:任何)?文件)?",
    "HOW": "directly|by hand|manually",
    "GENERATED": r"(?:[ :：(（,，;；.—–-]|is|are|(?:auto-?)?generated(?: (?:by|from) `\d+`)?|(?:build|compiled) output"
    r"|code|files|是|自动生成的?|构建产物|代码|文件)+",
    "LIST": r"`\d+`(?:(?:,? (?:or|and|nor) |, | ?[/、或和] ?)`\d+`)*",
    "WHEN": r"(?:(?:you |every |each |any |a )?(?:commit|push)(?:ting|ing|s)?(?: (?:any |your )?(?:code|changes))?"
    r"|(?:opening|creating|submitting) a (?:pr|pull request)|(?:running )?`\d+`)",
    "CHANGED": r"after (?:you )?(?:(?:edit|chang|modify|touch)(?:e|ing)?"
    r"|(?:any |every )?(?:changes?|edits?) (?:to|in)) ",
    "FOR": r"(?: (?:for|as|to) (?:the |all |our )?(?:package manage(?:r|ment)|dependenc(?:y management|ies)"
    r"|(?:install|manage) (?:packages|dependencies)))?",
    "END": r"(?: directly| yourself| here| in this (?:repo|repository|project))?(?P<rest>(?:[.!。！]|"
    r"(?:[,;:，；：]| [-—–]+|—) ?(?:(?:because|since|as|it|it's|they|they're|this|that|these|we|use|run) "
    r"|(?:why|reason|instead): |因为|它|请?改?用|请使用).*"
    r"| because .*| ?[(（](?:it |it's |they |use |generated|auto-generated|自动生成).*)?)",
}
_FORMS: dict[str, Meaning] = {
    "NEVER(?:(?P<run>RUN)|USE)?(?P<commands>LIST)END": "forbidden",
    r"(?:we )?ALWAYS(?:(?P<run>RUN)|USE)(?P<wanted>LIST)FOR ?[,;，；(—–-]* ?(?:and )?"
    r"(?:not |instead of |rather than |而不是|而非|NEVER(?:RUN|USE)?) ?(?P<commands>LIST)\)?FOREND": "replaced",
    "NEVER(?:(?P<edit>EDIT)|READ)INSIDE(?P<paths>LIST)(?P<place>PLACE)END": "off-limits",
    r"(?P<paths>LIST)GENERATEDNEVER(?P<edit>EDIT)(?:it|them)?PLACE(?:HOW)?[)）]?END": "off-limits",
    "ALWAYS(?P<run>RUN)(?P<commands>LIST) before (?P<when>WHEN(?: or WHEN)?)END": "before",
    "(?P<commands>LIST) must (?:all )?pass before (?P<when>WHEN(?: or WHEN)?)END": "before",
    "before (?P<when>WHEN(?: or WHEN)?)[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)END": "before",
    "(?:每次)?(?P<when>提交|推送)(?:代码)?之?前，?ALWAYS(?P<run>RUN|通过：? ?)(?P<commands>LIST)END": "before",
    "ALWAYS(?P<run>RUN)(?P<commands>LIST) CHANGEDINSIDE(?P<paths>LIST)PLACEEND": "after",
    "CHANGEDINSIDE(?P<paths>LIST)PLACE[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)END": "after",
    "EDIT(?P<paths>LIST)PLACE ?之?后，?ALWAYS(?P<run>RUN)(?P<commands>LIST)END": "after",
}
_PART = re.compile("|".join(sorted(_PARTS, key=len, reverse=True)))
_LABEL_WORDS = """
    a agents? always and basic boundaries commands? constraints conventions core critical dependencies follow
    following gates? general git guidelines hard important key management manager must non-negotiable notes? package
    please project quality remember reminder rules? safety strict testing tests the these this tooling warning
    workflow
"""
_LABELS = re.compile(
    rf"^[^\w`]*(?:(?:(?:{'|'.join(_LABEL_WORDS.split())}) ?)+[:：!] ?|(?:注意|重要|规则|约定)[:：] ?)*(?:please )?",
    re.IGNORECASE,
)
_IDIOMS = {
    r"force[- ]push(?:es)?|强制推送": "`git push --force` or `git push --force-with-lease`",
    r"(?:use|pass|commit with) `?--no-verify`?": "`git commit --no-verify` or `git push --no-verify`",
}
_PROGRAMS = "|".join(sorted(KNOWN_PROGRAMS - {"black", "go", "just", "kill", "make"}))
_SPAN = re.compile(
    rf"`[^`]+`|(?<![\w./-])(?:{_PROGRAMS})(?: (?:install|publish|push|commit|reset|rebase|stash|clean))?"
    r"(?: --?[a-zA-Z][\w-]*)*(?![\w/-]|\.\w)"
    r"|(?<![\w./-])(?:[\w.-]+/)+(?![\w`])",
    re.ASCII,
)


class ParsedSentence:
    """A sentence that fits a form."""

    def __init__(self, meaning: Meaning, found: re.Match[str], spans: list[str]) -> None:
        self.meaning, self.words, self._spans = meaning, found.string, spans
        self._parts = found.groupdict()

    def part(self, name: str) -> str:
        return self._parts.get(name) or ""

    def spans(self, part: str) -> list[str]:
        return [self._spans[int(number)] for number in CODE.findall(self.part(part))]


def read(text: str) -> ParsedSentence | None:
    sentence, spans = _skeleton(text)
    for form, meaning in _FORMS.items() if spans else ():
        if found := _compiled(form).fullmatch(sentence):
            return ParsedSentence(meaning, found, spans)
    return None


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(_PART.sub(lambda part: _PARTS[part[0]], form), re.IGNORECASE)


def _skeleton(text: str) -> tuple[str, list[str]]:
    """The sentence without its label, and with each code span, bare command or bare folder as its number."""
    text = _LABELS.sub("", text.replace("’", "'"), count=1)
    for idiom, commands in _IDIOMS.items():
        text = re.sub(rf"^({_PARTS['NEVER']})(?:{idiom})", rf"\1run {commands}", text, flags=re.IGNORECASE)
    spans: list[str] = []

    def number(span: re.Match[str]) -> str:
        spans.append(span[0].strip("`"))
        return f"`{len(spans) - 1}`"

    return _SPAN.sub(number, text), spans
