"""Orders to run checks, whatever their words: in a sentence, a checklist, a table or a block of commands."""

import re
from dataclasses import dataclass

from gatescope.authoring.instructions import Clause
from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.context import ClauseContext, narrows
from gatescope.authoring.sentence_rules.spans import is_check, steps_of

_BEFORE = r"\b(?:before|prior to) (?:you |every |each |any |a |the |making a |creating a )*"
_PULL_REQUEST = r"(?:an? |your |the |any )?(?:prs?|pull requests?)\b"
_OCCASIONS = {
    "git commit": rf"{_BEFORE}commit|\b(?:pre-)?commit (?:checklist|checks|process)|提交(?:代码)?之?前",
    "git push": rf"{_BEFORE}(?:pr )?push|推送之?前",
    "gh pr create": rf"{_BEFORE}(?:submit\w*\b(?! (?:to|an? (?:\w+ )?(?:issue|bug|report)))|(?:(?:open"
    rf"|creat|send|rais)\w* (?:or \w+ )?)?{_PULL_REQUEST})"
    r"|\b(?:pr|pull request) checklist|\bwhen (?:open|creat|submitt)ing an? (?:pr|pull request)\b",
    "": rf"{_BEFORE}(?:finish|hand\w*[ -]?off|hand\w* (?:\w+ )?(?:off|back)|complet|final"
    r"|(?:declar|consider|mark|claim|report)\w* [\w ]{0,25}?(?:done|complete|finished|ready))"
    r"|\bdefinition of done|\b(?:when|once) (?:you(?:'re| are) )?(?:done|finished)\b(?! \w+ing)"
    r"|\bafter (?:making |you make |any |every |each |all |your )*(?:code )?"
    r"(?:changes?|edits?|modifications?|editing(?: code)?(?! \S))\b(?! (?:to|in|under|that|which|of|affecting)\b)",
}
"""By the command that the checks precede. Without one, they are due at the end of the work."""
_ABOUT_PULL_REQUESTS = re.compile(rf"\b{_PULL_REQUEST}|\bsubmitting\b", re.IGNORECASE)
_ORDER = re.compile(
    r"\b(run|re-?run|execute|ensure|make sure|must|pass(es)?|succeeds?)\b|(^|: )`|运行|执行", re.I
)
_STEP = re.compile(r"(^|: |and )(run|ensure|make sure)\b|\bpass", re.IGNORECASE)
_MUST_PASS = re.compile(
    r"\b(?:(?:ensure|make sure)(?: that| all| the| your| existing)* (?:`|tests|test suite|lint|code)[\w`, ]{0,30}?"
    r"|must (?:all )?)(?:pass(?:es)?|succeeds?|be clean|without errors)\b(?! `| the\b| a\b)",
    re.IGNORECASE,
)
_SETTING_UP = re.compile(r"set ?up|install|getting started|prerequisite|troubleshoot", re.IGNORECASE)
_DOUBT = re.compile(
    r"\b(or|e\.g|for example|such as|like|can|may|might|could|consider|optional\w*|useful|recommend\w*|prefer\w*"
    r"|not|never|no|skip\w*|hooks?|automatically|runs|relevant|affected|appropriate|applicable|needed|changed"
    r"|touch\w*|instead|either|for|releas\w+|merg\w+|tag\w*|only|ci|will|unless|after)\b|n't|[或可不]",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\((?![^()]*(?:`|before|after|optional|if |when |only))[^()]*\)|\bto (?:check|verify|catch|fix"
    r"|format|lint)\b[\w ]*?(?= before|\W*$)"
    r"|\bno (?:\w+ )?(?:errors|warnings)(?: or \w+)?|(?<=committing) or (?:push|open|submit)\w*"
    r"|^[^`]*\b(?:add|write|update)\b[^`]*?,? and (?=ensure|make sure|run)",
    re.IGNORECASE,
)
"""Words whose "or", "no" or "for" casts no doubt on the order."""
_KINDS = {
    "test": r"tests|test suite",
    "lint": r"lint(?:er|ers|ing|s)?",
    "typecheck": r"type[ -]?check(?:s|ing)?",
}
_KIND = "|".join(_KINDS.values())
_UNNAMED = re.compile(
    rf"(?:^|\b(?:run|ensure|sure|that) )(?:(?:all|the|existing|full) )*(?:{_KIND})"
    rf"(?:,? (?:and )?(?:{_KIND}))*(?= (?:must |should |still |all )*(?:pass|before|after|locally))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Duty:
    """Checks that must pass before some occasion."""

    before: str
    """A command, or nothing for the end of the work."""
    required: list[list[str]]
    """One command of each list must succeed."""


def duty(clause: Clause, context: ClauseContext) -> Duty | None:
    """The checks that a clause orders, and by when. None if its words leave any doubt."""
    text = _ASIDE.sub("", clause.text)
    words = CODE.sub("`", text)
    if not _ORDER.search(words) or not (found := _occasion(words, clause, context)):
        return None
    before, rest = found
    if _DOUBT.search(rest) or narrows(words.replace("`", ""), tests=False):
        return None
    required = _named(text) if "`" in text else _unnamed(words, context)
    return Duty(before, required) if required else None


def _occasion(words: str, clause: Clause, context: ClauseContext) -> tuple[str, str] | None:
    """As the sentence or the nearest text above it says, and all their other words.

    What must pass, with no word on when, is due by the pull request at the latest.
    """
    for place in (words, *reversed(clause.above)):
        named = {
            name: found[0] for name, each in _OCCASIONS.items() if (found := re.search(each, place, re.I))
        }
        if named:
            return next(iter(named)), re.sub("|".join(map(re.escape, named.values())), "", f"{words} {place}")
    is_about_submitting = any(map(_ABOUT_PULL_REQUESTS.search, clause.above[-2:]))
    is_a_step = (is_about_submitting or context.leads_to_submitting(clause)) and _STEP.search(words)
    is_timeless = not re.search(r"\b(before|after)\b", words, re.IGNORECASE)
    is_for_newcomers = any(map(_SETTING_UP.search, (words, *clause.above[-1:])))
    if (is_a_step or _MUST_PASS.search(words)) and is_timeless and not is_for_newcomers:
        return "gh pr create", words
    return None


def _named(text: str) -> list[list[str]]:
    """A command among other words in brackets is an aside."""
    bracketed = "".join(re.findall(r"\([^()]*\)", re.sub(r"\((`[^`]+`)\)", r"\1", text)))
    checks = [span for span in CODE.findall(text) if is_check(span)]
    return [] if any(check in bracketed for check in checks) else [[step] for step in steps_of(checks)]


def _unnamed(words: str, context: ClauseContext) -> list[list[str]]:
    """An order such as "tests must pass" is met by any command that the instructions give for them."""
    said = " ".join(_UNNAMED.findall(words))
    required = [context.commands_for(kind) for kind, name in _KINDS.items() if re.search(name, said, re.I)]
    return required if all(required) else []
