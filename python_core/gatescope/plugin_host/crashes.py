"""Remembers that a third party's component crashed, so that `plugins` and `doctor` can name it later."""

import json
import traceback
from contextlib import suppress
from pathlib import Path

from gatescope.base.folders import state_dir, writable_state, write_atomically
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.system import System
from gatescope.plugin_host.component import BUILT_IN, Component, Identity
from gatescope.plugin_host.deadline import TimedOut

_FOLDER = "crashes"
_SCHEMA = "GatescopeCrashV1"


def blame(component: Component, error: BaseException) -> Message:
    """Name the component and the kind of error. The error's own text could quote a user's file."""
    if isinstance(error, Problem) and not isinstance(error, TimedOut):
        return error.message
    identity = component._identity
    if identity and identity.package != BUILT_IN and not noted_crash(identity):
        note = {"schema_version": _SCHEMA, "error": type(error).__name__, "place": _place(component, error)}
        with suppress(OSError, Problem):
            write_atomically(writable_state(_FOLDER) / _file_name(identity), json.dumps(note).encode())
    if isinstance(error, TimedOut):
        return error.message
    return System.PLUGIN_FAILED(name=component.name, error=type(error).__name__)


def noted_crash(identity: Identity) -> Message | None:
    """A new version of the code starts with a clean record."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        note = json.loads((state_dir() / _FOLDER / _file_name(identity)).read_bytes())
        if note["schema_version"] == _SCHEMA:
            phrase = System.PLUGIN_RAISED if note["place"] else System.PLUGIN_ANSWERED_NONSENSE
            phrase = System.PLUGIN_HUNG if note["error"] == TimedOut.__name__ else phrase
            return phrase(kind=identity.kind, name=identity.name, error=note["error"], place=note["place"])
    return None


def _file_name(identity: Identity) -> str:
    return f"{identity.kind}-{identity.name}-{identity.code[:16]}.json"


def _place(component: Component, error: BaseException) -> str:
    """The last line of the plugin's own that ran. If there is none, it was its answer that was at fault."""
    package, place = type(component).__module__.partition(".")[0], ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] == package:
            place = f"{Path(frame.f_code.co_filename).name}:{line}"
    return place
