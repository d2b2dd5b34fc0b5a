"""The score checks that need attention: the latest of each file under each policy, unless it is a PASS now."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from gatescope.base.evidence import MIB
from gatescope.base.messages import Problem
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.surfaces.viewer.pages import receipt_cache
from gatescope.tools.status import Status, status_of

_MOST_SHOWN = 5
_MOST_EXAMINED = 25
_MOST_BYTES_EXAMINED = 16 * MIB


@dataclass
class OpenChecks:
    """The gravest few, and counts of the rest."""

    shown: list[Status] = field(default_factory=list)
    more: int = 0
    unexamined: int = 0
    """Passes that were not compared with their files, and receipts too old or too damaged to be read."""


def open_checks() -> OpenChecks:
    """Compare the latest checks with their files, as far as a budget of runs and bytes allows."""
    runs, found = receipt_cache.newest_first(), OpenChecks()
    entries = [entry for run in runs[: receipt_cache.MOST_RUNS_KNOWN] if (entry := receipt_cache.entry(run))]
    found.unexamined = len(runs) - len(entries)
    latest: dict[Hashable, receipt_cache.CachedReceipt] = {}
    for entry in entries:
        if entry.check:
            latest.setdefault(entry.check, entry)
    checker, examined, size = FreshnessChecker(), 0, 0
    # What was no PASS cannot have become one, so it comes first, and is counted even if not examined.
    for entry in sorted(latest.values(), key=_gravest_first):
        has_room = examined < _MOST_EXAMINED and size < _MOST_BYTES_EXAMINED
        if entry.verdict is not Verdict.PASS and not (has_room or len(found.shown) < _MOST_SHOWN):
            found.more += 1
        elif entry.verdict is Verdict.PASS and not has_room:
            found.unexamined += 1
        else:
            examined, size = examined + 1, size + entry.size
            try:
                status = status_of(store.load(entry.run), checker)
            except Problem:
                found.unexamined += 1
                continue
            found.shown += [status] * (status.verdict is not Verdict.PASS)
    found.shown.sort(key=lambda status: status.verdict is not Verdict.FAIL)
    return OpenChecks(
        found.shown[:_MOST_SHOWN], found.more + len(found.shown[_MOST_SHOWN:]), found.unexamined
    )


def _gravest_first(entry: receipt_cache.CachedReceipt) -> int:
    return (Verdict.FAIL, Verdict.REVIEW, Verdict.PASS).index(entry.verdict)
