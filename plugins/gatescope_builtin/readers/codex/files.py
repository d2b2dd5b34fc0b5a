"""The rollouts that belong with one: those it was forked from, and those of its subagents."""

import os
from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache
from glob import escape
from pathlib import Path

from gatescope.api import Problem, lines_in

from .records import RECORD, RolloutPayload

_SUFFIXES = (".jsonl", ".jsonl.zst")
_listings: dict[str, tuple[int, dict[str, list[Path]]]] = {}


def thread_id(rollout: Path) -> str:
    """The UUID at the end of a rollout's name."""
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
    files = (
        file
        for folder in _folders(beside, None)
        for file in Path(folder).glob(f"rollout-*{escape(thread)}.*")
    )
    found = {file.name.partition(".")[0]: file for file in files if file.name.endswith(_SUFFIXES)}
    return [found[name] for name in sorted(found)]


def descendants(rollout: Path) -> list[Path]:
    """A subagent's rollout lies in the folder of the day on which it began, while its parent was being written."""
    family = [rollout]
    for member in family:
        written, thread = date.fromtimestamp(member.stat().st_mtime), thread_id(member)
        for folder in _folders(member, written):
            family += [child for child in _children_in(folder).get(thread, ()) if child not in family]
    return family[1:]


def _children_in(folder: str) -> dict[str, list[Path]]:
    """By parent. This is asked for every rollout that is followed, so a folder is read once until it changes."""
    try:
        changed = os.stat(folder).st_mtime_ns  # noqa: PTH116  Most days have no folder, and Path is slow.
    except OSError:
        return {}
    if (known := _listings.get(folder)) and known[0] == changed:
        return known[1]
    children: dict[str, list[Path]] = {}
    for file in Path(folder).glob("rollout-*"):
        try:
            children.setdefault(_parent_of(file), []).append(file)
        except (OSError, ValueError, StopIteration, Problem):
            changed = 0  # its header may still be being written
    _listings[folder] = changed, children
    return children


@lru_cache(maxsize=2**16)
def _parent_of(rollout: Path) -> str:
    header = RECORD.decode(next(lines_in(rollout))).payload if rollout.name.endswith(_SUFFIXES) else None
    return parent_in(header)[0] if header else ""


def _folders(rollout: Path, until: date | None) -> Iterator[str]:
    """Its own, Codex's archive, and the folders of days: all, or those from its own day until another."""
    folder = rollout.parent
    yield str(folder)
    if folder.name == "archived_sessions":
        days = folder.with_name("sessions")
    elif len(folder.parts) > 3 and all(part.isdecimal() for part in folder.parts[-3:]):
        days = folder.parents[2]
        yield str(days.parent / "archived_sessions")
    else:
        return
    try:
        first = date.fromisoformat(rollout.name.removeprefix("rollout-")[:10])
    except ValueError:
        first = date.max
    if until is None or until < first:
        yield from map(str, days.glob("[0-9]*/[0-9]*/[0-9]*"))
    else:  # one more, since the folders follow the clock of the machine that wrote them
        yield from (f"{days}/{first + timedelta(days=n):%Y/%m/%d}" for n in range((until - first).days + 2))
