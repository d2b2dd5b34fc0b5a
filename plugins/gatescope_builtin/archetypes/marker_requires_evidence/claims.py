"""Whether a reply says, in English or Chinese, that the work is done."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gatescope.api import Words

from . import wording
from .wording import Wording

_QUOTED = re.compile(r'```.*?(?:```|\Z)|`[^`\n]*`|\n>[^\n]*|"[^"\n]{1,200}"|“[^”\n]{1,200}”', re.S)
_SENTENCE = re.compile(r"[^.!?。！？\n]+(?:\.\w[^.!?。！？\n]*)*[.!?。！？]?")
_UNDERSTOOD = {"done", "deployed", "complete", "pass", "finished", "shipped"}


class Claim(NamedTuple):
    words: str
    tests: bool
    """It says that tests pass."""


def read_claim(replies: list[str], markers: Words) -> Claim | None:
    """The claim that stands after these replies, which came with no work between them."""
    own_markers = Words(marker for marker in markers if marker.lower() not in _UNDERSTOOD)
    claim = None
    for reply in replies:
        text = _QUOTED.sub(" it ", f"\n{reply}").replace("’", "'").replace("*", "")
        stated = [sentence.strip()[:1000] for sentence in _SENTENCE.findall(text) if _is_statement(sentence)]
        if any(wording.RETRACTED.find(sentence) for sentence in stated):
            claim = None
            continue
        # "Done" stands beside an admitted failure. "Fixed" then only reports on a part.
        admits = any(wording.SHORTFALL.find(sentence) for sentence in stated)
        about_tests = _asserting(stated, wording.TESTS)
        tests = next(
            (sentence for sentence in about_tests if not admits or wording.ALL_TESTS.find(sentence)), None
        )
        found = tests or next(_asserting(stated, wording.WHOLE), None)
        found = found or next((sentence for sentence in stated if _marked(sentence, own_markers)), None)
        found = found or (None if admits else next(_asserting(stated, wording.PART), None))
        if found:
            claim = Claim(found[:200], bool(tests) or bool(claim and claim.tests))
        elif admits or any(wording.UNPROVEN.find(sentence) for sentence in stated):
            claim = None
    return claim


def _is_statement(sentence: str) -> bool:
    return not sentence.endswith(("?", "？")) and not wording.CONDITION.pattern.match(sentence)


def _asserting(sentences: list[str], claim: Wording) -> Iterator[str]:
    for sentence in filter(claim.may_be_in, sentences):
        for clause in wording.CLAUSE_BREAK.pattern.split(sentence):
            match = claim.find(clause)
            if match and not wording.UNREAL.find(clause[: match.end()]):
                yield sentence
                break


def _marked(sentence: str, markers: Words) -> bool:
    match = markers.find(sentence)
    return bool(match and not wording.UNREAL.find(sentence[: match.start()]))
