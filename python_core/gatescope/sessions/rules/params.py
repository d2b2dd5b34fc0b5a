"""Types for an archetype's parameters. Each is written as a text or a list of them, and knows what it matches."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field
from pydantic_core import SchemaError, SchemaValidator, core_schema

from gatescope.base.messages import Problem
from gatescope.base.phrases.rules import Models
from gatescope.sessions.events.types import Action, Change, Command, Read, Run, Search, Spawn
from gatescope.sessions.rules.pasted import as_expression, as_typed, unwrapped
from gatescope.sessions.shell.patterns import Pattern

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_LONGEST = 2000
_MOST_ALTERNATIVES = 100
Positive = Annotated[int, Field(ge=1)]

_KINDS = {
    name: kind
    for kind, names in {
        "read": "read notebookread read_image view_image",
        "grep": "grep",
        "glob": "glob ls",
        "change": "edit write multiedit notebookedit apply_patch str_replace_editor",
        "command": "bash powershell pwsh shell exec_command",
        "spawn": "agent task subagent spawn_agent",
    }.items()
    for name in names.split()
}
_EVENT_KINDS = {Read: "read", Change: "change", Command: "command", Spawn: "spawn"}


def _listed(given: object) -> object:
    """One text stands for a list of one, unless it looks like a list itself."""
    return [given] if isinstance(given, str) and ", " not in given else given


class _Listed(tuple[str, ...]):
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        items = core_schema.list_schema(
            core_schema.str_schema(min_length=1, max_length=_LONGEST), max_length=1000
        )
        as_list = core_schema.plain_serializer_function_ser_schema(list)
        one_or_many = core_schema.no_info_before_validator_function(_listed, items)
        return core_schema.no_info_after_validator_function(cls._read, one_or_many, serialization=as_list)

    @classmethod
    def _read(cls, items: list[str]) -> Self:
        return cls._checked([cls._as_meant(item) for item in items])

    @staticmethod
    def _as_meant(item: str) -> str:
        return unwrapped(item)

    @classmethod
    def _checked(cls, items: list[str]) -> Self:
        return cls(items)


class Tools(_Listed):
    """Tool names. Each stands for its kind of action: `Read` covers `cat`, and DSH's `read`."""

    @cached_property
    def _kinds(self) -> set[str]:
        return {_KINDS.get(name.lower(), name.lower()) for name in self}

    def cover(self, action: Action) -> bool:
        """Whether the action is of a kind that one of these tools stands for."""
        kind = (
            ("glob" if action.names_only else "grep")
            if type(action) is Search
            else _EVENT_KINDS.get(type(action))
        )
        return kind in self._kinds or (not kind and not action.step and action.tool.lower() in self._kinds)


class Words(_Listed):
    """Whole words or phrases, in any letter case."""

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        def bounded(word: str) -> str:
            before, after = (re.fullmatch("[A-Za-z0-9]", edge) for edge in (word[0], word[-1]))
            return r"(?<![A-Za-z0-9])" * bool(before) + re.escape(word) + r"(?![A-Za-z0-9])" * bool(after)

        return re.compile("|".join(map(bounded, self)) or "(?!)", re.IGNORECASE)

    def find(self, text: str) -> re.Match[str] | None:
        """The first of them that occurs in the text."""
        return self._pattern.search(text) if self else None


class Globs(_Listed):
    """Path patterns as in `.gitignore`, from the workspace's root. `*.{ts,tsx}` stands for two."""

    @classmethod
    def _checked(cls, items: list[str]) -> Self:
        for item in items:
            try:
                cls([item]).match("")
            except (ValueError, re.error):
                raise Problem(Models.NOT_A_GLOB(text=item)) from None
        return cls(items)

    @cached_property
    def _spec(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec

        globs = (glob for item in self for glob in _expanded(item))
        return GitIgnoreSpec.from_lines(re.sub(r"^\./", "/", glob.replace("\\", "/")) for glob in globs)

    def match(self, relative_path: str) -> bool:
        """Whether a path fits. Give it as `Workspace.relative` spells it."""
        return self._spec.match_file(relative_path)


def _expanded(glob: str) -> list[str]:
    parts = re.split(r"\{([^{}]*,[^{}]*)\}", glob)
    choices = [part.split(",") if at % 2 else [part] for at, part in enumerate(parts)]
    if math.prod(map(len, choices)) > _MOST_ALTERNATIVES:
        raise ValueError(glob)
    return ["".join(map(str.strip, each)) for each in product(*choices)]


class Regexes(_Listed):
    """Regular expressions in Rust's syntax: Python's without look-around and back-references. They are
    matched in linear time."""

    @staticmethod
    def _as_meant(item: str) -> str:
        return as_expression(item)

    @classmethod
    def _checked(cls, items: list[str]) -> Self:
        regexes = cls(items)
        regexes._matchers  # noqa: B018  A bad one is refused now.
        return regexes

    @cached_property
    def _matchers(self) -> dict[str, SchemaValidator]:
        matchers = {}
        for text in self:
            try:
                matchers[text] = SchemaValidator(
                    core_schema.str_schema(pattern=text, regex_engine="rust-regex")
                )
            except SchemaError as error:
                cause = str(error).strip().splitlines()[-1].strip().rpartition("rror: ")[2]
                raise Problem(Models.NOT_A_REGEX(text=text, cause=cause)) from None
        return matchers

    def lines_in(self, text: str, *, across: bool = False) -> Iterator[tuple[str, str]]:
        """Each line that a pattern matches, after that pattern. With `across`, else the whole text."""
        text = text.encode(errors="replace").decode()
        for pattern, matcher in self._matchers.items():
            lines = list(filter(matcher.isinstance_python, text.splitlines()))
            if across and not lines and matcher.isinstance_python(text):
                lines = [text]
            yield from ((pattern, line.strip()) for line in lines)

    def lacking(self, text: str) -> list[str]:
        """The patterns that match neither the text nor its first line."""
        text = text.encode(errors="replace").decode()
        forms = [text, *text.splitlines()[:1]]
        return [
            pattern for pattern, each in self._matchers.items() if not any(map(each.isinstance_python, forms))
        ]


class Commands(_Listed):
    """Command patterns. Each matches by program, subcommand and flags, in any order and through wrappers."""

    @staticmethod
    def _as_meant(item: str) -> str:
        return as_typed(item)

    @classmethod
    def _checked(cls, items: list[str]) -> Self:
        commands = cls(items)
        commands.patterns  # noqa: B018  A bad one is refused now.
        return commands

    @cached_property
    def patterns(self) -> dict[str, Pattern]:
        """Each pattern as it was parsed, by its text."""
        patterns = {}
        for text in self:
            try:
                patterns[text] = Pattern.parse(text)
            except ValueError:
                raise Problem(Models.NOT_A_COMMAND(text=text)) from None
        return patterns

    def matching(self, run: Run) -> list[str]:
        """The patterns that the run fits. A request for help, or a dry run, fits none."""
        return [] if run.idle else [text for text, each in self.patterns.items() if each.matches(run.layers)]

    def match(self, run: Run) -> str | None:
        """The first of those."""
        return next(iter(self.matching(run)), None)
