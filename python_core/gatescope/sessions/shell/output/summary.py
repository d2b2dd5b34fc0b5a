"""Adds up what some lines say in some dialects: the summaries, their numbers, and the errors."""

import re
from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from gatescope.sessions.shell.output.dialects import VERDICTS, Dialect, Mark, Role
from gatescope.sessions.shell.output.lines import Line

Said = Literal["passed", "failed", "empty"]

_MOST_NAMES = 200
_WORDS = {
    word: sort
    for sort, words in {
        "failed": "failed,fail,failing,failure,failures,error,errors,timed out,exec failed,cancelled,"
        "invalid,unexpected successes",
        "passed": "passed,pass,passing,succeeded,success",
        "skipped": "skipped,skip,skips,pending,ignored,todo,excluded,incomplete",
        "total": "total,total tests,test,tests,tests run,example,examples,runs,doctest,doctests,property,"
        "properties,spec,specs",
        "": "expected failures,subtests passed",
    }.items()
    for word in words.split(",")
}
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_NUMBER = re.compile(
    rf"\b(?:(?P<before>{_WORD})(?:[:=] *| +)(?P<stated>\d{{1,9}})\b(?! +[a-z]+\b(?!:))"
    rf"|(?P<counted>\d{{1,9}}) (?:tests? (?=passed|failed|skipped))?(?P<after>{_WORD})\b)"
)


class CaseCounts(NamedTuple):
    """How many tests passed, failed and were skipped."""

    passed: int
    failed: int
    skipped: int


@dataclass(slots=True)
class RunnerSummary:
    """One summary of one runner, which may take several lines."""

    dialect: Dialect
    lines: list[Line] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)
    verdict: Role | None = None

    @property
    def counts(self) -> CaseCounts | None:
        """Its numbers, with the passes worked out from a total if need be."""
        failed, skipped = self.numbers.get("failed", 0), self.numbers.get("skipped", 0)
        if "passed" in self.numbers or ("total" not in self.numbers and failed):
            return CaseCounts(self.numbers.get("passed", 0), failed, skipped)
        if "total" in self.numbers:
            return CaseCounts(max(0, self.numbers["total"] - failed - skipped), failed, skipped)
        return None

    @property
    def said(self) -> Said | None:
        """Its verdict. A run in which nothing passed or failed is `empty`, and no pass."""
        if self.verdict == "failed" or self.numbers.get("failed"):
            return "failed"
        counts = self.counts
        if self.verdict == "empty" or (counts and not counts.passed):
            return "empty"
        if self.verdict == "passed" or not self.numbers.keys().isdisjoint(("passed", "failed")):
            return "passed"
        return "empty" if self.numbers.get("skipped") else None


@dataclass(slots=True)
class RunnerOutput:
    """The summaries in some lines, and the other lines that mean something."""

    tallies: list[RunnerSummary] = field(default_factory=list)
    notes: list[tuple[Line, Mark]] = field(default_factory=list)
    """The lines of every other role."""
    shared: bool = False
    """Another check of the command may have printed any of it."""

    def marked(self, *roles: Role) -> list[Mark]:
        return [mark for _, mark in self.notes if mark.role in roles]

    def says(self, said: Said) -> list[RunnerSummary]:
        return [tally for tally in self.tallies if tally.said == said]

    @property
    def said(self) -> Said | None:
        """Errors decide only where no summary does, since passing tests print the like."""
        if self.says("failed") or self.marked("broken"):
            return "failed"
        if self.says("passed"):
            return "passed"
        if self.marked("errors"):
            return "failed"
        return "empty" if self.says("empty") and not self.marked("ran") else None

    @property
    def dialects(self) -> set[Dialect]:
        return {tally.dialect for tally in self.tallies} | {
            mark.dialect for mark in self.marked("errors", "broken")
        }

    @property
    def counts(self) -> CaseCounts | None:
        """The sum over packages. None unless every summary that checked something has its numbers."""
        last = {tally.dialect: tally for tally in self.tallies}
        own = [tally for tally in self.tallies if not tally.dialect.nested or last[tally.dialect] is tally]
        found = [tally.counts for tally in own if tally.counts or tally.said != "empty"]
        if self.shared or not found or None in found:
            return None
        return CaseCounts(*map(sum, zip(*filter(None, found), strict=True)))

    @property
    def failures(self) -> list[str]:
        """The names of the first failing tests."""
        names = dict.fromkeys(mark.name for mark in self.marked("errors") if mark.name)
        return list(names)[:_MOST_NAMES]

    def part(self, position: int, of: int, lines: list[Line]) -> "RunnerOutput":
        """The share of one of several like checks whose output lies together in `lines`."""
        if len(self.tallies) != of or (self.marked("broken") and not self.says("failed")):
            enough = len(self.says("passed")) >= of and all(d.repeats for d in self.dialects)
            return (
                replace(self, shared=True) if enough or self.said == "failed" else RunnerOutput(shared=True)
            )
        tally = self.tallies[position]
        start = lines.index(self.tallies[position - 1].lines[-1]) if position else 0
        own = set(lines[start : lines.index(tally.lines[-1]) if position < of - 1 else None])
        return RunnerOutput(
            [tally], [note for note in self.notes if tally.said == "failed" and note[0] in own]
        )


def summarise(lines: list[Line], dialects: Set[Dialect]) -> RunnerOutput:
    """Read the lines in these dialects only."""
    summary, latest = RunnerOutput(), dict[tuple[Dialect, str], RunnerSummary]()
    for line in lines:
        if not line.marks or not (marks := [mark for mark in line.marks if mark.dialect in dialects]):
            continue
        summing = [mark for mark in marks if mark.role in VERDICTS or mark.role == "counts"]
        summary.notes += [(line, mark) for mark in marks if mark not in summing]
        if not summing:
            continue
        # Where dialects share a wording, it stays with the one that has spoken already.
        dialect = max(summing, key=lambda mark: (mark.dialect, line.prefix) in latest).dialect
        roles = {mark.role for mark in summing if mark.dialect is dialect}
        verdict = next((role for role in VERDICTS if role in roles), None)
        numbers = _numbers(line.text) if "counts" in roles else {}
        tally = latest.get((dialect, line.prefix))
        if not tally or (verdict and tally.verdict) or not tally.numbers.keys().isdisjoint(numbers):
            tally = latest[dialect, line.prefix] = RunnerSummary(dialect)
            summary.tallies.append(tally)
        tally.lines.append(line)
        tally.numbers |= numbers
        tally.verdict = verdict or tally.verdict
    return _without_stray_words(summary) if summary.tallies else summary


def _without_stray_words(summary: RunnerOutput) -> RunnerOutput:
    """A test that prints `1 failed` under a runner of another dialect has not failed."""
    firm = {tally.dialect for tally in summary.tallies if tally.verdict or "passed" in tally.numbers}
    firm |= {mark.dialect for mark in summary.marked("errors")}
    stray = {dialect for dialect in summary.dialects - firm if dialect.terse}
    if not stray or all(tally.dialect in stray for tally in summary.says("passed")):
        return summary
    tallies = [tally for tally in summary.tallies if tally.dialect not in stray]
    return RunnerOutput(tallies, [(line, mark) for line, mark in summary.notes if mark.dialect not in stray])


def _numbers(text: str) -> dict[str, int]:
    found: Counter[str] = Counter()
    for match in _NUMBER.finditer(text.lower()):
        found[_WORDS[match["before"] or match["after"]]] += int(match["stated"] or match["counted"])
    del found[""]
    return dict(found)
