"""What one session did with the plan files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from gatescope.authoring.work_items.convention import Convention, PlanFile
from gatescope.sessions.events.types import MAIN, Change, Check, Event, Outcome, Prompt, Read, ToolCall
from gatescope.sessions.workspace.view import Workspace

_VERIFYING_SKILLS = ("verify", "verify-plan")
_NAME = re.compile(r"[\w./-]*\w", re.ASCII)


class Moment(NamedTuple):
    """When something happened in a session. Moments sort by time."""

    time: float
    turn: int


@dataclass
class Touch:
    """One session's dealings with one item. The sets hold turns."""

    wrote: set[int] = field(default_factory=set)
    read: set[int] = field(default_factory=set)
    named: set[int] = field(default_factory=set)
    created: Moment | None = None
    accepted: Moment | None = None
    verified: Moment | None = None

    @property
    def score(self) -> int:
        """How much the session had to do with the item. Writing it counts three times."""
        return 3 * len(self.wrote) + len(self.read) + len(self.named)

    @property
    def is_firm(self) -> bool:
        """Whether that is more than a glance or a single mention."""
        return self.score >= 3 and (bool(self.wrote) or len(self.read | self.named) >= 2)


@dataclass
class Signals:
    """All in one session that bears on work items."""

    touches: dict[str, Touch] = field(default_factory=lambda: defaultdict(Touch))
    code_changes: list[Moment] = field(default_factory=list)
    proven: Moment | None = None
    """When a test passed after the last code change, if none has failed since."""


class SignalReader:
    """Finds in a session's events where it named, read or wrote a plan."""

    def __init__(self, plans: Sequence[PlanFile], convention: Convention, workspace: Workspace) -> None:
        self._convention, self._workspace = convention, workspace
        self._by_path = {plan.path: plan.id for plan in plans}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for plan in plans:
            file = PurePosixPath(plan.path)
            # A stem such as `api` or `12` turns up in prompts that are about something else.
            stem = [file.stem] if re.search(r"[-_]", file.stem) else []
            for name in (plan.id, plan.path, file.name, *stem):
                self._by_name[name.lower()].add(plan.id)

    def signals(self, events: Iterable[Event]) -> Signals:
        signals = Signals()
        for event in (event for event in events if not event.inherited):
            now = Moment(event.time, event.turn)
            if type(event) is Prompt and event.window == MAIN:
                for item in self._named(event.text):
                    signals.touches[item].named.add(event.turn)
            elif type(event) is Read and event.happened and (item := self._item(event.path)):
                signals.touches[item].read.add(event.turn)
            elif type(event) is Change and event.happened and (item := self._item(event.path)):
                self._written(signals.touches[item], event, now)
            elif type(event) is Change and self._workspace.changes_code(event):
                signals.code_changes.append(now)
                signals.proven = None
            elif type(event) is Check and event.kind == "test" and signals.code_changes:
                signals.proven = now if event.outcome is Outcome.PASSED else None
            elif type(event) is ToolCall and event.skill in _VERIFYING_SKILLS and event.happened:
                numbers = set(re.findall(r"\d+", event.arguments))
                numbered = {item for item in signals.touches if item.rpartition("/")[2] in numbers}
                for item in self._named(event.arguments) | numbered:
                    signals.touches[item].verified = now
        return signals

    def _item(self, path: str) -> str:
        return self._by_path.get(self._workspace.relative(path), "")

    def _named(self, text: str) -> set[str]:
        words = {word.lower().removeprefix("./") for word in _NAME.findall(text)}
        found = (
            self._by_name.get(word) or self._by_name.get(word.rpartition("/")[2], set()) for word in words
        )
        return {item for items in found if len(items) == 1 for item in items}

    def _written(self, touch: Touch, change: Change, now: Moment) -> None:
        if change.operation == "write" and not (touch.wrote or touch.read):
            touch.created = now
        touch.wrote.add(change.turn)
        before, after = (self._stage(text) for text in (change.removed, change.added))
        if after == "accepted" and before != "accepted":
            touch.accepted = touch.accepted or now

    def _stage(self, text: str) -> str | None:
        """An edit may replace the value alone."""
        return self._convention.stage(self._convention.status_in(text) or text.strip())
