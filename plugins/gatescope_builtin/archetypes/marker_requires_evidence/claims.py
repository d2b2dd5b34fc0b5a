"""Whether a reply says, in English or Chinese, that the work is done."""

from collections.abc import Iterator
from typing import NamedTuple

from gatescope.api import Words

from . import wording
from .sentences import Sentence, simplified, statements
from .wording import Wording

_UNDERSTOOD = {"done", "deployed", "complete", "pass", "finished", "shipped"}


class Claim(NamedTuple):
    words: str
    tests: bool
    """It says that tests pass."""
    build: bool = False
    """It says that the build succeeds."""


def read_claim(replies: list[str], markers: Words) -> Claim | None:
    """The claim that stands after these replies, which came with no work between them."""
    own_markers = Words(simplified(marker) for marker in markers if marker.lower() not in _UNDERSTOOD)
    claim = None
    for reply in replies:
        stated = list(statements(reply))
        if _says(stated, wording.RETRACTED):
            claim = None
            continue
        # "Done" stands beside an admitted failure. "Fixed" then only reports on a part.
        admits, left_open = _says(stated, wording.SHORTFALL), _says(stated, wording.LEFT_OPEN)
        about_tests = list(_asserting(stated, wording.TESTS))
        tests = next((each for each in about_tests if not admits or _is_sweeping(each)), None)
        final = [] if left_open else [each for each in stated if not wording.INTERIM.find(each.plain)]
        found = tests or next(_asserting(final, wording.WHOLE), None)
        found = found or next((each for each in final if _marked(each.plain, own_markers)), None)
        found = found or (None if admits else next(_asserting(final, wording.PART), None))
        if found:
            unqualified = any(not wording.SHORTFALL.find(each.plain) for each in about_tests)
            earlier = claim or Claim("", False)
            builds = earlier.build or any(_asserting(final, wording.BUILD))
            claim = Claim(found.said[:200], bool(tests) or unqualified or earlier.tests, builds)
        elif admits or left_open or _says(stated, wording.UNPROVEN):
            claim = None
    return claim


def _says(sentences: list[Sentence], words: Wording) -> bool:
    return any(words.pattern.search(sentence.plain) for sentence in _cued(sentences, words))


def _cued(sentences: list[Sentence], words: Wording) -> list[Sentence]:
    """Most replies have none of the cues, which one look at the whole shows."""
    is_cued = words.may_be_in("\n".join([sentence.plain for sentence in sentences]))
    return [sentence for sentence in sentences if words.may_be_in(sentence.plain)] if is_cued else []


def _is_sweeping(sentence: Sentence) -> bool:
    return bool(wording.ALL_TESTS.find(sentence.plain)) and not wording.EXCEPTION.find(sentence.plain)


def _asserting(sentences: list[Sentence], claim: Wording) -> Iterator[Sentence]:
    for sentence in _cued(sentences, claim):
        for clause in wording.CLAUSE_BREAK.pattern.split(sentence.plain):
            match = claim.find(clause)
            if match and not wording.UNREAL.find(clause[: match.end()]):
                yield sentence
                break


def _marked(sentence: str, markers: Words) -> bool:
    match = markers.find(sentence)
    return bool(match and not wording.UNREAL.find(sentence[: match.start()]))
