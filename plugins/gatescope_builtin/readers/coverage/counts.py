"""What every coverage format comes down to."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Context, Decimal

from gatescope.api import Evidence, ScoreTable

from .phrases import Say

_QUOTIENTS = Context(prec=40)


@dataclass
class Covered:
    """How many lines or branches were hit, of how many."""

    hit: int = 0
    of: int = 0

    def add(self, hit: int, of: int) -> None:
        if not 0 <= hit <= of:
            raise ValueError
        self.hit, self.of = self.hit + hit, self.of + of

    @property
    def share(self) -> Decimal:
        """A file without branches misses none, and weighs nothing."""
        return _QUOTIENTS.divide(self.hit, self.of) if self.of else Decimal(1)


@dataclass
class CoverageReport:
    """The counts of each source file, by its path."""

    lines: dict[str, Covered] = field(default_factory=lambda: defaultdict(Covered))
    branches: dict[str, Covered] = field(default_factory=lambda: defaultdict(Covered))
    stated_lines: int = 0
    """The report's own count of all lines, if it has one."""


def tabulate(file: Evidence, read: Callable[[Evidence], CoverageReport]) -> ScoreTable:
    """Read a report with this function, and make a row of each file that has lines."""
    with file.walking(Say.NOT_COVERAGE):
        report = read(file)
    paths = [path for path, lines in report.lines.items() if lines.of]
    measured = {"line_coverage": report.lines}
    if any(branches.of for branches in report.branches.values()):
        measured["branch_coverage"] = report.branches
    table = ScoreTable()
    table.is_exhaustive, table.quotients, table.directions = (
        True,
        set(measured),
        dict.fromkeys(measured, "gte"),
    )
    table.weights = {metric: [counts[path].of for path in paths] for metric, counts in measured.items()}
    for path in paths:
        name = path.replace("\\", "/")
        scores = {metric: counts[path].share for metric, counts in measured.items()}
        table.add(scores, id=name, key=name, labels={"file": name, "folder": name.rpartition("/")[0] or "."})
    if report.stated_lines > (listed := sum(table.weights["line_coverage"])):
        table.doubts.append(Say.LINES_LOST(counted=report.stated_lines, listed=listed))
    return table
