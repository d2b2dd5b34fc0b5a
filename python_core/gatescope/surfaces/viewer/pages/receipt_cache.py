"""What the viewer remembers of receipts. One is written once, so it is read for this only once."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from os import stat

from gatescope.base.messages import Problem
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.receipt import Receipt

MOST_RUNS_KNOWN = 500


@dataclass(frozen=True)
class CachedReceipt:
    """As much of a receipt as it takes to tell whether it is worth loading again."""

    run: str
    check: Hashable | None
    """Equal for the checks of one file under one policy. None for an audit."""
    verdict: Verdict
    """As it was decided."""
    size: int
    """Of the files that it binds."""
    paths: tuple[str, ...]
    """Where a change could make it stale."""

    @classmethod
    def of(cls, receipt: Receipt) -> "CachedReceipt":
        paths = {role: file.path for role, file in receipt.files.items()}
        check = paths.get("input"), paths.get("policy"), receipt.kind, *sorted(receipt.settings.items())
        kept = [store.receipt_path(receipt.run_id), *map(store.snapshot_path, receipt.snapshots.values())]
        model = [receipt.session.model_path] if receipt.session else []
        return cls(
            run=receipt.run_id,
            check=check if receipt.kind in ("scores", "replay") else None,
            verdict=receipt.judgement.verdict,
            size=sum(file.size for file in receipt.files.values()),
            paths=(*paths.values(), *map(str, kept), *model),
        )


_entries: dict[str, CachedReceipt] = {}


def entry(run: str) -> CachedReceipt | None:
    """None if the receipt is damaged."""
    if run not in _entries:
        try:
            _entries[run] = CachedReceipt.of(store.load(run))
        except Problem:
            return None
    return _entries[run]


def newest_first() -> list[str]:
    """All run ids, in order without reading a receipt."""
    return sorted(store.run_ids(), key=_written, reverse=True)


@cache
def _written(run: str) -> int:
    """A run's folder is written once, so its time orders the runs without opening any."""
    return store.receipt_path(run).parent.stat().st_mtime_ns


def revision() -> str:
    """Changes with the runs, and with the files of the newest and of those that a page has shown."""
    runs = newest_first()
    known = [*map(entry, runs[:MOST_RUNS_KNOWN]), *map(_entries.get, runs[MOST_RUNS_KNOWN:])]
    paths = dict.fromkeys(path for each in known if each for path in each.paths)
    return str([runs, *map(_stamp, paths)])


def _stamp(path: str) -> tuple[int, ...]:
    """It only says when to look again. A verdict goes by content."""
    try:
        found = stat(path)  # noqa: PTH116  thousands, every second
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns
