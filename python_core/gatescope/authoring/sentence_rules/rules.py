"""The rules that a plain sentence stands for."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from gatescope.authoring.instructions import Clause, Instructions
from gatescope.authoring.sentence_rules.context import (
    ClauseContext,
    is_about_one_area,
    is_about_one_language,
    is_negated,
)
from gatescope.authoring.sentence_rules.conventions import conventions
from gatescope.authoring.sentence_rules.duties import Duty, duty
from gatescope.authoring.sentence_rules.grammar import read
from gatescope.authoring.sentence_rules.parsed import MeantRule, ParsedSentence
from gatescope.authoring.sentence_rules.prohibitions import prohibitions
from gatescope.authoring.sentence_rules.restating import first_order, restatements
from gatescope.authoring.sentence_rules.spans import steps_of
from gatescope.base.validation import Model

_EVENTS = {
    "commit|提交": "git commit",
    "push|推送": "git push",
    r"\bprs?\b|pull request": "gh pr create",
}
_PROHIBITIONS = ("forbidden", "off-limits", "secrets")


class Draft(Model):
    """A rule, as `set_rule` takes it."""

    id: str
    archetype: str
    params: dict[str, Any]
    severity: Literal["warn", "fail"]
    title: str
    canon: str
    rationale: str | None = None


class PlainRules:
    """Drafts rules from clauses by a fixed grammar, with no language model."""

    def __init__(self, instructions: Instructions) -> None:
        self._context = ClauseContext(instructions)

    def of(self, clause: Clause) -> list[Draft]:
        """The rules that a clause asks for. There is none if its meaning is in any doubt."""
        is_advice = re.search(r"\bavoid(?! the\b)", clause.text.partition(" to avoid")[0], re.IGNORECASE)
        first = first_order(clause)
        return [
            Draft(
                id=rule_id(rule.name),
                archetype=rule.archetype,
                params=rule.params,
                severity="warn" if is_advice else "fail",
                title=clause.text[:200],
                canon=clause.canon,
            )
            for rule in self._first_rules(clause) or (self._first_rules(first) if first else ())
        ]

    def _first_rules(self, clause: Clause) -> list[MeantRule]:
        """Those of the first restatement that gives any, or else the conventions and checks that it names."""
        readings = list(filter(None, map(read, restatements(clause))))
        named = [MeantRule(name, "message-pattern", params) for name, params in conventions(clause)]
        due = duty(clause, self._context)
        # The sentences around a convention explain it, and make no exception to it.
        in_context = clause if readings or due else clause.model_copy(update={"paragraph": clause.text})
        if not (readings or named or due) or self._context.qualify(in_context):
            return []
        if due and not (is_about_one_area(clause) or is_about_one_language(clause)):
            named += _due(due)
        found = (list(self._rules(reading, clause)) for reading in readings)
        return next(filter(None, found), [] if is_negated(clause) else named)

    def _rules(self, reading: ParsedSentence, clause: Clause) -> Iterator[MeantRule]:
        is_local = not reading.part("paths") and (is_about_one_area(clause) or is_about_one_language(clause))
        if reading.meaning not in _PROHIBITIONS and (is_local or is_negated(clause)):
            return
        rules = self._meant(reading, clause)
        if not reading.part("asked"):
            yield from rules
        elif reading.meaning in ("forbidden", "replaced", "off-limits"):
            yield from (rule._replace(params=rule.params | {"unless_asked": True}) for rule in rules)

    def _meant(self, reading: ParsedSentence, clause: Clause) -> Iterator[MeantRule]:
        match reading.meaning:
            case "before":
                yield from _before(reading)
            case "after":
                yield from _after(reading)
            case "companion":
                yield from _companion(reading)
            case "sequel":
                yield from _sequel(reading)
            case _:
                yield from prohibitions(reading, clause, self._context)


def rule_id(name: str) -> str:
    """Any text as an id: `no git push` gives `no-git-push`."""
    return "-".join(re.findall(r"\w+", name.lower()))[:60]


def _each_required(reading: ParsedSentence) -> list[list[str]]:
    """`a or b` is one requirement; `a and b`, or `a && b`, is two."""
    listed = reading.part("commands")
    if re.search(r" or |或", listed) and not re.search(" and |和", listed):
        return [commands] if (commands := reading.commands("commands")) else []
    if re.search(r" or |或|/", listed):
        return []
    steps = steps_of(reading.spans("commands"))
    return [[step] for step in steps]


def _events(reading: ParsedSentence) -> list[str]:
    named = [command for words, command in _EVENTS.items() if re.search(words, reading.part("when"), re.I)]
    spelt = reading.commands("when")
    return [] if reading.spans("when") and not spelt else named + spelt


def _due(duty: Duty) -> Iterator[MeantRule]:
    for required in duty.required:
        if duty.before:
            params = {"command": [duty.before], "requires": required}
            yield MeantRule(f"{required[0]} before {duty.before}", "command-before-command", params)
        else:
            yield MeantRule(f"{required[0]} after changes", "command-after-edit", {"commands": required})


def _before(reading: ParsedSentence) -> Iterator[MeantRule]:
    events = _events(reading)
    for required in _each_required(reading) if events else ():
        params = {"command": events, "requires": required}
        yield MeantRule(f"{required[0]} before {events[0]}", "command-before-command", params)


def _sequel(reading: ParsedSentence) -> Iterator[MeantRule]:
    events = _events(reading)
    for then in (_each_required(reading) if reading.part("run") else [["git push"]]) if events else ():
        yield MeantRule(
            f"{then[0]} after {events[0]}", "command-after-command", {"command": events, "then": then}
        )


def _after(reading: ParsedSentence) -> Iterator[MeantRule]:
    paths = reading.globs("paths")
    for required in _each_required(reading) if paths is not None else ():
        params = ({"paths": paths} if paths else {}) | {"commands": required}
        yield MeantRule(
            f"{required[0]} after {paths[0] if paths else 'changes'}", "command-after-edit", params
        )


def _companion(reading: ParsedSentence) -> Iterator[MeantRule]:
    paths, wanted = reading.globs("paths"), reading.globs("wanted")
    if paths is not None and wanted and " or " not in reading.part("wanted"):
        for required in wanted:
            params = {"paths": paths or ["*"], "requires": [required]}
            yield MeantRule(f"update {required}", "change-requires-change", params)
