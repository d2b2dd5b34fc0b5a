"""Which processes a program started, and whether they outlive it. POSIX only."""

import subprocess
import time
from collections.abc import Callable


def descendants(ancestor: int) -> dict[int, str]:
    """The command line of each living descendant, by process id."""
    parents = _parents()
    found = [ancestor]
    for process in found:
        found += [child for child, parent in parents.items() if parent == process]
    return {pid: _ps("-ww", "-o", "args=", "-p", str(pid)).strip() for pid in found[1:]}


def survivors(processes: dict[int, str]) -> dict[int, str]:
    living = _parents()
    return {pid: command for pid, command in processes.items() if pid in living}


def until(condition: Callable[[], object]) -> None:
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "The condition never held."
        time.sleep(0.05)


def _parents() -> dict[int, int]:
    rows = map(str.split, _ps("-A", "-o", "pid=", "-o", "ppid=", "-o", "stat=").splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def _ps(*options: str) -> str:
    return subprocess.run(["ps", *options], capture_output=True, encoding="utf-8").stdout
