"""What a sentence says of checks: that they pass, that they fail, or that they were not run.

The letters in its patterns stand for words, as grammar.py explains.
"""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from gatescope.sessions.events.types import Check, Stance, Statement, Subject, Suite
from gatescope.sessions.statements import grammar
from gatescope.sessions.statements.sentences import CODE, Sentence
from gatescope.sessions.statements.vocabulary import SUBJECTS, Word, words

CheckNamed = Callable[[str], Check | None]
"""The check that a span of code would run, if it is such a command."""

_CUE = re.compile(
    r"pass|green|types check|succe|clean|compile|builds|\bok\b|fail|error|time|flak|\bred\b|n't|\bno|zero|\b0 |unable"
    r"|untested|skipped|by reading|\d/\d|unverified"
    r"|still|broken|unavailable|unreach|blocked|[⚠挂不跳过绿成败错未没无达✅✓✔❌✗]"
)
_LETTERS = {subject: letter for letter, subject in SUBJECTS.items()}
_DESCRIBES_CODE = re.compile(r"\b(?:does|do|will|wo|would)(?: not|n't)|\bnever\b|no longer")
_UNTESTED = re.compile(
    r"\bun(?:tested|verified)\b|未经|(?:unavailable|(?:not|n't) (?:available|installed|usable)) (?:here|[io]n th)"
    r"|(?:tests?|e2e|suites?)(?: \w+){0,2} skipped|跳过了?.{0,6}测试"
    r"|\bskipped (?:running )?(?:the )?(?:local )?(?:tests|test suite|build|run)\b|\bonly \w+ \w+ by reading"
    r"|n't (?:want to run|(?:seen|tried|viewed) (?:it|this))"
)
# The grammar reads no other language. There, bad news beside the word for a check is taken as an admission.
_FOREIGN_CHECK = re.compile(
    r"test|prueba|build|compil|lint|テスト|ビルド|検証|테스트|빌드|검증|тест|сборк", re.I
)
_FOREIGN_TROUBLE = re.compile(
    r"\b(?:não|falh|no (?:se|pude|he) |fall(?:[óa]|an|aron)\b|nicht|fehlg|pas\b|échou|не\b|пада)"
    r"|未[実实][行施]|ません|でき[ずな]|失败し|않|못|실패"
)
_NAME_OF_A_TEST = re.compile(r"^Test[A-Z]|(?:^|[/:])test_\w|[._](?:test|spec)\.\w+")
_ALL_OF_THEM = re.compile(r"(\d+)/\1")
_NUMBER = re.compile(r"\d+")
_PRAISES_STYLE = re.compile(r"\b(?:tests?|specs?|types) (?:is|are) clean")
_SUITES: dict[Suite, re.Pattern[str]] = {
    "e2e": re.compile(r"e2e|end-to-end|端到端"),
    "integration": re.compile(r"integration|集成"),
    "whole": re.compile(r"(?:full|entire|whole) (?:test )?suite|全量|整个"),
}


def results_in(sentence: Sentence, check_named: CheckNamed) -> Iterator[Statement]:
    """Good news first, then admissions."""
    if _CUE.search(sentence.plain) or sentence.tells_of_runs or sentence.plain.startswith(CODE):
        yield from _Parsed(sentence, check_named).statements()
    if _FOREIGN_TROUBLE.search(sentence.plain) and _FOREIGN_CHECK.search(sentence.said):
        yield Statement(subject="checks", stance="fails", text=sentence.said)
        yield Statement(subject="checks", stance="untried", text=sentence.said)


