"""Log readers at work on what a host hands over while a session runs."""

from msgspec.structs import replace

from gatescope.base.messages import Problem
from gatescope.base.phrases.guard import Guarding
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.events.types import AnyAction
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.hooks import PendingCall


def reader_named(name: str) -> LogReader:
    """Raises a Problem if no log reader of this name is installed."""
    for reader in installed().all(LogReader):
        if reader.name == name:
            return reader
    raise Problem(Guarding.READER_MISSING(name=name))


def actions_of(reader: LogReader, call: PendingCall, window: str) -> list[AnyAction]:
    """What a call that has not run yet would do in this window, as its agent's reader understands it."""
    with blaming(reader):
        return [replace(action, window=window) for action in reader.pending(call)]
