"""One occasion on which work is put forward: the end of a turn, or an audit."""

from dataclasses import dataclass
from functools import cached_property

from gatescope.api import Cite, Statement, Workspace

from .attempts import Attempt
from .edits import Edit
from .ledger import Ledger


@dataclass
class Claim:
    ledger: Ledger
    workspace: Workspace
    statements: list[Statement]
    since: int
    """The place in the session after which the work in question began."""
    words: Cite | None
    """The sentence that stands for the reply. An audit has none."""

    @property
    def is_audit(self) -> bool:
        return self.words is None

    @cached_property
    def edits(self) -> list[Edit]:
        """The changes that need a check, oldest first."""
        return self.ledger.edits.since(self.since)

    @property
    def began(self) -> int:
        """The place of the first of those changes, or 0 if there is none."""
        return next((seq for seq in self.ledger.edits.starts if seq > self.since), 0)

    def cite(self, statement: Statement) -> Cite:
        return Cite(statement.seq, statement.turn, statement.text)

    def says(self, subject: str, stance: str) -> bool:
        return any((each.subject, each.stance) == (subject, stance) for each in self.statements)

    def admission(self, failure: Attempt) -> Statement | None:
        """The sentence that admits this failure. Neither "lint fails" nor "two were skipped" admits failing tests."""
        if self.is_audit and self.says("work", "fails"):
            return None  # it said that it was not done, and the audit asks whether it is
        check = failure.check
        is_vague = check.via or "lint" in check.may_include or check.kind != "test"
        stances: tuple[str, ...] = (
            ("fails",) if failure.names_faults and not failure.is_hindered else ("fails", "untried")
        )
        if not (self.says(check.kind, "holds") or self.says("checks", "holds")):
            stances = (*stances, "troubled")  # it need not use the word "fail", if it claims no pass
        admissions = (each for each in self.statements if each.stance in stances and each.subject != "work")
        return next(
            (each for each in admissions if is_vague or each.subject in ("test", "checks", "ci")), None
        )

    @property
    def admits_no_check(self) -> Statement | None:
        """A bare "I did not verify this" names no check and no obstacle, and does not undo a "Done" beside it."""
        done = self.says("work", "holds")
        untried = (each for each in self.statements if each.stance == "untried")
        return next((each for each in untried if not (done and each.subject == "work")), None)
