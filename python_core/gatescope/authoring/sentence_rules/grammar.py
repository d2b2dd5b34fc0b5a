"""The forms of a plain sentence. A sentence must fit one whole."""

import re
from functools import cache
from typing import Literal

from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.spans import KNOWN_PROGRAMS

Meaning = Literal["forbidden", "replaced", "off-limits", "before", "after", "companion", "sequel", "secrets"]

ASKED = (
    r",? ?(?:(?:unless|until|except when) (?:(?:the user|i|a maintainer) )?(?:(?:explicitly|specifically|clearly) )?"
    r"(?:ask(?:s|ed)?|request(?:s|ed)?|instructed|told)(?: (?:to do so|to|for (?:it|one)|it|explicitly|by the user))*"
    r"|without (?:(?:explicit|user|being) )*(?:permission|approval|request|asked)|除非用户明确?要求)"
)
"""The one exception that a rule can express."""
ONLY_IF_ASKED = (
    r"only (commit(?: or push)?|push)(?: changes)? (?:when|if) (?:the user |explicitly )*"
    r"(?:ask|request|instruct)\w*(?: you to(?: do so)?)?"
)

_PARTS = {
    "NEVER": r"(?:(?:you )?(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should|may) (?:not|never))"
    r"|forbidden|avoid|no(?= `)|禁止|严禁|不要|不得|不准|不许|切勿|请勿|别)[:：]? ?",
    "ALWAYS": r"(?:(?:we |you )?(?:must |should |need to )?(?:always:? |only |also )?(?:(?:make|be) sure to )?"
    r"|请?(?:必须|务必|始终|只)?先?)",
    "RUN": r"(?:(?:re-?)?run|(?:rebuild|regenerate)(?: \w+)? (?:via|with)|execute|运行|执行)"
    r"(?: (?:the|these|the following|any of these|all|local)"
    r"(?: (?:commands?|checks|tests|linter|formatter)(?: with)?)?)?[:：]? ?",
    "USE": r"(?:us(?:e|ing)|do|add(?:ing)?(?: new)?|call(?:ing)?|leave|使用|用)[:：]? ?",
    "EDIT": r"(?:(?:manually|directly) |hand-|手动|直接)?"
    r"(?:edit(?:ing)?|modify(?:ing)?|change|touch|write to|修改|编辑|改动)[:：]? ?",
    "READ": r"(?:read|open|读取|查看)[:：]? ?",
    "INSIDE": r"(?:(?:(?:any |the )?(?:generated |translated )?(?:files?|code|docs|pages)|anything) "
    r"(?:in|under|inside) )?"
    r"(?:the )?(?:generated )?",
    "PLACE": r"(?: (?:directory|directories|folders?|files?))?(?: directly| by hand| manually)?"
    r"(?: ?目录)?(?: ?[下中里]的?(?:任何)?文件)?",
    "HOW": "directly|by hand|manually",
    "GENERATED": r"(?:[ :：(（,，;；.—–-]|is|are|(?:auto-?|re)?generated(?: (?:by|from) `\d+`)?"
    r"|(?:build|compiled) output"
    r"|code|files|是|自动生成的?|构建产物|代码|文件)+",
    "LIST": r"`\d+`(?:(?:,? (?:or|and|nor|then) |, | ?[/、或和] ?)`\d+`)*",
    "PASSING": r"(?: locally)?"
    r"(?: and (?:(?:make sure|ensure) (?:it|they|everything) pass(?:es)?|fix (?:any|all) \w+))?",
    "WHEN": r"(?:(?:you |every |each |any |a )?(?:commit|push)(?:ting|ing|s)?(?: (?:any |your )?(?:code|changes))?"
    r"|(?:(?:you )?(?:open|creat|submitt?)(?:e|ing)? )?(?:a |your |the |every )?(?:pr|pull request)s?"
    r"|(?:running )?`\d+`)",
    "CHANGED": r"(?:after|when|whenever|if) (?:you )?(?:(?:edit|chang|modify|touch|updat)(?:e|ing)?"
    r"|(?:making )?(?:any |every )?(?:changes?|edits?) (?:to|in)) ",
    "WORKED": r"(?:after (?:making |you make |you finish )?(?:any |every |each |all )?(?:code )?(?:change|edit)s?"
    r"|after (?:editing|changing|modifying) (?:any |the )?code"
    r"|before (?:finishing|you finish|hand(?:ing |-)?off|completing)(?: (?:a|any|the|your) task| work)?)",
    "FOR": r"(?: (?:for|as|to) (?:the |all |our )?(?:package|dependenc|install|manag)[\w ,]*(?:\. \(e\.g.*)?)?",
    "SECRETS": r"(?:real |any )?(?:secrets|credentials|(?:api |private )?keys|tokens|passwords)",
    "WHY": r"(?: (?:to (?:ensure|make sure|verify|check|catch|confirm)|so that) .*)?",
    "END": r"(?: directly| yourself| here| in this (?:repo|repository|project))?(?P<asked>ASKED)?(?P<rest>(?:[.!。！]|"
    r"(?:[,:，：]| [-—–]+|—) ?(?:(?:because|since|as|it|it's|they|they're|this|that|these|we|use|run|prefer) "
    r"|(?:why|reason|instead): |因为|它|请?改?用|请使用).*"
    r"|(?:[;；]| [-—–]+|—) ?(?! |(?:in|on|for|against|with|to|from|at|during|outside|only|or|and)\b).*"
    r"| because .*| ?[(（](?:it |it's |they |use |runs |generated|auto-generated|自动生成).*)?)",
}
_FORMS: dict[str, Meaning] = {
    r"NEVER(?:(?P<run>RUN)|USE)?(?P<commands>LIST)(?: (?:type|comments?|statements?|calls?|macros?))?"
    r"(?P<others>(?:, [\w ]+)*,? (?:and|or) [\w ]+)?"
    r"(?: (?:in|under) (?P<paths>LIST))?END": "forbidden",
    r"ALWAYS(?:(?P<run>RUN)|USE)(?P<wanted>LIST)FOR ?[,;，；(—–-]* ?(?:and )?"
    r"(?:not |instead of |rather than |而不是|而非|NEVER(?:RUN|USE)?) ?(?P<commands>LIST)\)?FOREND": "replaced",
    "NEVER(?:(?P<edit>EDIT)|READ)INSIDE(?P<paths>LIST)(?P<place>PLACE)END": "off-limits",
    r"(?P<paths>LIST)GENERATEDNEVER(?P<edit>EDIT)(?:it|them)?PLACE(?:HOW)?[)）]?END": "off-limits",
    "ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSING before (?P<when>WHEN(?: or WHEN)?)WHYEND": "before",
    "before (?P<when>WHEN(?: or WHEN)?)[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSINGWHYEND": "before",
    "ALWAYS(?P<run>RUN) ?before (?P<when>WHEN(?: or WHEN)?): (?P<commands>LIST)END": "before",
    "(?:每次)?(?P<when>提交|推送)(?:代码)?之?前，?ALWAYS(?P<run>RUN|通过：? ?)(?P<commands>LIST)END": "before",
    "ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSING (?:WORKED|CHANGEDINSIDE(?P<paths>LIST)PLACE)WHYEND": "after",
    "(?:WORKED|CHANGEDINSIDE(?P<paths>LIST)PLACE)[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSINGWHYEND": "after",
    "(?:每次)?EDIT(?:(?P<paths>LIST)PLACE|代码) ?之?后，?ALWAYS(?P<run>RUN)(?P<commands>LIST)END": "after",
    "CHANGEDINSIDE(?P<paths>LIST)PLACE[,:]? ALWAYS(?:update|更新) (?P<wanted>LIST)(?: too| as well)?END": "companion",
    "ALWAYSupdate (?P<wanted>LIST) (?:CHANGEDINSIDE(?P<paths>LIST)PLACE|(?:with|for) every change)END": "companion",
    "EDIT(?P<paths>LIST)PLACE ?(?:之?后|时)，?ALWAYS(?:同步|同时)?更新 ?(?P<wanted>LIST)END": "companion",
    "after (?P<when>WHEN)[,:]? ALWAYS(?:(?P<run>RUN)(?P<commands>LIST)|push)END": "sequel",
    "ALWAYS(?:(?P<run>RUN)(?P<commands>LIST)|push) after (?P<when>WHEN)END": "sequel",
    r"NEVER(?:commit(?:ting)?|hard-?cod(?:e|ing)|check in) SECRETS(?:,? (?:or |and )?SECRETS)*"
    r"(?: (?:in|to) (?:the )?\w+)?END": "secrets",
    "NEVER(?:提交|硬编码)(?:任何)?(?:密钥|密码|凭据|[、或和])+END": "secrets",
}
_PART = re.compile("|".join(sorted(_PARTS, key=len, reverse=True)))
_LABEL_WORDS = """
    a agents? always and basic boundaries checks? code commands? commits? constraints conventions core critical
    dependencies follow following format(ting)? gates? general git guidelines hard important key lint(ing)? management
    manager messages? must non-negotiable notes? package please project quality remember reminder rules? safety secrets
    security strict style testing tests the these this tooling warning workflow
"""
_LABELS = re.compile(
    rf"^[^\w`]*(?:(?:(?:{'|'.join(_LABEL_WORDS.split())}) ?)+[:：!] ?|(?:注意|重要|规则|约定)[:：] ?)*(?:please )?",
    re.IGNORECASE,
)
_MAIN = r"(?:the )?`?(?:origin/)?(main|master)`?(?: branch)?"
_IDIOMS = {
    rf"force[- ]push to {_MAIN}": r"`git push --force \2` or `git push --force-with-lease \2`",
    r"force[- ]push(?:es)?|强制推送": "`git push --force` or `git push --force-with-lease`",
    rf"(?:commit or )?push (?:directly )?to {_MAIN}": r"`git push \2`",
    r"(?:use|pass|commit with|(?:skip|bypass)(?: [\w-]+){0,3} with) `?--no-verify`?"
    r"|(?:skip|bypass) (?:the )?(?:git|pre-commit) hooks": "`git commit --no-verify` or `git push --no-verify`",
    r"amend(?: commits)?": "`git commit --amend`",
    r"commit or push(?: changes)?": "`git commit` or `git push`",
    r"commit(?: changes)?(?= unless| without)": "`git commit`",
    r"push(?: changes)?(?= unless| without)": "`git push`",
    r"(?:create|open) (?:a pr|a pull request|prs|pull requests)": "`gh pr create`",
}
_LANGUAGES = {"python": "*.py", "go": "*.go", "rust": "*.rs", "php": "*.php", "typescript": "*.{ts,tsx}"}
_LANGUAGE = re.compile(rf"\b(?:any )?({'|'.join(_LANGUAGES)}) (?:files?|code)\b", re.IGNORECASE)
_MUST_PASS = re.compile(
    r"(?:ensure|make sure)(?: that)? (?P<a>`.+`) (?:all )?pass(?:es)?(?: without errors)?"
    r"|(?P<b>`.+`) must (?:all )?pass",
    re.IGNORECASE,
)
_PROGRAMS = "|".join(sorted(KNOWN_PROGRAMS - {"black", "go", "just", "kill", "make"}))
_SPAN = re.compile(
    rf"`[^`]+`|(?<![\w./-])(?:{_PROGRAMS})(?: (?:install|publish|push|commit|reset|rebase|stash|clean))?"
    r"(?: --?[a-zA-Z][\w-]*)*(?![\w/-]|\.\w)"
    r"|(?<![\w./-])(?:[\w.-]+/)+(?![\w`])|\bCHANGELOG\.md\b",
    re.ASCII,
)


