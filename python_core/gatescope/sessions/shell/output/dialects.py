"""The table of how runners word their results, as compiled patterns."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from gatescope.sessions.events.types import CheckKind

Role = Literal[
    "unstarted", "failed", "empty", "passed", "counts", "broken", "errors", "ran", "finished", "cached",
    "command", "started", "step_passed", "step_failed", "step_pending", "test_passed", "test_skipped",
    "warning", "noise",
]  # fmt: skip
"""What a line may be. dialects.toml explains each."""
ROLES: tuple[Role, ...] = get_args(Role)
VERDICTS: tuple[Role, ...] = ("failed", "empty", "passed")

_CAPTURE = re.compile(r"\(\?P<name>|(?<!\\)\((?![?\]])")


@dataclass(eq=False)
class Dialect:
    """One entry of dialects.toml, which explains the fields."""

    name: str
    sources: dict[Role, list[str]]
    kinds: tuple[CheckKind, ...] = ()
    ecosystem: str = ""
    whole: bool = False
    announcer: str = ""
    closing: str = ""
    cancels: bool = False
    failure: tuple[str, ...] = ()
    repeats: bool = False
    late: bool = False
    between: str = ""
    terse: bool = False
    nested: bool = False

    def marks(self, line: str) -> Iterator["Mark"]:
        """All that the line is in this dialect, with at most one verdict."""
        given: set[str] = set()
        for role, pattern in self._patterns:
            sort = "verdict" if role in VERDICTS else role
            if sort not in given and (match := pattern.match(line)):
                given.add(sort)
                yield Mark(self, role, (match.groupdict().get("name") or "").strip())

    @cached_property
    def _patterns(self) -> list[tuple[Role, re.Pattern[str]]]:
        return [(role, re.compile(source)) for role, each in self.sources.items() for source in each]


class Mark(NamedTuple):
    """What one line means in one dialect."""

    dialect: Dialect
    role: Role
    name: str


@cache
def dialects() -> dict[str, Dialect]:
    """Every entry of `dialects.toml`, by name."""
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: Dialect(name, {role: entry.pop(role) for role in ROLES if role in entry}, **entry)
        for name, entry in table.items()
    }


@cache
def named(*names: str) -> frozenset[Dialect]:
    return frozenset(dialects()[name] for name in names)


@cache
def of_kind(kind: CheckKind) -> frozenset[Dialect]:
    """Those that could speak for a check whose runner is not known."""
    return frozenset(dialect for dialect in dialects().values() if kind in dialect.kinds)


@cache
def of_whole_tasks() -> frozenset[Dialect]:
    """The dialects in which a task runner reports on a task as a whole."""
    return frozenset(dialect for dialect in dialects().values() if dialect.whole)


@lru_cache(maxsize=4096)
def marks_of(line: str) -> tuple[Mark, ...]:
    """All that a line is, in any dialect."""
    pattern, by_group = _recogniser()
    if not (found := pattern.match(line)) or not found.lastindex:
        return ()
    spoken = [by_group.get(group) for group, text in enumerate(found.groups(), 1) if text is not None]
    return tuple(mark for dialect in spoken if dialect for mark in dialect.marks(line))


@cache
def _recogniser() -> tuple[re.Pattern[str], dict[int, Dialect]]:
    """One pattern that tries every dialect, and sets a group for each that has such a line."""
    groups = {f"dialect{number}": each for number, each in enumerate(dialects().values()) if each.sources}
    pattern = re.compile(
        "".join(
            f"(?:(?={_alternatives(chain(*dialect.sources.values()))})(?P<{group}>)|)"
            for group, dialect in groups.items()
        )
    )
    return pattern, {pattern.groupindex[group]: dialect for group, dialect in groups.items()}


def any_line(*roles: Role) -> str:
    """One pattern for the lines of these roles in every dialect."""
    each = (dialect.sources.get(role, ()) for dialect in dialects().values() for role in roles)
    return _alternatives(source for sources in each for source in sources)


def _alternatives(sources: Iterator[str]) -> str:
    return "|".join(dict.fromkeys(_CAPTURE.sub("(?:", source) for source in sources))
