"""Each model that a live session has run under stays its floor, so that an agent cannot edit its way out."""

import json
from dataclasses import replace
from pathlib import Path

from gatescope.base.folders import state_dir, writable_state, write_once
from gatescope.base.messages import Problem
from gatescope.base.phrases.rules import Models
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.workspace.source import ModelSource, live_model

_SCHEMA = "GatescopePinV1"


def _paths(session_id: str) -> list[Path]:
    """The first pin, then the later ones. Each is written once, so two processes need no lock."""
    first = state_dir() / "pins" / f"{digest(session_id)}.json"
    return [first, *sorted(first.with_suffix("").glob("*.json"))]


def _read(path: Path) -> ModelSource:
    try:
        document = json.loads(path.read_bytes())
        if document.pop("schema_version") == _SCHEMA:
            return ModelSource(**document)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise Problem(Models.PIN_DAMAGED(path=path))


def pinned(session_id: str) -> list[ModelSource]:
    """The models that the session has run under, the first one first."""
    return [_read(path) for path in _paths(session_id) if path.exists()]


def unpin(session_id: str) -> None:
    """Drop a session's floor. Only a person's `release` does this."""
    for path in reversed(_paths(session_id)):
        path.unlink(missing_ok=True)


def pin(session_id: str, cwd: str) -> ModelSource:
    """Pin the model that applies now, unless it is broken, and give it with the session's floor."""
    current = live_model(cwd)
    while current.is_readable and not _is_known(current, pinned(session_id)):
        path = _paths(session_id)[0]
        if path.exists():
            path = writable_state("pins", path.stem) / f"{current.digest}.json"
        writable_state("pins")
        kept = {
            "schema_version": _SCHEMA,
            "origin": current.origin,
            "path": current.path,
            "text": current.text,
        }
        if write_once(path, json.dumps(kept).encode()) or path.stem == current.digest:
            break
    return with_floor(session_id, current)


def _is_known(model: ModelSource, earlier: list[ModelSource]) -> bool:
    """A file that is gone, as on another branch, is no new model."""
    return model in earlier or bool(earlier and model.origin == "presets")


def with_floor(session_id: str, current: ModelSource) -> ModelSource:
    """The model to judge the session by. For one that was never live, that is `current` alone."""
    earlier = [model for model in pinned(session_id) if model.is_readable]
    if current.origin != "named":  # the host may have named one that this process was not told of
        current = next((model.refreshed() for model in earlier if model.origin == "named"), current)
    if earlier and current.origin == "presets":
        current = earlier[0]
    return replace(current, floor=tuple(model for model in earlier if model != current))
