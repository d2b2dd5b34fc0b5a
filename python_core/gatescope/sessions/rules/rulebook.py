"""The rules that a workspace model stands for, given the installed archetypes."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from gatescope.base.messages import Message, Problem, verbatim
from gatescope.base.phrases.rules import Models
from gatescope.base.validation import Model, explain, nearest
from gatescope.plugin_host.component import Identity
from gatescope.plugin_host.registry import Registry, blaming, installed
from gatescope.sessions import ANALYSIS_VERSION
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import CheckKind
from gatescope.sessions.rules.archetype import Archetype, Preset, Topic
from gatescope.sessions.rules.exemptions import Exemptions
from gatescope.sessions.rules.floor import hold_to
from gatescope.sessions.rules.lost_presets import lost_presets
from gatescope.sessions.shell.analysis import Analyser
from gatescope.sessions.shell.patterns import Pattern
from gatescope.sessions.workspace.checkouts import session_root
from gatescope.sessions.workspace.model import RuleEntry, WorkspaceModel, hint, load
from gatescope.sessions.workspace.source import ModelSource, resolved_roots
from gatescope.sessions.workspace.view import Workspace

MODEL_RULE = "model"
"""The id under which a model's own faults are found. They keep an audit from passing."""
INTENT_ARCHETYPE = "intent-alignment"
"""Tier B. It is judged on request, and by no fold."""
_INTENT_RULE = "B1"
"""HarnessScope's id for it, which a model may name without its archetype."""


@dataclass
class Rule:
    """An archetype with its parameters, its severity and an id."""

    id: str
    archetype_name: str
    title: Message
    severity: str = "warn"
    enabled: bool = True
    canon: str = ""
    archetype: Archetype | None = None
    params: Model | None = None
    """None if the rule cannot run."""
    exemptions: Exemptions | None = None
    problems: list[Message] = field(default_factory=list)
    pinned_in: "Rulebook | None" = None
    """The earlier model that it comes from, if the present one dropped or changed it."""
    twin: "Rule | None" = None
    """The changed form of this pinned rule, which applies beside it."""

    @property
    def topic(self) -> Topic:
        return self.archetype.topic if self.archetype else ""

    @property
    def settings(self) -> dict[str, Any]:
        """All that a model may set to change what the rule finds."""
        return dict(self.exemptions or Exemptions()) | dict(self.params or {})

    def set_params(self, given: dict[str, Any]) -> None:
        """Raises a Problem if the rule cannot run with them. A name that is not known is only noted."""
        assert self.archetype
        own = self.archetype.Params.model_fields.keys()
        common = Exemptions.model_fields.keys() - own
        for stray in sorted(given.keys() - own - common):
            near = hint(nearest(stray, [*own, *common]))
            self.problems.append(Models.PARAM_UNKNOWN(rule=self.id, name=stray, hint=near))
        try:
            if exempt := {key: value for key, value in given.items() if key in common}:
                self.exemptions = Exemptions.model_validate(exempt)
            self.params = self.archetype.Params.model_validate({k: v for k, v in given.items() if k in own})
        except ValidationError as error:
            raise Problem(Models.PARAMS_INVALID(rule=self.id, detail=explain(error))) from None
        can_tell = type(self.archetype).is_asked is not Archetype.is_asked
        if self.exemptions and self.exemptions.unless_asked is True and not can_tell:
            self.problems.append(Models.CANNOT_BE_ASKED(rule=self.id))


@dataclass
class Rulebook:
    """All the rules that apply under one workspace model: the presets, its own, and those of its floor."""

    source: ModelSource
    model: WorkspaceModel
    rules: list[Rule]
    checks: frozenset[tuple[str, CheckKind]] = frozenset()
    """The commands that count as checks here, beside the known runners."""

    @cached_property
    def analyser(self) -> Analyser:
        """The shell analyser that also knows this workspace's own checks."""
        listed = ((command, own.kind) for own in self.model.checks for command in own.commands)
        return Analyser(tuple((Pattern.parse(each[0]), each[1]) for each in listed if each in self.checks))

    @property
    def is_sound(self) -> bool:
        return not self.problems

    @property
    def problems(self) -> list[Message]:
        """What is wrong with the model, or with its enabled rules."""
        return [problem for rule in self.rules if rule.enabled for problem in rule.problems]

    @property
    def judges(self) -> list[Identity]:
        """The archetypes in use, for a receipt to bind."""
        used = {rule.archetype_name: rule.archetype for rule in self.rules if rule.enabled and rule.archetype}
        return [installed().identity(archetype) for archetype in used.values()]

    def rule(self, rule_id: str) -> Rule | None:
        return next((rule for rule in self.rules if rule.id == rule_id), None)

    def workspace(self, cwd: str, branch: str = "", remote: str = "") -> Workspace:
        """The model as archetypes see it from a session in this folder."""
        roots = resolved_roots(self.model.workspace.roots)
        path = PurePath(self.source.path)
        beside = [resolve(str(path.parent.parent))] if path.parent.name == ".gatescope" else []
        return Workspace(self.model, cwd, session_root(cwd, beside + roots), branch, remote)


