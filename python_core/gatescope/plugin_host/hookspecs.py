"""The three hooks. They only register; Gatescope calls what they return."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from gatescope.scores.contracts import ScoreEngine, ScoreReader
    from gatescope.sessions.audit.contracts import SessionEngine
    from gatescope.sessions.logs.contracts import LogReader
    from gatescope.sessions.rules.archetype import Archetype

API_VERSION = 1
"""The version of this API. A plugin that declares another is not loaded."""

hookspec = pluggy.HookspecMarker("gatescope")
hookimpl = pluggy.HookimplMarker("gatescope")
"""Marks a function of a plugin's module as one of the hooks."""


@hookspec
def gatescope_readers() -> Iterable["ScoreReader | LogReader"]:
    """Return readers, which turn one file format into rows or events."""
    return ()


@hookspec
def gatescope_archetypes() -> Iterable["Archetype"]:
    """Return archetypes, the kinds of rule that judge a session's events."""
    return ()


@hookspec
def gatescope_engines() -> Iterable["ScoreEngine[Any] | SessionEngine"]:
    """Return engines, which turn rows or findings into one verdict."""
    return ()
