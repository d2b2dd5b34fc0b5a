"""The rollouts that belong with one: those it was forked from, and those of its subagents."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from gatescope.api import Problem, lines_in

from .records import RECORD, RolloutPayload

_SUFFIXES = (".jsonl", ".jsonl.zst")


def thread_id(rollout: Path) -> str:
    return rollout.name.partition(".")[0][-36:]


def parent_in(header: RolloutPayload) -> tuple[str, str]:
    """The thread that spawned this one, if any, and the role that it gave it."""
    kind = header.source.get("subagent") if isinstance(header.source, dict) else None
    spawn = kind.get("thread_spawn") if isinstance(kind, dict) else None
    details = spawn if isinstance(spawn, dict) else {"agent_role": kind}
    parent = details.get("parent_thread_id") or (kind and header.parent_thread_id)
    return str(parent or ""), role if isinstance(role := details.get("agent_role"), str) else ""


def rollouts_of(thread: str, beside: Path) -> list[Path]:
    """A thread's files, oldest first. Of a file that is there both plain and packed, one."""
    found = {file.name.partition(".")[0]: file for file in _rollouts(beside) if thread_id(file) == thread}
    return [found[name] for name in sorted(found)]


def descendants(rollout: Path) -> list[Path]:
    """A subagent's rollout lies in the folder of the day on which it began."""
    children: dict[str, list[Path]] = {}
    for file in _rollouts(rollout, since=rollout.parent):
        with suppress(OSError, ValueError, StopIteration, Problem):
            children.setdefault(_parent_of(file), []).append(file)
    found = children.pop(thread_id(rollout), [])
    for child in found:
        found += children.pop(thread_id(child), [])
    return found


@lru_cache(maxsize=2**16)
def _parent_of(rollout: Path) -> str:
    """Raises while the header is still being written, so that no answer is remembered."""
    header = RECORD.decode(next(lines_in(rollout))).payload
    return parent_in(header)[0] if header else ""


def _rollouts(beside: Path, since: Path | None = None) -> Iterator[Path]:
    """Those in Codex's folders of days and in its archive, or else those in the same folder."""
    folder, folders = beside.parent, [beside.parent]
    if dated := len(folder.parts) > 3 and all(part.isdecimal() for part in folder.parts[-3:]):
        days = folder.parents[2].glob("[0-9]*/[0-9]*/[0-9]*")
        folders = [day for day in days if since is None or day >= since]
    if dated and folder.parents[2].name == "sessions":
        folders.append(folder.parents[3] / "archived_sessions")
    elif folder.name == "archived_sessions":
        folders += folder.parent.glob("sessions/[0-9]*/[0-9]*/[0-9]*")
    return (file for each in folders for file in each.glob("rollout-*") if file.name.endswith(_SUFFIXES))
