"""The hooks. The entry point in pyproject.toml names this module."""

from gatescope.api import Archetype, LogReader, ScoreReader, hookimpl

from .acme_agent import AcmeAgent
from .hyperfine import Hyperfine
from .silenced_checks import NoSilencedCheck
from .steadiness import Steadiness

GATESCOPE_API = 1


@hookimpl
def gatescope_archetypes() -> list[Archetype]:
    return [NoSilencedCheck()]


@hookimpl
def gatescope_readers() -> list[ScoreReader | LogReader]:
    return [Hyperfine(), AcmeAgent()]


@hookimpl
def gatescope_engines() -> list[Steadiness]:
    return [Steadiness()]
