"""Types for an archetype's parameters. Each is written as a list of text, and knows what it matches."""

import re
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field
from pydantic_core import core_schema

from gatescope.base.messages import Problem
from gatescope.base.phrases.rules import Models
from gatescope.sessions.events.types import Action, Change, Command, Read, Run, Search, Spawn
from gatescope.sessions.rules.pasted import as_typed, unwrapped
from gatescope.sessions.shell.patterns import Pattern

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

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


class _Listed(tuple[str, ...]):
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> core_schema.CoreSchema:
        items = core_schema.list_schema(
            core_schema.str_schema(min_length=1, strip_whitespace=True), max_length=1000
        )
        as_list = core_schema.plain_serializer_function_ser_schema(list)
        return core_schema.no_info_after_validator_function(cls._read, items, serialization=as_list)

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
        return self._pattern.search(text) if self else None


class Globs(_Listed):
    """Path patterns as in `.gitignore`, from the workspace's root."""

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

        return GitIgnoreSpec.from_lines(re.sub(r"^\./", "/", glob.replace("\\", "/")) for glob in self)

    def match(self, relative_path: str) -> bool:
        return self._spec.match_file(relative_path)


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
        patterns = {}
        for text in self:
            try:
                patterns[text] = Pattern.parse(text)
            except ValueError:
                raise Problem(Models.NOT_A_COMMAND(text=text)) from None
        return patterns

    def match(self, run: Run) -> str | None:
        """The first pattern that the run fits. A request for help, or a dry run, fits none."""
        fitting = (text for text, pattern in self.patterns.items() if pattern.matches(run.layers))
        return None if run.idle else next(fitting, None)
