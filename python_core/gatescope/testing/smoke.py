"""Runs third parties' components on samples, so that a crash is noted before real evidence meets it."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from gatescope.base.messages import Problem
from gatescope.plugin_host.component import BUILT_IN, Component, Match
from gatescope.plugin_host.registry import Registry, blaming
from gatescope.scores.contracts import ScoreReader
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.rules.archetype import Archetype
from gatescope.testing.samples import foreign_files, varied_session

C = TypeVar("C", bound=Component)


def try_out(registry: Registry) -> None:
    """Call each third party's archetypes and readers once. A crash is noted, and not raised."""

    def strangers(contract: type[C]) -> list[C]:
        return [each for each in registry.all(contract) if registry.identity(each).package != BUILT_IN]

    for archetype in strangers(Archetype):
        with suppress(Problem), blaming(archetype):
            _try_archetype(archetype)
    for score_reader in strangers(ScoreReader):
        with suppress(Problem), blaming(score_reader):
            Match(score_reader.recognise(foreign_files()[0]))
    for log_reader in strangers(LogReader):
        with suppress(Problem), blaming(log_reader):
            Match(log_reader.recognise({}))
            list(map(Path, log_reader.folders()))


def _try_archetype(archetype: Archetype) -> None:
    archetype.Params.model_json_schema()
    params = archetype.presets[0].params if archetype.presets else {}
    try:
        archetype.Params.model_validate(params)
    except ValidationError:
        return  # only a workspace model can supply them
    varied_session().findings(archetype, **params)
