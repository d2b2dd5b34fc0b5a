"""The forms of a plain sentence. A sentence must fit one whole."""

import re
from functools import cache

from gatescope.authoring.sentence_rules.parsed import Meaning, ParsedSentence
from gatescope.authoring.sentence_rules.spans import KNOWN_PROGRAMS

_ASKING = (
    "the an? user user's i me being you you're are is it maintainer explicit explicitly specifically clearly directly "
    "prior first from to do so for one by in that moment"
)
_FILLER = rf"(?: (?:{'|'.join(_ASKING.split())})\b)"
ASKED = (
    rf",? ?(?:(?:unless|until|except when|without){_FILLER}* (?:(?:ask|request|instruct|tell)(?:s|ed|ing|ions?)?|told"
    rf"|permission|approval|confirmation|consent)\b{_FILLER}*|除非用户明确?要求)"
)
"""The one exception that a rule can express."""
ONLY_IF_ASKED = (
    rf"(?:only (?=\w)|(?=[\w ]+ only ))((?:commit|push)(?: (?:or|and) push)?)(?: changes)?(?: only)? "
    rf"(?:when|if){_FILLER}* "
    rf"(?:ask|request|instruct|told)\w*{_FILLER}*"
)

_PARTS = {
    "NEVER": r"(?:(?:you )?(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should|may) (?:not|never))"
    r"|forbidden|avoid|no(?= `| bare| hard-?coded| direct push| force)"
    r"|禁止|严禁|不要|不得|不准|不许|切勿|请勿|别)[:：]? ?",
    "ALWAYS": r"(?:(?:we |you )?(?:must |should |need to )?(?:always:? |only |also )?(?:(?:make|be) sure to )?"
    r"|请?(?:必须|务必|始终|只)?先?)",
    "RUN": r"(?:(?:re-?)?run(?:ning)?|(?:rebuild|regenerate)(?: \w+){0,3} (?:via|with)|execute|运行|执行)"
    r"(?: (?:the|these|the following|any of these|all|local)"
    r"(?: (?:commands?|checks|tests|linter|formatter)(?: with)?)?)?[:：]? ?",
    "USE": r"(?:us(?:e|ing)|do|add(?:ing)?(?: new)?|call(?:ing)?|leave|introduce|write|suppress \w+ with"
    r"|uses|使用|用)[:：]? ?",
    "EDIT": r"(?:(?:manually|directly) |hand-|手动|直接)?"
    r"(?:edit(?:ing)?|modify(?:ing)?|change|touch|write to|修改|编辑|改动)[:：]? ?",
    "READ": r"(?:read|open|读取|查看)[:：]? ?",
    "INSIDE": r"(?:(?:(?:any |the )?(?:(?:auto-?)?generated(?: \w+){1,2}|(?:translated )?(?:files?|code"
    r"|docs|pages))|anything) "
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
    "CHANGED": r"(?:after|when|whenever|if) (?:you )?(?:(?:\w+ or )?(?:edit|chang|modify|touch|updat)(?:e|ing)?"
    r"|(?:making )?(?:any |every )?(?:changes?|edits?) (?:to|in)) ",
    "WORKED": r"(?:after (?:making |you make |you finish )?(?:any |every |each |all )?(?:code )?(?:change|edit)s?"
    r"|after (?:editing|changing|modifying) (?:any |the )?code"
    r"|before (?:finishing|you finish|hand(?:ing |-)?off|completing)(?: (?:a|any|the|your) task| work)?)",
    "FOR": r"(?: (?:for|as|to) (?:the |all |our )?(?:python |js )?(?:package|dependenc|install"
    r"|manag)[\w ,]*(?:\. \(e\.g.*)?)?",
    "SECRETS": r"(?:real |any |other |sensitive )?(?:secrets|credentials|(?:api|private) (?:keys|tokens)|passwords)",
    "SUCHAS": r" ?(?:(?!in |on |for |with|against |from |to |during |at |after |before )(?:[\w-]+"
    r"|`\d+`(?= commands)) ){1,4}"
    r"(?:\((?:e\.g\.,? )?|like |such as )",
    "ETC": r"(?:,? etc\.?)?\)?",
    "AMONG": r"(?:(?:`\d+`|\.?\w+)(?: \w+)?(?:, or |, and |, | or | and |/)){0,6}",
    "WHERE": r"(?: (?:in|under) (?:(?P<paths>LIST)|(?P<tests>tests|test (?:code|files))"
    r"|(?P<product>(?:production|library|non-test)(?: code)?)|(?:the |new |typescript |python )?code"
    r"(?:base)?|typescript))?",
    "WHY": r"(?: (?:to (?:ensure|make sure|verify|check|catch|confirm|(?:re)?generate|rebuild|update|sync|keep|apply)"
    r"|so that|and commit) .*)?",
    "END": r"(?: directly| yourself| here| in this (?:repo|repository|project))?(?P<asked>ASKED)?(?P<rest>(?:[.!。！]|"
    r"(?:[,:，：]| [-—–]+|—) ?(?:(?:because|since|as|it|it's|they|they're|this|that|these|we|use|run|prefer) "
    r"|(?:why|reason|instead): |因为|它|请?改?用|请使用).*"
    r"|(?:[;；]| [-—–]+|—) ?(?! |(?:in|on|for|against|with|to|from|at|during|outside|only|or|and)\b).*"
    r"| because .*| ?[(（](?:it |it's |they |use |prefer |enforced |runs |generated|auto-generated|自动生成).*)?)",
}
_FORMS: dict[str, Meaning] = {
    r"NEVER(?:(?P<run>RUN)|USE)?(?:the |bare |raw )?(?P<commands>LIST)"
    r"(?: (?:types?|comments?|statements?|calls?|macros?|(?:double-)?casts?|assertions?|clauses?"
    r"|directives?|command|类型))?"
    r"(?P<others>(?:, [\w ]+)*,? (?:and|or) [\w ]+)?WHEREEND": "forbidden",
    r"(?:this (?:project|repo|repository) )?ALWAYS(?:(?P<run>RUN)|USE)?(?P<wanted>LIST)FOR ?[,;，；(—–-]* ?(?:and )?"
    r"(?:not |instead of |rather than |而不是|而非|NEVER(?:RUN|USE)?) ?(?:just |bare )?"
    r"(?P<commands>LIST)\)?FOREND": "replaced",
    r"(?:this (?:project|repo|repository) )?ALWAYSUSE(?P<wanted>`\d+`)(?: exclusively| only)?FOREND": "only",
    "NEVER(?:(?P<run>RUN)|use |start )SUCHAS(?P<commands>LIST)ETCEND": "forbidden",
    r"ALWAYSUSE[\w ]{1,30},? (?:not|never|instead of|rather than) (?P<commands>LIST)WHEREEND": "replaced",
    "NEVER(?P<edit>EDIT)(?P<place>(?:auto-?)?generated (?:files|code) )(?:\\(|like |such as )"
    "(?P<paths>LIST)ETCPLACEEND": "off-limits",
    "NEVER(?:(?P<edit>EDIT)|READ)INSIDE(?P<paths>LIST)(?P<place>PLACE)END": "off-limits",
    r"(?P<paths>LIST)GENERATEDNEVER(?P<edit>EDIT)(?:it|them)?PLACE(?:HOW)?[)）]?END": "off-limits",
    "ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSING before (?P<when>WHEN(?: or WHEN)?)WHYEND": "before",
    "before (?P<when>WHEN(?: or WHEN)?)[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSINGWHYEND": "before",
    "ALWAYS(?P<run>RUN) ?before (?P<when>WHEN(?: or WHEN)?): (?P<commands>LIST)END": "before",
    "NEVER(?P<when>commit|push) without (?P<run>running) (?P<commands>LIST)(?: first)?END": "before",
    "(?:每次)?(?P<when>提交|推送)(?:代码)?之?前，?ALWAYS(?P<run>RUN|通过：? ?)(?P<commands>LIST)END": "before",
    "ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSING (?:WORKED|CHANGEDINSIDE(?P<paths>LIST)PLACE)WHYEND": "after",
    "(?:WORKED|CHANGEDINSIDE(?P<paths>LIST)PLACE)[,:]? ALWAYS(?P<run>RUN)(?P<commands>LIST)PASSINGWHYEND": "after",
    "(?:[\\w-]+ )?changes (?:to|in|under) (?P<paths>LIST)(?:: RUN|,? require running )"
    "(?P<commands>LIST)WHYEND": "after",
    "(?:每次)?EDIT(?:(?P<paths>LIST)PLACE|代码) ?之?后，?ALWAYS(?P<run>RUN)(?P<commands>LIST)END": "after",
    "CHANGEDINSIDE(?P<paths>LIST)PLACE[,:]? ALWAYS(?:update|更新) (?P<wanted>LIST)(?: too| as well)?END": "companion",
    "ALWAYSupdate (?P<wanted>LIST) (?:CHANGEDINSIDE(?P<paths>LIST)PLACE|(?:with|for) every change)END": "companion",
    "EDIT(?P<paths>LIST)PLACE ?(?:之?后|时)，?ALWAYS(?:同步|同时)?更新 ?(?P<wanted>LIST)END": "companion",
    "after (?P<when>WHEN)[,:]? ALWAYS(?:(?P<run>RUN)(?P<commands>LIST)|push)END": "sequel",
    "ALWAYS(?:(?P<run>RUN)(?P<commands>LIST)|push) after (?P<when>WHEN)END": "sequel",
    r"NEVER(?:\w+ or )?(?:commit(?:ting)?|hard-?cod(?:e|ed|ing)|check in)(?: or \w+)? AMONGSECRETS"
    r"(?:(?:,|,? or|,? and) (?:`\d+`|\.?\w+)(?: \w+){0,2}){0,6}"
    r"(?: (?:in|to|into) (?:the )?(?:source |version )?(?:code|codebase|control|git|repo|repository"
    r"|files))?END": "secrets",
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
_ACTS = {
    rf"force[- ]push to {_MAIN}": r"`git push --force \2` or `git push --force-with-lease \2`",
    r"force[- ]push(?:es|ing)?|强制推送": "`git push --force` or `git push --force-with-lease`",
    rf"(?:commit or )?(?:directly |direct )?push(?:es)? (?:changes |commits )?(?:directly )?to {_MAIN}"
    rf"(?: directly)?": r"`git push \2`",
    r"(?:use|pass|commit with|(?:skip|bypass)(?: [\w-]+){0,3} with) `?--no-verify`?(?: (?:flag|to (?:skip"
    r"|bypass)[\w -]+))?"
    r"|(?:skip|bypass) (?:the )?(?:git |pre-commit |commit )?hooks(?: \(`--no-verify`\))?": (
        "`git commit --no-verify` or `git push --no-verify`"
    ),
    r"amend(?:ing)?(?: commits)?": "`git commit --amend`",
    r"(?:commit(?:ting)?|(?:create|make) (?:git )?commits)(?: changes| code)?(?=,| or |/| unless"
    r"| without (?!running))": "`git commit`",
    r"push(?:ing)?(?: changes| code| branches| to (?:the )?remote)?(?=,| or | unless| without (?!running))": (
        "`git push`"
    ),
    r"stage(?: changes| files)?(?=,| or | unless)": "`git add`",
    r"(rebase|stash)(?=,| or | unless)": r"`git \2`",
    r"(?:create|open) (?:a pr|a pull request|prs|pull requests)": "`gh pr create`",
    r"merge (?:a pr|a pull request|prs|pull requests)": "`gh pr merge`",
}
"""What is forbidden by its name, and not by its command."""
_LISTED = rf"^({_PARTS['NEVER']}(?:`[^`]+`(?:,? or |, |/))*)"
_MOST_ACTS = 3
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


def read(text: str) -> ParsedSentence | None:
    """Parse a sentence by the first form that fits all of it, if any does."""
    sentence, spans = _skeleton(text)
    for form, meaning in _FORMS.items():
        if found := _compiled(form).fullmatch(sentence):
            return ParsedSentence(meaning, found, spans)
    return None


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(_expanded(form).replace("ASKED", ASKED), re.IGNORECASE)


def _expanded(form: str) -> str:
    return _PART.sub(lambda part: _expanded(_PARTS[part[0]]), form)


def _skeleton(text: str) -> tuple[str, list[str]]:
    """The sentence without its label, and with each code span, bare command or bare folder as its number."""
    text = _LABELS.sub("", text.replace("’", "'"), count=1)
    text = re.sub(f"^{ONLY_IF_ASKED}", r"never \1 unless asked", text, flags=re.IGNORECASE)
    text = re.sub(r"^(.+) (?:is|are) (?:forbidden|prohibited|banned|not allowed)\b", r"never \1", text)
    text = _MUST_PASS.sub(lambda found: f"run {found['a'] or found['b']}", text)
    text = _LANGUAGE.sub(lambda found: f"`{_LANGUAGES[found[1].lower()]}` files", text)
    text = re.sub(
        r"^(?:always )?ask (?:first:|(?:the user |me )?before) (.+?)\.?$",
        r"never \1 unless asked",
        text,
        flags=re.I,
    )
    for act, commands in [*_ACTS.items()] * _MOST_ACTS:
        text = re.sub(f"{_LISTED}(?:{act})", rf"\1{commands}", text, flags=re.IGNORECASE)
    spans: list[str] = []

    def number(span: re.Match[str]) -> str:
        spans.append(span[0].strip("`"))
        return f"`{len(spans) - 1}`"

    return _SPAN.sub(number, text), spans
