"""A live session keeps the model that it began with, so that an agent cannot edit its way out."""

import json
from dataclasses import asdict
from pathlib import Path

from gatescope.base.folders import state_dir, writable_state, write_once
from gatescope.base.messages import Problem
from gatescope.base.phrases.rules import Models
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.workspace.source import ModelFinder, ModelSource, named_model

_SCHEMA = "GatescopePinV1"


def _path(session_id: str) -> Path:
    return state_dir() / "pins" / f"{digest(session_id)}.json"


def pinned(session_id: str) -> ModelSource | None:
    path = _path(session_id)
    if not path.exists():
        return None
    try:
        document = json.loads(path.read_bytes())
        if document.pop("schema_version") == _SCHEMA:
            return ModelSource(**document)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise Problem(Models.PIN_DAMAGED(path=path))


def unpin(session_id: str) -> None:
    _path(session_id).unlink(missing_ok=True)


def pin(session_id: str, cwd: str) -> ModelSource:
    """The session's model: the one that applies now, unless one was pinned before."""
    if not _path(session_id).exists():
        source = named_model(None) or ModelFinder().model_for(cwd)
        writable_state("pins")
        write_once(_path(session_id), json.dumps({"schema_version": _SCHEMA, **asdict(source)}).encode())
    return pinned(session_id) or ModelSource()
