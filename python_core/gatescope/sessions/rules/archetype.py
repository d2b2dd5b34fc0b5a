"""What a plugin implements to add a kind of rule."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self, get_args

import msgspec
from pydantic import BaseModel

from gatescope.base.messages import Message
from gatescope.base.validation import Model
from gatescope.plugin_host.component import Component
from gatescope.sessions.events import types as events
from gatescope.sessions.events.codec import encode
from gatescope.sessions.events.types import Action, Event
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.workspace.view import Workspace

Findings = Iterable[Finding]
Topic = Literal["", "claims", "planning", "repeats", "cost"]

HANDLERS: dict[str, type[Event]] = {
    "on" + re.sub("([A-Z])", r"_\1", name).lower(): kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not events.Result
}
"""The method that takes each type of event. `on_action` and `on_event` take all their subtypes."""
_NAMES = {
    kind: [name for name, base in HANDLERS.items() if issubclass(kind, base)] for kind in HANDLERS.values()
}


@dataclass(frozen=True)
class Preset:
    """A rule that applies in every workspace until its model says otherwise."""

    id: str
    title: Message
    severity: Literal["warn", "fail"] = "warn"
    params: Mapping[str, Any] = field(default_factory=dict)
    enabled: bool = True
    """False for one that applies only where a model names its id."""


class Archetype(Component):
    """A kind of rule. It is a fold: each `on_<event>` method takes an event, and may yield findings.

    Declare a `Params` model and a `State` struct. All that is remembered must be in `self.state`, which is
    stored between runs: keep it small. Where a rule has no opportunity, yield nothing.

    An audit counts all of a rule's findings, unless it has `on_audit`: then only what that yields.
    """

    kind = "archetype"
    presets: ClassVar[Sequence[Preset]] = ()
    scope: ClassVar[Literal["turn", "session"]] = "turn"
    """What coverage is measured in."""
    topic: ClassVar[Topic] = ""
    """What it is about, where the core needs to know.

    `claims` judges a turn's work and statements, and its last evidence is the reply's words. Its passes are shown
    too. A FAIL counts as a false claim, unless its `tag` is `unchecked`. `planning` asks for a plan before code, and
    `repeats` finds repeated reads. `cost` only prices what another rule judges, so it has no compliance.
    """
    wants_late: ClassVar[bool] = False
    """Take a Run, Check or Commit again, marked `late`, when the outcome of a background command comes."""

    Params: ClassVar[type[Model]] = Model
    State: ClassVar[type[msgspec.Struct]] = msgspec.defstruct("State", [])

    params: Any
    state: Any
    workspace: Workspace

    def __init_subclass__(cls) -> None:
        if strays := [name for name in vars(cls) if name.startswith("on_") and name not in HANDLERS]:
            raise TypeError(f"{cls.__name__}.{strays[0]} is named for no event")

    def started(self, params: Model, workspace: Workspace, saved: bytes | None = None) -> Self:
        """A fold of its own for one rule in one session."""
        fold = object.__new__(type(self))
        vars(fold).update(vars(self), params=params, workspace=workspace)
        fold.state = self.State() if saved is None else msgspec.msgpack.decode(saved, type=self.State)
        return fold

    def before(self, call: Sequence[Action]) -> Findings:
        """What it would find if this call, given with its steps, went through. The state must not change."""
        trial = self.started(self.params, self.workspace, encode(self.state))
        for action in call:
            for name in self.handlers(type(action)):
                yield from getattr(trial, name)(action) or ()

    def is_asked(self, action: Action, asks_for: Callable[[str], bool]) -> bool:
        """For `unless_asked`: whether the rule would object to this action, but the person asked for it.

        `asks_for("force push")` tells whether a sentence of the prompt requests an act with those words.
        """
        return False

    def handlers(self, event_type: type[Event]) -> list[str]:
        """The names of its methods that take this type of event."""
        return [name for name in _NAMES[event_type] if hasattr(self, name)]

    def _soundness(self) -> dict[str, bool]:
        return super()._soundness() | {
            "Params": issubclass(self.Params, BaseModel),
            "State": issubclass(self.State, msgspec.Struct),
            "scope": self.scope in ("turn", "session"),
            "topic": self.topic in get_args(Topic),
            "presets": isinstance(self.presets, list | tuple) and all(map(_is_preset, self.presets)),
        }

    def _reserved_names(self) -> list[str]:
        return [self.name, *(preset.id for preset in self.presets)]


def _is_preset(preset: object) -> bool:
    match preset:
        case Preset(id=str(), title=Message(), severity="warn" | "fail", params=Mapping()):
            return True
    return False