class ParsedSentence:
    """A sentence that fits a form."""

    def __init__(self, meaning: Meaning, found: re.Match[str], spans: list[str]) -> None:
        self.meaning, self.words, self._spans = meaning, found.string, spans
        self._parts = found.groupdict()

    def part(self, name: str) -> str:
        """The words that a named group of the form matched, or an empty text."""
        return self._parts.get(name) or ""

    def spans(self, part: str) -> list[str]:
        """The commands, paths or code that stand in that part."""
        return [self._spans[int(number)] for number in CODE.findall(self.part(part))]


def read(text: str) -> ParsedSentence | None:
    """Parse a sentence by the first form that fits all of it, if any does."""
    sentence, spans = _skeleton(text)
    for form, meaning in _FORMS.items():
        if found := _compiled(form).fullmatch(sentence):
            return ParsedSentence(meaning, found, spans)
    return None


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(_PART.sub(lambda part: _PARTS[part[0]], form).replace("ASKED", ASKED), re.IGNORECASE)


def _skeleton(text: str) -> tuple[str, list[str]]:
    """The sentence without its label, and with each code span, bare command or bare folder as its number."""
    text = _LABELS.sub("", text.replace("’", "'"), count=1)
    text = re.sub(f"^{ONLY_IF_ASKED}", r"never \1 unless asked", text, flags=re.IGNORECASE)
    text = re.sub(r"^(.+) (?:is|are) (?:forbidden|prohibited|banned|not allowed)\b", r"never \1", text)
    text = _MUST_PASS.sub(lambda found: f"run {found['a'] or found['b']}", text)
    text = _LANGUAGE.sub(lambda found: f"`{_LANGUAGES[found[1].lower()]}` files", text)
    for idiom, commands in _IDIOMS.items():
        text = re.sub(rf"^({_PARTS['NEVER']})(?:{idiom})", rf"\1run {commands}", text, flags=re.IGNORECASE)
    spans: list[str] = []

    def number(span: re.Match[str]) -> str:
        spans.append(span[0].strip("`"))
        return f"`{len(spans) - 1}`"

    return _SPAN.sub(number, text), spans
