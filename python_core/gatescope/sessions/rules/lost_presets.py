"""A plugin that stops loading must not take its rules with it, or a FAIL would turn into a PASS."""

from contextlib import suppress
from functools import cache
from typing import Literal

import msgspec

from gatescope.base.folders import state_dir, writable_state, write_atomically
from gatescope.base.messages import Problem
from gatescope.plugin_host.component import BUILT_IN
from gatescope.plugin_host.registry import Registry
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.rules.archetype import Archetype, Preset

_FOLDER = "presets"
Presets = list[tuple[str, Preset]]
"""Each with the name of its archetype."""


class _Memory(msgspec.Struct):
    schema_version: Literal["GatescopePresetsV1"]
    presets: Presets


@cache
def lost_presets(registry: Registry) -> Presets:
    """The presets that broken plugins had when they last loaded. Those of the sound ones are noted."""
    loaded: dict[str, Presets] = {}
    for archetype in registry.all(Archetype):
        presets = loaded.setdefault(registry.identity(archetype).package, [])
        presets += [
            (archetype.name, Preset(p.id, p.title, p.severity, enabled=p.enabled)) for p in archetype.presets
        ]
    broken = {failure.package for failure in registry.failures}
    for package in loaded.keys() - broken - {BUILT_IN}:
        if loaded[package] != _recalled(package):
            memory = msgspec.json.encode(_Memory("GatescopePresetsV1", loaded[package]))
            with suppress(OSError, Problem):
                write_atomically(writable_state(_FOLDER) / _file_name(package), memory)
    alive = registry.identities("archetype")
    return [lost for package in sorted(broken) for lost in _recalled(package) if lost[0] not in alive]


def _recalled(package: str) -> Presets:
    try:
        return msgspec.json.decode(
            (state_dir() / _FOLDER / _file_name(package)).read_bytes(), type=_Memory
        ).presets
    except (OSError, ValueError):
        return []


def _file_name(package: str) -> str:
    return f"{digest(package)}.json"
