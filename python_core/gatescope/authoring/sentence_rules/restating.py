"""Says a clause again in the grammar's words: with its heading, in parts, or with what "it" stands for."""

import re
from collections.abc import Iterator

from gatescope.authoring.instructions import Clause
from gatescope.authoring.sentence_rules.context import narrows

_FORBIDS_ITS_LIST = re.compile(
    r"\W*(never( do( this)?| run)?|do not|don['’]?ts?"
    r"|(forbidden|prohibited|banned)( commands| actions)?|禁止(事项)?)\W*",
    re.IGNORECASE,
)
_PART_END = re.compile(
    r"`[^`]*`|(; |: | [-—–] |—|,? and (?=never|do not|don't)|, (?=never|do not|don't|no `|avoid `))", re.I
)
_NEXT_ORDER = re.compile(
    r"`[^`]*`|\([^()]*\)|((?:;| [-—–]|,(?: and)?) (?:add|use|keep|pick|prefer|write|fix|include|update)\b)",
    re.I,
)
_MOST_PARTS = 6
_NO_EDIT = re.compile(
    r"(?:never|do not|don't|(?:should|must) not be) (?:manually |hand-)?(?:edit|modif)\w*"
    r"(?: (?:it|them|(?:this|these|those)(?: files?)?))?(?: (?:them )?(?:directly|manually|by hand))?(?=$"
    r"|[.,;)]| [-—–(])",
    re.IGNORECASE,
)
_GENERATED = re.compile(
    r"\W*(?:[\w-]+ ){0,4}(`[^`]+`(?:,? (?:and )?`[^`]+`)*)[^`]{0,60}generated\b"
    r"(?:[^`]{0,30} (?:by|from|via|with|using) `[^`]+`)*[^`]{0,60}",
    re.IGNORECASE,
)


def first_order(clause: Clause) -> Clause | None:
    """What comes before another order in the same sentence. The conditions of that one are its own.

    Not so after a prohibition, as in "do not run `a`, use `b` when iterating".
    """
    for end in _NEXT_ORDER.finditer(clause.text):
        if end[1] and not re.search(
            r"\b(not|never|no|avoid)\b|n't", clause.text[: end.start()], re.IGNORECASE
        ):
            return clause.model_copy(update={"text": clause.text[: end.start()]})
    return None


def restatements(clause: Clause) -> Iterator[str]:
    """The closest first."""
    heading = clause.above[-1] if clause.above and clause.text == clause.paragraph else ""
    if _FORBIDS_ITS_LIST.fullmatch(heading):
        yield f"never {clause.text}"
    elif re.match("before |after ", heading, re.IGNORECASE):
        yield f"{heading}: {clause.text}"
    yield clause.text
    yield from _later_parts(clause.text)
    yield from _with_antecedent(clause)


def _later_parts(text: str) -> Iterator[str]:
    """What follows a label or another order, as long as that does not limit it."""
    for end in [found for found in _PART_END.finditer(text) if found[1]][:_MOST_PARTS]:
        if narrows(text[: end.start()]):
            return
        yield text[end.end() :]


def _with_antecedent(clause: Clause) -> Iterator[str]:
    """Reads "do not edit them" after words that only say which files are generated."""
    order = _NO_EDIT.search(clause.text)
    if order and (subject := _GENERATED.fullmatch(clause.paragraph[:1000].partition(order[0])[0])):
        yield f"never edit {subject[1]} by hand"