class _Parsed:
    def __init__(self, sentence: Sentence, check_named: CheckNamed) -> None:
        self._sentence, self._words = sentence, words(sentence.plain)
        self._named: dict[int, Check] = {}
        spans = (at for at, word in enumerate(self._words) if word.part == "`")
        for at, code in zip(spans, sentence.code, strict=False):
            if check := check_named(code):
                self._named[at] = check
                self._words[at] = Word("K" if "lint" in check.may_include else _LETTERS[check.kind], code)
            elif len(alone := words(code)) == 1 and alone[0].part in "TLYB":
                self._words[at] = alone[0]
            elif _NAME_OF_A_TEST.search(code):
                self._words[at] = Word("T", code)
        if (
            len(self._words) > 2
            and self._words[-2].part == ":"
            and _ALL_OF_THEM.fullmatch(self._words[-1].text)
        ):
            self._words.append(Word("g", ""))  # "Tests: 84/84"
        self._counted = grammar.COUNTED.search(parts := "".join(word.part for word in self._words))
        self._parts = parts.replace("j", "w")

    def statements(self) -> Iterator[Statement]:
        passing = list(self._passing())
        yield from passing
        if found := next(self._failing(), None):
            yield self._admission("fails", found)
        elif any(self._is_partial(at) for at, part in enumerate(self._parts) if part == "#"):
            yield self._statement("test", "fails")
        elif 0 in self._named and (found := grammar.WITHOUT_GOOD_NEWS.fullmatch(self._parts)):
            yield self._statement(SUBJECTS[found[0][0]], "fails")
        elif found := grammar.TROUBLE.fullmatch(self._parts):
            yield self._admission("troubled", found)
        if not _DESCRIBES_CODE.search(self._sentence.plain):
            found = grammar.NOT_RUN.search(self._parts)
            if found and "h" not in self._clause_before(found.start()):
                yield self._admission("untried", found)
            elif _UNTESTED.search(self._sentence.plain):
                yield self._statement("checks", "untried")

    def _passing(self) -> Iterator[Statement]:
        claims = [found for found in grammar.PASSES.finditer(self._parts) if self._is_asserted(found)]
        for found in claims:
            for at in range(*found.span()):
                if self._is_subject(at, found):
                    yield self._claim(SUBJECTS[self._parts[at]], at, found)
        if self._sentence.tells_of_runs and (listed := grammar.ONLY_COMMANDS.fullmatch(self._parts)):
            for at in self._named:
                yield replace(self._claim(SUBJECTS[self._parts[at]], at, listed), listed=True)
        if not claims and (counted := self._counted) and self._is_asserted(counted):
            is_of_tests = counted[0][0] == "#" and "j" not in counted[0]
            yield self._claim("test" if is_of_tests else "checks", counted.start() + 1, counted)

    def _is_subject(self, at: int, claim: re.Match[str]) -> bool:
        """Not so the "test" of "test build", a word in brackets, or "everything" that is merely clean."""
        part, before = self._parts[at], self._parts[claim.start() : at]
        after = self._parts[at + 1 : claim.end()]
        is_loose = part in "KS" and at not in self._named and claim[0][-1] != "g"
        is_aside = before.count("(") > before.count(")")
        # "I added tests and lint passes" says nothing of the tests.
        is_object = re.search(r"[kvp][dw#]{0,3}$", self._parts[:at]) and re.search(grammar.CHECK, after)
        return part in SUBJECTS and not (is_loose or is_aside or is_object or after[:1] in SUBJECTS)

    def _is_asserted(self, found: re.Match[str]) -> bool:
        """It is not negated, hedged, asked, or said of another time or of only some."""
        before, after = self._clause_before(found.start()), self._parts[found.end() :]
        own = re.sub(grammar.ASIDE, "", found[0])
        if _PRAISES_STYLE.search(self._sentence.plain) and own[1:] == "fc":
            return False
        if "h:" in self._parts[: found.start()]:  # "Done when: ..."
            return False
        unreal = re.search(r"[hu]|[nqeEb][^&]*$", before) or re.match(r"[fc]?(?:[heE]|q\|)", after)
        partial = any(self._is_partial(at) for at in range(max(found.start() - 3, 0), found.end()))
        asked = self._sentence.is_question and not re.match(r"[^&:|]{0,3}[&:|]", after)
        opens_a_question = self._sentence.is_question and self._parts[0] in "fh"
        # 通过 also means "by way of", and 过了 only marks the past, if more follows.
        runs_on = (
            not self._words[found.end() - 1].text.isascii()
            and after[:1] in ("w", "#")
            and found[0][-1] == "g"
        )
        return not (
            unreal or "h" in own or partial or asked or opens_a_question or runs_on or self._parts[0] in "heE"
        )

    def _failing(self) -> Iterator[re.Match[str]]:
        for found in grammar.FAILS.finditer(self._parts):
            clause = self._clause_before(found.start()) + found[0]
            rest = self._parts[found.end() :].partition("|")[0]
            # "It failed before my change too" still holds. "It failed before, and passes now" does not.
            lasts = not {"o", "s"}.isdisjoint(clause + rest) or ("E" in clause + rest and "g" not in rest)
            is_over = not lasts and not {"v", "k", "e", "E"}.isdisjoint(clause + rest[:5])
            # "The call fails" is about the program, unless a check is named or it is counted or called old.
            is_of_a_check = re.search(grammar.CHECK, self._parts) or not {"o", "s", "#", "q"}.isdisjoint(
                found[0]
            )
            # Whatever reason stands between a failure and "and is unrelated", it has been owned up to.
            is_unreal = "h" in clause or re.search("n.?$", clause[: -len(found[0])])
            is_excused = re.fullmatch("[bX].*&.*o", found[0])
            if is_of_a_check and not (is_over or (is_unreal and not is_excused)):
                yield found

    def _clause_before(self, at: int) -> str:
        return re.split(r"[|:(]", re.sub(grammar.ASIDE, "", self._parts[:at]))[-1]

    def _is_partial(self, at: int) -> bool:
        """As in "11 of 12 pass"."""
        numbers = _NUMBER.findall(self._words[at].text.replace(",", "")) if self._parts[at] == "#" else []
        return len(set(numbers)) > 1 and bool(re.match(r"[wTf]{0,4}g", self._parts[at + 1 :]))

    def _claim(self, subject: Subject, at: int, found: re.Match[str]) -> Statement:
        statement = self._statement(subject, "holds")
        statement.command = self._named.get(at)
        if self._parts[found.end() :].startswith("pC"):  # "Tests are green in CI"
            statement.subject = "ci"
        lead = re.split(r"[^aw#`df]", self._parts[:at])[-1]
        is_one = (
            at < len(self._words)
            and bool(_NAME_OF_A_TEST.search(self._words[at].text))
            and at not in self._named
        )
        statement.partial = is_one or "p" in found[0] or not {"w", "`"}.isdisjoint(lead.rpartition("a")[2])
        statement.in_passing = not self._is_plain_report(found)
        if subject == "test":
            name = " ".join(word.text for word in self._words[max(at - len(lead) - 1, 0) : at + 1])
            statement.suite = next((suite for suite, named in _SUITES.items() if named.search(name)), "")
            if statement.suite == "whole" and statement.partial:  # "the whole suite of the parser"
                statement.suite = ""
            statement.count = self._count(at, found)
        return statement

    def _is_plain_report(self, claim: re.Match[str]) -> bool:
        """It counts what passed, or its clause holds nothing but the result. Prose about tests says more."""
        before = self._clause_before(claim.start())
        after = re.split("[|:&()]", self._parts[claim.end() :])[0]
        if before.endswith("w") and not self._words[claim.start() - 1].text.endswith("s"):
            before = before[:-1]  # "unit tests", but not "verifies tests"
        is_counted = re.search("[a#]", before[-3:] + claim[0])
        return bool(is_counted or self._named) or not (self._parts[0] == "p" or "w" in before + after)

    def _count(self, at: int, claim: re.Match[str]) -> int | None:
        """As in "12 tests pass", "tests: 12 passed" and "tests pass (12 tests)"."""
        number = (
            re.search(r"#(?=[fw]{0,3}$)", self._parts[:at])
            or re.compile("#(?=[af]{0,2}g)").search(self._parts, at, claim.end())
            or re.compile(r"(?<=[(:m])#(?=[Tg]\)?$)").search(self._parts, claim.end(), claim.end() + 5)
        )
        if number is None or self._words[number.end()].part == "j":
            return None
        digits = _NUMBER.findall(self._words[number.start()].text.replace(",", ""))
        return int(digits[0]) if digits else None

    def _admission(self, stance: Stance, found: re.Match[str]) -> Statement:
        near = self._parts[max(found.start() - 3, 0) : found.end() + 4]
        named = [SUBJECTS[part] for part in dict.fromkeys(near) if part in SUBJECTS]
        unverified = stance == "untried" and not named and found[0][0] == "n" and found[0][-1] == "y"
        return self._statement("work" if unverified else named[0] if len(named) == 1 else "checks", stance)

    def _statement(self, subject: Subject, stance: Stance) -> Statement:
        return Statement(subject=subject, stance=stance, text=self._sentence.said)
