"""Which clauses a model checks, declares unmeasurable, or leaves uncovered."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from gatescope.authoring.instructions import Clause, Instructions, wording
from gatescope.base.messages import printable
from gatescope.base.validation import Model
from gatescope.sessions.rules.rulebook import Rule, Rulebook

State = Literal["checked", "unmeasurable", "uncovered"]


class CoveredClause(Clause):
    """A clause, and what the model does about it."""

    state: State
    rules: list[str]
    """The running rules that cite it."""
    by_section: bool
    """They cite only its section, so they may check another clause there."""
    reason: str | None
    """Why it is unmeasurable."""


class Coverage(Model):
    """How much of a repo's instructions its model accounts for."""

    checked: int
    unmeasurable: int
    uncovered: int
    clauses: list[CoveredClause]
    orphans: list[str]
    """Rules that cite an instruction file for something that it no longer says."""

    @property
    def open(self) -> list[CoveredClause]:
        """The uncovered clauses, orders before descriptions."""
        return sorted((c for c in self.clauses if c.state == "uncovered"), key=lambda c: not c.directive)


def coverage(instructions: Instructions, book: Rulebook) -> Coverage:
    """Match each rule's `canon`, and each entry under `unmeasurable`, to the clauses that it cites."""
    index = ClauseIndex(instructions)
    exact: dict[int, list[str]] = defaultdict(list)
    rough: dict[int, list[str]] = defaultdict(list)
    orphans = []
    for rule in (rule for rule in book.rules if rule.canon and rule.enabled):
        quoted, section = index.quoted(rule.canon), index.sections.get(wording(rule.canon), [])
        named = quoted or [
            at for at in section if len(section) == 1 or _mentions(instructions.clauses[at], rule)
        ]
        if rule.params is not None and not rule.problems:
            for at in named or section:
                (exact if named else rough)[at].append(rule.id)
        if not index.knows(rule.canon) and rule.canon.partition(":")[0] in instructions.files:
            orphans.append(rule.id)
    excused = {at: entry for entry in book.model.unmeasurable for at in index.quoted(entry.clause)}
    clauses = []
    for at, clause in enumerate(instructions.clauses):
        rules = exact[at] or ([] if at in excused else rough[at])
        state: State = "checked" if rules else "unmeasurable" if at in excused else "uncovered"
        reason = excused[at].reason if state == "unmeasurable" else None
        clauses.append(
            CoveredClause(
                **dict(clause),
                state=state,
                rules=rules,
                by_section=bool(rules) and not exact[at],
                reason=reason and printable(reason),
            )
        )
    count = Counter(clause.state for clause in clauses)
    return Coverage(
        checked=count["checked"],
        unmeasurable=count["unmeasurable"],
        uncovered=count["uncovered"],
        clauses=clauses,
        orphans=orphans,
    )


class ClauseIndex:
    """The clauses' positions, under each way of pointing at them."""

    def __init__(self, instructions: Instructions) -> None:
        self.sections: dict[str, list[int]] = defaultdict(list)
        self._texts: dict[str, list[int]] = defaultdict(list)
        self._paragraphs: dict[str, list[int]] = defaultdict(list)
        paragraphs = {clause.paragraph for clause in instructions.clauses}
        reworded = {paragraph: wording(paragraph) for paragraph in paragraphs}
        for at, clause in enumerate(instructions.clauses):
            self.sections[wording(clause.source)].append(at)
            self._texts[wording(clause.text)].append(at)
            self._paragraphs[reworded[clause.paragraph]].append(at)

    def quoted(self, citation: str) -> list[int]:
        """The clauses with these words, in whichever file. A file and a heading may come first."""
        words = wording(citation)
        for start in (0, *(colon.end() for colon in list(re.finditer(": ?", words))[:2])):
            if found := self._texts.get(words[start:]) or self._paragraphs.get(words[start:]):
                return found
        return []

    def knows(self, citation: str) -> bool:
        """Whether the citation names a clause or a section that the files still have."""
        return bool(self.quoted(citation) or self.sections.get(wording(citation)))


def _mentions(clause: Clause, rule: Rule) -> bool:
    return any(wording(value) in wording(clause.text) for value in _values(rule) if len(value) > 2)


def _values(rule: Rule) -> Iterator[str]:
    for name in rule.params.model_fields_set if rule.params else ():
        value = getattr(rule.params, name)
        yield from (
            (each for each in value if isinstance(each, str)) if isinstance(value, tuple | list) else ()
        )
