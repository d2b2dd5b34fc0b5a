"""What the name of a task or script says that it checks."""

import re

from gatescope.sessions.events.types import CheckKind
from gatescope.sessions.shell.arguments import flags
from gatescope.sessions.shell.runners import Runner

_LINTERS = flags(
    "lint linter linting eslint biome oxlint ruff flake8 pylint clippy vet golangci rubocop credo "
    "ktlint detekt checkstyle spotless pmd spotbugs swiftlint"
)
_KINDS: list[tuple[CheckKind, frozenset[str]]] = [
    ("typecheck", flags("typecheck typechecks type types tsc mypy pyright phpstan dialyzer")),
    ("lint", _LINTERS),
    ("build", flags("build compile assemble")),
    ("test", flags("test tests spec specs e2e pytest jest vitest unittest runtests rspec phpunit")),
]
_ANY_CHECK = flags("check checks verify validate ci qa")
_NO_CHECK = flags(
    "clean install setup gen generate dev serve start seed deploy data fixtures db create update env prepare"
)
_GENERAL = flags("run all ci check coverage cov once verbose")
_WORD = re.compile(r"e2e|[A-Z]?[a-z0-9]+")

PLAIN_NAME = re.compile(
    r"(run[-_]?)?(\w+[-_])?tests?|test[-_].+|.+[._-](test|spec)|check|lint|build|verify|ci|typecheck"
)
"""Says so plainly enough for a file or a program, whose name could be anything."""


def by_name(task: str) -> tuple[Runner, list[str]] | None:
    """What it is, and the words that narrow it."""
    parts = _words(task)
    if _NO_CHECK.intersection(parts):
        return None
    for kind, names in _KINDS:
        if names.intersection(parts):
            return Runner(kind), [part for part in parts if part == "e2e" or part not in names | _GENERAL]
    if _ANY_CHECK.intersection(parts):
        return Runner("lint", vague=True), [part for part in parts if part not in _ANY_CHECK | _GENERAL]
    return None


def mentions_tests(text: str) -> bool:
    return not dict(_KINDS)["test"].isdisjoint(_words(text))


def _words(name: str) -> list[str]:
    return [part.lower() for part in _WORD.findall(name)]
