"""The installed archetypes, as those who write rules need to know them."""

import inspect
from typing import Any

from gatescope.base.messages import Problem
from gatescope.base.validation import Model
from gatescope.plugin_host.registry import blaming, installed
from gatescope.sessions.rules.archetype import Archetype
from gatescope.sessions.rules.exemptions import Exemptions


class ArchetypeGuide(Model):
    """What an archetype checks, and which parameters it takes."""

    name: str
    package: str
    description: str
    presets: list[str]
    """The ids under which it applies everywhere."""
    params: dict[str, Any]
    """A JSON Schema."""


def archetype_guides() -> list[ArchetypeGuide]:
    """A guide to each installed archetype, by name. One that crashes is left out."""
    guides = []
    for archetype in sorted(installed().all(Archetype), key=lambda archetype: archetype.name):
        try:
            with blaming(archetype):
                guides.append(_guide(archetype))
        except Problem:
            continue  # `doctor` names it
    return guides


def common_params() -> dict[str, Any]:
    """The schema of each parameter that every rule takes."""
    return _properties(Exemptions)


def _properties(params: type[Model]) -> dict[str, Any]:
    members = params.model_json_schema()["properties"].items()
    return {name: _described(member, params.model_fields[name].annotation) for name, member in members}


def _guide(archetype: Archetype) -> ArchetypeGuide:
    schema = archetype.Params.model_json_schema()
    return ArchetypeGuide(
        name=archetype.name,
        package=installed().identity(archetype).package,
        description=summary(type(archetype)),
        presets=[preset.id for preset in archetype.presets],
        params={key: value for key, value in schema.items() if key not in ("title", "description")}
        | {"properties": _properties(archetype.Params)},
    )


def _described(member: dict[str, Any], annotation: Any) -> dict[str, Any]:
    """A parameter without a description of its own takes that of its type, such as Globs."""
    is_ours = getattr(annotation, "__module__", "") == "gatescope.sessions.rules.params"
    inherited = {"description": summary(annotation)} if is_ours else {}
    return inherited | {key: value for key, value in member.items() if key != "title"}


def summary(documented: Any) -> str:
    """A class's docstring on one line."""
    return " ".join(inspect.cleandoc(documented.__doc__ or "").split())
