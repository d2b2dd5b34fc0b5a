"""A trajectory with its continuations, and its subagents' as further threads."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode

from gatescope.api import LogFile, LogSource, Rewritten, digest

from .records import STEP, TrajectoryHeader, TrajectoryRef

Document = Mapping[str, Raw]
Cursor = list[Any]
"""How many steps were read, and their digest."""


@dataclass
class _Trajectory:
    header: TrajectoryHeader
    steps: list[bytes] = field(default_factory=list)
    is_whole: bool = True


class Trajectories(LogSource):
    """A cursor is a count of steps with their digest, so a rewritten file is noticed."""

    def __init__(self, file: LogFile) -> None:
        self._folder, self._opened = file.path.parent, {file.path.name}
        self._threads: dict[str, _Trajectory] = {}
        ahead = [(TrajectoryHeader(_session_id(file)), file.members)]
        for header, document in ahead:
            if header.id not in self._threads:
                ahead += self._add(header, document)

    def revisions(self) -> Mapping[str, str]:
        return {name: f"{_digests(each.steps)[-1]} {each.is_whole}" for name, each in self._threads.items()}

    def records(self, name: str, cursor: Cursor | None) -> Iterator[tuple[bytes, Cursor]]:
        thread = self._threads[name]
        digests = _digests(thread.steps)
        done, mark = cursor or (0, digests[0])
        if digests[done : done + 1] != [mark]:
            raise Rewritten
        yield encode({"header": thread.header}), [done, mark]
        for count in range(done + 1, len(digests)):
            yield thread.steps[count - 1], [count, digests[count]]
        yield encode({"end": "whole" if thread.is_whole else "cut"}), [len(thread.steps), digests[-1]]

    def _add(self, header: TrajectoryHeader, document: Document) -> list[tuple[TrajectoryHeader, Document]]:
        """Take one agent's steps, and return its subagents."""
        _describe(header, _value(document, "agent"))
        thread = self._threads[header.id] = _Trajectory(header)
        embedded: dict[str, Document] = {}
        while document:
            thread.steps += map(bytes, _list(document, "steps"))
            children = (decode(raw, type=dict[str, Raw]) for raw in _list(document, "subagent_trajectories"))
            embedded |= {str(_value(child, "trajectory_id")): child for child in children}
            document = self._beside(following := _value(document, "continued_trajectory_ref"))
            thread.is_whole = bool(document or not following)
        subagents = []
        for ref, helper in _references(thread.steps):
            if child := embedded.get(ref.trajectory_id or "") or self._beside(ref.trajectory_path):
                own = TrajectoryHeader(f"{header.id}/{ref.name}", header.id, ref.name, helper, cwd=header.cwd)
                subagents.append((own, child))
        return subagents

    def _beside(self, reference: object) -> Document:
        """A reference may be a URL or lead anywhere. Only a file of that name in the same folder is opened."""
        name = PurePosixPath(str(reference).replace("\\", "/")).name
        if not reference or name in self._opened:
            return {}
        self._opened.add(name)
        with suppress(OSError, ValueError):
            if (path := self._folder / name).is_file() and "steps" in (members := LogFile(path).members):
                return members
        return {}


def _value(document: Document, name: str) -> Any:
    return json.loads(bytes(document.get(name, b"null")))


def _list(document: Document, name: str) -> list[Raw]:
    listed: list[Raw] | None = decode(document.get(name, b"null"), type=list[Raw] | None)
    return listed or []


def _session_id(file: LogFile) -> str:
    """A `session_id` need not be unique. The first step tells runs apart if it has a time, and else the path does."""
    own = _value(file.members, "session_id") or _value(file.members, "trajectory_id") or "atif"
    first = next((json.loads(bytes(step)) for step in _list(file.members, "steps")), None)
    first = first if isinstance(first, dict) else {}
    mark = (first["timestamp"], first.get("message")) if first.get("timestamp") else file.path.resolve()
    return f"{own}-{digest(str((mark, _value(file.members, 'trajectory_id'))))[:8]}"


def _describe(header: TrajectoryHeader, agent: Any) -> None:
    agent = agent if isinstance(agent, dict) else {}
    extra = agent["extra"] if isinstance(agent.get("extra"), dict) else {}
    folders = extra.get("cwds") if isinstance(extra.get("cwds"), list) else []
    header.agent, header.model = str(agent.get("name") or ""), str(agent.get("model_name") or "")
    header.version = f"{header.agent} {agent.get('version') or ''}".strip()
    header.cwd = str(extra.get("cwd") or next(iter(folders or []), "") or header.cwd)


def _references(steps: list[bytes]) -> Iterator[tuple[TrajectoryRef, bool]]:
    """Each with whether the harness, and no call, started that subagent."""
    for raw in steps:
        if b"subagent_trajectory_ref" in raw:
            with suppress(ValueError):  # the parser counts the fault
                step = STEP.decode(raw)
                for result in () if step.is_copied_context else step.results:
                    yield from ((ref, not step.tool_calls) for ref in result.subagent_trajectory_ref or ())


def _digests(steps: list[bytes]) -> list[str]:
    """Of no step, of the first, of the first two, and so on."""
    running = hashlib.blake2b(digest_size=8)
    digests = [running.hexdigest()]
    for step in steps:
        running.update(b"".join(step.split()))  # however the file is indented
        digests.append(running.hexdigest())
    return digests
