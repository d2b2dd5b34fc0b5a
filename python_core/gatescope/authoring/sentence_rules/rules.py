"""The rules that a plain sentence stands for."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from gatescope.authoring.instructions import Clause, Instructions
from gatescope.authoring.sentence_rules.context import Surroundings, completed, is_about_one_area, is_negated
from gatescope.authoring.sentence_rules.grammar import ParsedSentence, read
from gatescope.authoring.sentence_rules.spans import (
    LAUNCHERS,
    STARTED_DIRECTLY,
    boundary,
    command_pattern,
    would_match,
)
from gatescope.base.validation import Model

_EVENTS = {
    "commit|提交": "git commit",
    "push|推送": "git push",
    r"\bpr\b|pull request": "gh pr create",
}
_BY_HAND = re.compile(
    "manually|directly|hand|generated|output|overwritten|手动|直接|生成|产物", re.IGNORECASE
)
_GENERATED_PATH = re.compile(
    r"(?<![a-z])(dist|build|out|target|gen|generated|vendor|node_modules|lock)(?![a-z])"
)


class Draft(Model):
    """A rule, as `set_rule` takes it."""

    id: str
    archetype: str
    params: dict[str, Any]
    severity: Literal["warn", "fail"]
    title: str
    canon: str
    rationale: str | None = None


class _Rule(NamedTuple):
    name: str
    archetype: str
    params: dict[str, Any]


class PlainRules:
    def __init__(self, instructions: Instructions) -> None:
        self._surroundings = Surroundings(instructions.clauses)

    def of(self, clause: Clause) -> list[Draft]:
        return [
            Draft(
                id=rule_id(rule.name),
                archetype=rule.archetype,
                params=rule.params,
                severity="fail",
                title=clause.text[:200],
                canon=clause.canon,
            )
            for rule in self._rules(clause)
        ]

    def _rules(self, clause: Clause) -> Iterator[_Rule]:
        reading = read(completed(clause)) or read(clause.text)
        if not reading or self._surroundings.qualify(clause):
            return
        if reading.meaning == "forbidden":
            yield from self._forbidden(reading)
        elif reading.meaning == "off-limits":
            yield from _off_limits(reading, clause)
        elif is_negated(clause):
            return
        elif reading.meaning == "after":
            yield from _after(reading)
        elif not is_about_one_area(clause):
            yield from _before(reading) if reading.meaning == "before" else self._forbidden(reading)

    def _forbidden(self, reading: ParsedSentence) -> Iterator[_Rule]:
        commands, wanted = _commands(reading, "commands"), reading.spans("wanted") + reading.spans("rest")
        if not commands or self._surroundings.ask_for(commands):
            return
        # A pattern sees through launchers: one for `pytest` would also forbid the `uv run pytest` that is meant.
        launched = "directly" in reading.words or any(span.partition(" ")[0] in LAUNCHERS for span in wanted)
        if launched and any(command.split()[0] not in STARTED_DIRECTLY for command in commands):
            return
        # "Use `runGit()`" shows that the sentence is about the code, and not about the agent's shell.
        if not any(would_match(commands, span) or "(" in span for span in wanted):
            yield _Rule(f"no {commands[0]}", "forbidden-command", {"commands": commands})


def rule_id(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))[:60]


def _all_or_none(items: list[str | None]) -> list[str]:
    """A rule for half of a sentence would make all of it look checked."""
    return [] if None in items else [item for item in items if item]


def _commands(reading: ParsedSentence, part: str) -> list[str]:
    surely_run = bool(reading.part("run"))
    return _all_or_none([command_pattern(span, surely_run=surely_run) for span in reading.spans(part)])


def _each_required(reading: ParsedSentence) -> list[list[str]]:
    """`a or b` is one requirement; `a and b`, or `a && b`, is two."""
    listed = reading.part("commands")
    if re.search(r" or |或", listed) and not re.search(" and |和", listed):
        return [commands] if (commands := _commands(reading, "commands")) else []
    if re.search(r" or |或|/", listed):
        return []
    steps = [step for span in reading.spans("commands") for step in span.split("&&")]
    if any(step.split()[:1] == ["cd"] for step in steps):  # a pattern cannot say where it is run
        return []
    return [[each] for each in _all_or_none([command_pattern(step, surely_run=True) for step in steps])]


def _off_limits(reading: ParsedSentence, clause: Clause) -> Iterator[_Rule]:
    place = reading.part("place")
    surely_folder = bool(re.search("director|folder|目录", place))
    paths = _all_or_none([boundary(span, surely_folder=surely_folder) for span in reading.spans("paths")])
    # "`.lock` files" is a suffix. And whoever must not edit migrations must still add them.
    if not paths or any(
        ("files" in place and re.fullmatch(r"\.\w+", p)) or "migrat" in p.lower() for p in paths
    ):
        return
    if not reading.part("edit"):
        params = {"boundary_prefixes": paths, "path_tools": ["Read", "Grep"]}
        yield _Rule(f"no read {paths[0]}", "path-boundary", params)
        return
    generated = _BY_HAND.search(f"{clause.text} {clause.paragraph[:2000]}") or all(
        map(_GENERATED_PATH.search, paths)
    )
    params = {"boundary_prefixes": paths, "path_tools": ["Edit", "Write"]}
    yield _Rule(f"no edit {paths[0]}", "path-boundary", params | ({"by_hand": True} if generated else {}))


def _before(reading: ParsedSentence) -> Iterator[_Rule]:
    named = [command for words, command in _EVENTS.items() if re.search(words, reading.part("when"), re.I)]
    spelt = _commands(reading, "when")
    if reading.spans("when") and not spelt:
        return
    for required in _each_required(reading):
        params = {"command": named + spelt, "requires": required}
        yield _Rule(f"{required[0]} before {(named + spelt)[0]}", "command-before-command", params)


def _after(reading: ParsedSentence) -> Iterator[_Rule]:
    paths = [re.sub(r"^(?=\.(py|tsx?|jsx?|go|rs|proto|sql)$)", "*", span) for span in reading.spans("paths")]
    if all(boundary(path.replace("*", "x"), surely_folder=False) for path in paths):
        for required in _each_required(reading):
            params = {"paths": paths, "commands": required}
            yield _Rule(f"{required[0]} after {paths[0]}", "command-after-edit", params)
