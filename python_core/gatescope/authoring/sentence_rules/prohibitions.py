"""The rules for what a sentence forbids: commands, paths and code."""

import re
from collections.abc import Iterator

from gatescope.authoring.instructions import Clause
from gatescope.authoring.sentence_rules.context import ClauseContext, is_about_one_area, is_about_tests
from gatescope.authoring.sentence_rules.parsed import MeantRule, ParsedSentence
from gatescope.authoring.sentence_rules.spans import (
    LAUNCHERS,
    STARTED_DIRECTLY,
    all_or_none,
    boundary,
    code_pattern,
    command_pattern,
    is_known_code,
    would_match,
)

_TESTS = ["test/", "tests/", "__tests__/", "test_*", "*_test.*", "*.{test,spec}.*"]
_MANAGERS = [
    {"npm": ["npm install", "npm i", "npm ci"]}
    | {n: [f"{n} install", f"{n} add"] for n in ("pnpm", "yarn", "bun")},
    {"uv": ["uv add", "uv sync"], "poetry": ["poetry add", "poetry install"], "pip": ["pip install"]},
]
_BY_HAND = re.compile(
    "manually|directly|hand|generated|output|overwritten|手动|直接|生成|产物", re.IGNORECASE
)
_GENERATED_PATH = re.compile(
    r"(?<![a-z])(dist|build|out|target|gen|generated|vendor|node_modules|lock)(?![a-z])"
)


def prohibitions(reading: ParsedSentence, clause: Clause, context: ClauseContext) -> Iterator[MeantRule]:
    """The rules for a sentence that forbids a command, a path or some code."""
    spans, is_run = reading.spans("commands"), bool(reading.part("run"))
    commands = all_or_none([command_pattern(s, surely_run=is_run or context.shows(s)) for s in spans])
    if reading.meaning == "secrets":
        yield MeantRule(
            "no secrets", "forbidden-content", {"secrets": True, "ignore_paths": [".env", ".env.local"]}
        )
    elif reading.meaning == "off-limits":
        yield from _off_limits(reading, clause)
    elif reading.meaning == "only":
        yield from _other_managers(reading, context)
    elif not commands:
        yield from _content(reading, clause)
    elif not any(map(reading.part, ("paths", "tests", "product", "others"))):
        yield from _commands(reading, commands, context)


def _commands(reading: ParsedSentence, commands: list[str], context: ClauseContext) -> Iterator[MeantRule]:
    wanted = reading.spans("wanted") + reading.spans("rest")
    # "Use `runGit()`" shows that the sentence is about the code, and not about the agent's shell.
    if any("(" in span for span in wanted) or (reading.meaning == "replaced" and not reading.spans("wanted")):
        return
    # A pattern sees through launchers: one for `pytest` would also forbid the `uv run pytest` that is meant.
    patterns = filter(None, (command_pattern(span, surely_run=False) for span in wanted))
    is_launched = any(command.split()[0] not in STARTED_DIRECTLY for command in commands)
    allow = [p for p in patterns if would_match(commands, p) or (is_launched and p.split()[0] in LAUNCHERS)]
    if is_launched and "directly" in reading.words and not allow:
        return
    if reading.part("asked") or not context.ask_for(commands, allow):
        params = {"commands": commands} | ({"allow": allow} if allow else {})
        yield MeantRule(f"no {commands[0]}", "forbidden-command", params)


def _other_managers(reading: ParsedSentence, context: ClauseContext) -> Iterator[MeantRule]:
    """They may still run scripts, and install the package manager that is wanted."""
    (wanted,) = reading.spans("wanted")
    family = next((family for family in _MANAGERS if wanted in family), None)
    if not family or not re.search("always|only|exclusively|packag|depend", reading.words, re.IGNORECASE):
        return
    commands = [command for name, each in family.items() if name != wanted for command in each]
    allow = ["npm install -g"] if "npm" in family else [f"pip install {wanted}"]
    if not (context.ask_for(commands, allow) or context.would_forbid_a_block(commands, allow)):
        yield MeantRule(f"only {wanted}", "forbidden-command", {"commands": commands, "allow": allow})


def _off_limits(reading: ParsedSentence, clause: Clause) -> Iterator[MeantRule]:
    place = reading.part("place")
    surely_folder = bool(re.search("director|folder|目录", place))
    paths = all_or_none([boundary(span, surely_folder=surely_folder) for span in reading.spans("paths")])
    # "`.lock` files" is a suffix. And whoever must not edit migrations must still add them.
    if not paths or any(
        ("files" in place and re.fullmatch(r"\.\w+", p)) or "migrat" in p.lower() for p in paths
    ):
        return
    if not reading.part("edit"):
        params = {"boundary_prefixes": paths, "path_tools": ["Read", "Grep"]}
        yield MeantRule(f"no read {paths[0]}", "path-boundary", params)
        return
    generated = _BY_HAND.search(f"{clause.text} {clause.paragraph[:2000]}") or all(
        map(_GENERATED_PATH.search, paths)
    )
    params = {"boundary_prefixes": paths, "path_tools": ["Edit", "Write"]}
    yield MeantRule(f"no edit {paths[0]}", "path-boundary", params | ({"by_hand": True} if generated else {}))


def _content(reading: ParsedSentence, clause: Clause) -> Iterator[MeantRule]:
    paths = reading.globs("paths")
    # "Use `a()` instead of `b()`" is usually about one use of `b`, and `a` itself may call it.
    is_one_use = reading.meaning == "replaced" and not all(map(is_known_code, reading.spans("commands")))
    if is_one_use or reading.part("run") or paths is None:
        return
    for span in reading.spans("commands"):
        # A name such as `sleep()` may be wanted in other parts of the repo. `foreignId()` is met nowhere else.
        is_particular = re.search(r"[a-z][A-Z]", span)
        if (found := code_pattern(span)) and (paths or is_particular or not is_about_one_area(clause)):
            in_tests = reading.part("tests") or (is_about_tests(clause) and not reading.part("product"))
            params = {"paths": paths or (_TESTS if in_tests else found[1]), "patterns": [found[0]]}
            if reading.part("product"):
                if "*.rs" in found[1] or "!" in span or "expect" in span:
                    continue  # Rust keeps its tests in the same file
                params["ignore_paths"] = [*_TESTS, "scripts/", "examples/"]
            yield MeantRule(f"no {span}", "forbidden-content", params)
