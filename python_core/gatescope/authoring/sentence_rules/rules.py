"""The rules that a plain sentence stands for."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from gatescope.authoring.instructions import Clause, Instructions
from gatescope.authoring.sentence_rules.context import (
    ClauseContext,
    is_about_one_area,
    is_about_one_language,
    is_about_tests,
    is_negated,
)
from gatescope.authoring.sentence_rules.conventions import conventions
from gatescope.authoring.sentence_rules.grammar import ParsedSentence, read
from gatescope.authoring.sentence_rules.restating import restatements
from gatescope.authoring.sentence_rules.spans import (
    LAUNCHERS,
    STARTED_DIRECTLY,
    boundary,
    code_pattern,
    command_pattern,
    would_match,
)
from gatescope.base.validation import Model

_EVENTS = {
    "commit|提交": "git commit",
    "push|推送": "git push",
    r"\bprs?\b|pull request": "gh pr create",
}
_PROHIBITIONS = ("forbidden", "off-limits", "secrets")
_TESTS = ["test/", "tests/", "__tests__/", "test_*", "*_test.*", "*.{test,spec}.*"]
_INSTALLS = re.compile(r" *(uv sync|npm ci|(npm|pnpm|yarn|bun|poetry|bundle) install) *")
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
    """Drafts rules from clauses by a fixed grammar, with no language model."""

    def __init__(self, instructions: Instructions) -> None:
        self._context = ClauseContext(instructions.clauses)

    def of(self, clause: Clause) -> list[Draft]:
        """The rules that a clause asks for. There is none if its meaning is in any doubt."""
        is_advice = re.search(r"\bavoid(?! the\b)", clause.text.partition(" to avoid")[0], re.IGNORECASE)
        return [
            Draft(
                id=rule_id(rule.name),
                archetype=rule.archetype,
                params=rule.params,
                severity="warn" if is_advice else "fail",
                title=clause.text[:200],
                canon=clause.canon,
            )
            for rule in self._first_rules(clause)
        ]

    def _first_rules(self, clause: Clause) -> list[_Rule]:
        """Those of the first restatement that gives any, or else the conventions that it names."""
        readings = list(filter(None, map(read, restatements(clause))))
        named = [_Rule(name, "message-pattern", params) for name, params in conventions(clause)]
        if not (readings or named) or self._context.qualify(clause):
            return []
        found = (list(self._rules(reading, clause)) for reading in readings)
        return next(filter(None, found), [] if is_negated(clause) else named)

    def _rules(self, reading: ParsedSentence, clause: Clause) -> Iterator[_Rule]:
        is_local = not reading.part("paths") and (is_about_one_area(clause) or is_about_one_language(clause))
        if reading.meaning not in _PROHIBITIONS and (is_local or is_negated(clause)):
            return
        rules = self._meant(reading, clause)
        if not reading.part("asked"):
            yield from rules
        elif reading.meaning in ("forbidden", "replaced", "off-limits"):
            yield from (rule._replace(params=rule.params | {"unless_asked": True}) for rule in rules)

    def _meant(self, reading: ParsedSentence, clause: Clause) -> Iterator[_Rule]:
        match reading.meaning:
            case "forbidden" | "replaced" if _commands(reading, "commands"):
                yield from () if reading.part("paths") or reading.part("others") else self._forbidden(reading)
            case "forbidden" | "replaced":
                yield from _content(reading, clause)
            case "off-limits":
                yield from _off_limits(reading, clause)
            case "before":
                yield from _before(reading)
            case "after":
                yield from _after(reading)
            case "companion":
                yield from _companion(reading)
            case "sequel":
                yield from _sequel(reading)
            case "secrets":
                params = {"secrets": True, "ignore_paths": [".env", ".env.local"]}
                yield _Rule("no secrets", "forbidden-content", params)

    def _forbidden(self, reading: ParsedSentence) -> Iterator[_Rule]:
        commands, wanted = _commands(reading, "commands"), reading.spans("wanted") + reading.spans("rest")
        # "Use `runGit()`" shows that the sentence is about the code, and not about the agent's shell.
        if any("(" in span for span in wanted):
            return
        # A pattern sees through launchers: one for `pytest` would also forbid the `uv run pytest` that is meant.
        patterns = filter(None, (command_pattern(span, surely_run=False) for span in wanted))
        is_launched = any(command.split()[0] not in STARTED_DIRECTLY for command in commands)
        allow = [
            p for p in patterns if would_match(commands, p) or (is_launched and p.split()[0] in LAUNCHERS)
        ]
        if is_launched and "directly" in reading.words and not allow:
            return
        if reading.part("asked") or not self._context.ask_for(commands, allow):
            params = {"commands": commands} | ({"allow": allow} if allow else {})
            yield _Rule(f"no {commands[0]}", "forbidden-command", params)


def rule_id(name: str) -> str:
    """Any text as an id: `no git push` gives `no-git-push`."""
    return "-".join(re.findall(r"\w+", name.lower()))[:60]


def _all_or_none(items: list[str | None]) -> list[str]:
    """A rule for half of a list would make all of it look checked."""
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
    # An install is not due again after each change, and a quiet run checks as much as a verbose one.
    steps = [
        re.sub(r" (-v+|--verbose|-q|--quiet)\b(?!-)", "", s) for s in steps if not _INSTALLS.fullmatch(s)
    ]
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


def _events(reading: ParsedSentence) -> list[str]:
    named = [command for words, command in _EVENTS.items() if re.search(words, reading.part("when"), re.I)]
    spelt = _commands(reading, "when")
    return [] if reading.spans("when") and not spelt else named + spelt


def _before(reading: ParsedSentence) -> Iterator[_Rule]:
    events = _events(reading)
    for required in _each_required(reading) if events else ():
        params = {"command": events, "requires": required}
        yield _Rule(f"{required[0]} before {events[0]}", "command-before-command", params)


def _sequel(reading: ParsedSentence) -> Iterator[_Rule]:
    events = _events(reading)
    for then in (_each_required(reading) if reading.part("run") else [["git push"]]) if events else ():
        yield _Rule(
            f"{then[0]} after {events[0]}", "command-after-command", {"command": events, "then": then}
        )


def _globs(reading: ParsedSentence, part: str) -> list[str] | None:
    """None if one of the spans is no path."""
    globs = [re.sub(r"^(?=\.(py|tsx?|jsx?|go|rs|proto|sql)$)", "*", span) for span in reading.spans(part)]
    samples = (re.sub(r"\{(\w+)[\w,]*\}", r"\1", glob.replace("*", "x")) for glob in globs)
    return globs if all(boundary(sample, surely_folder=False) for sample in samples) else None


def _after(reading: ParsedSentence) -> Iterator[_Rule]:
    paths = _globs(reading, "paths")
    for required in _each_required(reading) if paths is not None else ():
        params = ({"paths": paths} if paths else {}) | {"commands": required}
        yield _Rule(f"{required[0]} after {paths[0] if paths else 'changes'}", "command-after-edit", params)


def _companion(reading: ParsedSentence) -> Iterator[_Rule]:
    paths, wanted = _globs(reading, "paths"), _globs(reading, "wanted")
    if paths is not None and wanted and " or " not in reading.part("wanted"):
        for required in wanted:
            params = {"paths": paths or ["*"], "requires": [required]}
            yield _Rule(f"update {required}", "change-requires-change", params)


def _content(reading: ParsedSentence, clause: Clause) -> Iterator[_Rule]:
    paths = _globs(reading, "paths")
    # "Use `a()` instead of `b()`" is usually about one use of `b`, and `a` itself may call it.
    if reading.meaning == "replaced" or reading.part("run") or paths is None:
        return
    for span in reading.spans("commands"):
        # A name such as `sleep()` may be wanted in other parts of the repo. `foreignId()` is met nowhere else.
        is_particular = re.search(r"[a-z][A-Z]", span)
        if (found := code_pattern(span)) and (paths or is_particular or not is_about_one_area(clause)):
            files = paths or (_TESTS if is_about_tests(clause) else found[1])
            yield _Rule(f"no {span}", "forbidden-content", {"paths": files, "patterns": [found[0]]})
