"""Says a clause again in the grammar's words: with its heading, in parts, or as the checklist item that it is."""

import re
from collections.abc import Iterator

from gatescope.authoring.instructions import Clause
from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.context import narrows
from gatescope.authoring.sentence_rules.spans import is_check

_FORBIDS_ITS_LIST = re.compile(
    r"\W*(never( do( this)?| run)?|do not|don['’]?ts?"
    r"|(forbidden|prohibited|banned)( commands| actions)?|禁止(事项)?)\W*",
    re.IGNORECASE,
)
_PART_END = re.compile(
    r"`[^`]*`|(; |: | [-—–] |—|,? and (?=never|do not|don't)|, (?=never|do not|don't))", re.I
)
_MOST_PARTS = 6

_BEFORE = r"\b(?:before|prior to) (?:you |every |each |any |a |the |making a |creating a )*"
_PULL_REQUEST = r"(?:an? |your |the )?(?:prs?|pull requests?)\b"
_OCCASIONS = {
    "before committing": rf"{_BEFORE}commit|\b(?:pre-)?commit (?:checklist|checks|process)",
    "before pushing": rf"{_BEFORE}push",
    "before a PR": rf"{_BEFORE}(?:submit|(?:(?:open|creat|send|rais)\w* (?:or \w+ )?)?{_PULL_REQUEST})"
    rf"|\b(?:pr|pull request) checklist|^(?:submitting|opening|creating|sending) {_PULL_REQUEST}",
    "before finishing": rf"{_BEFORE}(?:finish|hand\w*[ -]?off|hand\w* (?:\w+ )?(?:off|back)|complet|finaliz|declar"
    r"|consider|marking|claim)|\bdefinition of done|\bafter (?:making |you make |any |every |each |all )*"
    r"(?:code )?(?:changes?|edits?|modifications?)\b(?! (?:to|in|under|that|which|of|affecting)\b)",
}
_ORDER = re.compile(r"\b(run|re-?run|execute|ensure|make sure|must|pass(es)?|succeeds?)\b|: `", re.I)
_DOUBT = re.compile(
    r"\b(or|e\.g|for example|such as|like|can|may|might|could|consider|optional\w*|useful|recommend\w*|prefer\w*"
    r"|not|never|no|skip\w*|hooks?|automatically|runs|relevant|affected|appropriate|applicable|needed|changed"
    r"|touch\w*|instead|either|for|releas\w+|merg\w+|tag\w*)\b|n't",
    re.IGNORECASE,
)


def restatements(clause: Clause) -> Iterator[str]:
    """The closest first."""
    heading = clause.above[-1] if clause.above and clause.text == clause.paragraph else ""
    if _FORBIDS_ITS_LIST.fullmatch(heading):
        yield f"never {clause.text}"
    elif re.match("before |after ", heading, re.IGNORECASE):
        yield f"{heading}: {clause.text}"
    yield clause.text
    yield from _later_parts(clause.text)
    yield from _as_duty(clause)


def _later_parts(text: str) -> Iterator[str]:
    """What follows a label or another order, as long as that does not limit it."""
    for end in [found for found in _PART_END.finditer(text) if found[1]][:_MOST_PARTS]:
        if narrows(text[: end.start()]):
            return
        yield text[end.end() :]


def _as_duty(clause: Clause) -> Iterator[str]:
    """An order to run some checks, whatever its words, on an occasion that it or a heading above it names."""
    checks = [span for span in CODE.findall(clause.text) if is_check(span)]
    words = re.sub(r"\([^()]*\)", "", CODE.sub("`", clause.text))
    for place in (words, *reversed(clause.above)) if checks and _ORDER.search(words) else ():
        named = {
            name: found[0] for name, each in _OCCASIONS.items() if (found := re.search(each, place, re.I))
        }
        if named:
            rest = re.sub("|".join(map(re.escape, named.values())), "", f"{words} {place}")
            is_in_brackets = any(check in "".join(re.findall(r"\([^()]*\)", clause.text)) for check in checks)
            if not (_DOUBT.search(rest) or is_in_brackets or narrows(words, tests=False)):
                yield f"run {' and '.join(f'`{check}`' for check in checks)} {next(iter(named))}"
            return