def install_id() -> str:
    """Equal for installs that judge alike."""
    return _install_id(installed())


@cache
def _install_id(registry: Registry) -> str:
    codes = sorted((each.name, each.code) for each in registry.identities("archetype").values())
    return digest(f"{ANALYSIS_VERSION} {codes} {lost_presets(registry)}")


def rulebook(source: ModelSource) -> Rulebook:
    """The rules for a model. A fault in it is kept in `problems`, and never raised."""
    return _rulebook(source, installed())


@lru_cache(maxsize=32)
def _rulebook(source: ModelSource, registry: Registry) -> Rulebook:
    if source.floor:
        return _above_floor(source, registry)
    model, problems = load(source)
    archetypes = {archetype.name: archetype for archetype in registry.all(Archetype)}
    presets: dict[str, tuple[str, Preset]] = {}
    for archetype in archetypes.values():
        for preset in archetype.presets:
            presets.setdefault(preset.id, (archetype.name, preset))
    presets = {preset.id: (name, preset) for name, preset in lost_presets(registry)} | presets
    ids = sorted(presets, key=lambda id: (len(id), id))
    entries = {id: RuleEntry(id=id, enabled=presets[id][1].enabled) for id in ids}
    entries |= {entry.id: entry for entry in model.rules}
    rules = [_rule(entry, presets.get(entry.id), archetypes) for entry in entries.values()]
    problems += [
        Models.RULE_REPEATED(rule=id) for id, n in Counter(e.id for e in model.rules).items() if n > 1
    ]
    bound = [(gate.id, rule) for gate in model.gates for rule in gate.binds]
    problems += [
        Models.GATE_UNBOUND(gate=gate, rule=rule)
        for gate, rule in bound
        if rule not in {*entries, _INTENT_RULE}
    ]
    if problems:
        rules.append(Rule(MODEL_RULE, "", verbatim(source.path), "fail", problems=problems))
    checks = frozenset((command, own.kind) for own in model.checks for command in own.commands)
    return Rulebook(source, model, rules, checks)


def _above_floor(source: ModelSource, registry: Registry) -> Rulebook:
    current, *floor = (_rulebook(each, registry) for each in (replace(source, floor=()), *source.floor))
    if source.is_readable:
        book = replace(current, source=source)
    else:  # the presets do not stand in for it: the floor does, beside the fault
        faults = [rule for rule in current.rules if rule.id == MODEL_RULE]
        book = replace(floor[0], source=source, rules=faults)
    for pinned in floor:
        hold_to(book, pinned)
    return book


def _rule(entry: RuleEntry, inherits: tuple[str, Preset] | None, archetypes: dict[str, Archetype]) -> Rule:
    name = entry.archetype or (
        inherits[0] if inherits else INTENT_ARCHETYPE if entry.id == _INTENT_RULE else ""
    )
    preset = inherits[1] if inherits and inherits[0] == name else Preset(entry.id, verbatim(entry.id))
    title = verbatim(entry.title) if entry.title else preset.title
    rule = Rule(entry.id, name, title, entry.severity or preset.severity, entry.enabled, entry.canon or "")
    rule.archetype = archetype = archetypes.get(name)
    if archetype is None:
        if name != INTENT_ARCHETYPE:
            near = hint(nearest(name, archetypes) if name else None)
            near = Models.PLUGIN_HINT() if installed().failures else near
            rule.problems.append(Models.ARCHETYPE_UNKNOWN(rule=rule.id, name=name, hint=near))
        return rule
    try:
        with blaming(archetype):
            rule.set_params({**preset.params, **entry.params})
    except Problem as problem:
        rule.problems.append(problem.message)
    return rule
