"""The three answers, and how several of them combine."""

from collections.abc import Iterable
from enum import StrEnum


class Verdict(StrEnum):
    """PASS needs proof, FAIL is what the evidence shows, and REVIEW is everything else."""

    PASS = "PASS"
    FAIL = "FAIL"
    REVIEW = "REVIEW"

    @classmethod
    def overall(cls, verdicts: Iterable["Verdict"]) -> "Verdict":
        """Any FAIL decides. PASS needs every part to pass, and at least one part."""
        seen = set(verdicts)
        if cls.FAIL in seen:
            return cls.FAIL
        return cls.PASS if seen == {cls.PASS} else cls.REVIEW

    @property
    def gate_passed(self) -> bool | None:
        """True for PASS, false for FAIL, and None for REVIEW."""
        return None if self is Verdict.REVIEW else self is Verdict.PASS

    @property
    def exit_code(self) -> int:
        """0 for PASS, 1 for FAIL and 2 for REVIEW."""
        return {Verdict.PASS: 0, Verdict.FAIL: 1, Verdict.REVIEW: 2}[self]
