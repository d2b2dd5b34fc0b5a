"""What the agents' settings register: hooks, MCP servers, skills and subagents.

Settings hold secrets in commands, arguments, URLs and variables. Only names leave this module.
"""

import json
import os
import re
import shlex
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from gatescope.authoring.markdown import front_matter
from gatescope.authoring.repo import read_text
from gatescope.base.evidence import MIB
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.authoring import InstructionFiles
from gatescope.base.phrases.files import Files
from gatescope.sessions.events.excerpts import digest

Kind = Literal["hook", "mcp", "skill", "subagent"]
Scope = Literal["project", "user"]

MAX_SETTINGS_BYTES = 64 * MIB
MEMORY = "MEMORY.md"
_SCRIPT = re.compile(r"[\w.-]+\.(py|sh|bash|zsh|[cm]?[jt]s|rb|pl|ps1|cmd|bat)", re.ASCII)
_LAUNCHERS = re.compile(
    r"python[\d.]*|(ba|z)?sh|node|bun|deno|ruby|perl|pwsh|uvx?|npx|tsx|run|env|exec|-u|-File"
)


@dataclass(frozen=True)
class Registered:
    """A hook, MCP server, skill or subagent in an agent's settings. A command is kept only as a digest."""

    kind: Kind
    name: str
    agent: str
    scope: Scope
    file: Path
    trigger: str = ""
    matcher: str = ""
    command_digest: str = ""
    serves_gatescope: bool = False


@lru_cache(maxsize=256)
def hook_name(command: str) -> str:
    """The script that the command runs, or else its program. Never one of its arguments."""
    try:
        words = shlex.split(command.replace("\\", "/"))
    except ValueError:
        return "?"
    while words and re.match(r"\w+=", words[0]):
        del words[0]
    names = [word.rpartition("/")[2] if "://" not in word else "" for word in words]
    launched = next((name for name in names if not _LAUNCHERS.fullmatch(name)), "")
    if _SCRIPT.fullmatch(launched):
        return launched
    return names[0] if names and re.fullmatch(r"[\w.-]+", names[0]) else "?"


@dataclass
class Settings:
    """All that the user's and the repo's settings register, read when it is made."""

    root: Path
    entries: list[Registered] = field(default_factory=list)
    skipped: list[Message] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._claude_code()
        self._codex()
        self._skills("dsh", "project", self.root / ".dsh", self.root / ".agents")
        self._skills("dsh", "user", _home("DSH_HOME", ".dsh"), Path.home() / ".agents")

    @property
    def has_memory(self) -> bool:
        """Whether Claude Code keeps a memory index for this repo."""
        project = re.sub("[^A-Za-z0-9]", "-", str(self.root))
        return os.path.lexists(
            _home("CLAUDE_CONFIG_DIR", ".claude") / "projects" / project / "memory" / MEMORY
        )

    def _claude_code(self) -> None:
        agent, project, user = "claude-code", self.root / ".claude", _home("CLAUDE_CONFIG_DIR", ".claude")
        self._file(agent, "project", self.root / ".mcp.json")
        for scope, folder in _scopes(project, user):
            self._file(agent, scope, folder / "settings.json")
            self._file(agent, scope, folder / "settings.local.json")
            self._skills(agent, scope, folder)
            for path in sorted(folder.glob("commands/**/*.md")):
                name = ":".join(path.relative_to(folder / "commands").with_suffix("").parts)
                self.entries.append(Registered("skill", name, agent, scope, path))
            for path in sorted(folder.glob("agents/**/*.md")):
                self.entries.append(Registered("subagent", _declared(path) or path.stem, agent, scope, path))
        path = _home("CLAUDE_CONFIG_DIR", "") / ".claude.json"
        document = self._file(agent, "user", path)
        for folder_name, own in _table(document.get("projects")).items():
            if Path(folder_name) == self.root:
                self.entries += _servers(_table(own), agent, "project", path)

    def _codex(self) -> None:
        for scope, folder in _scopes(self.root / ".codex", _home("CODEX_HOME", ".codex")):
            self._file("codex", scope, folder / "config.toml")
            self._file("codex", scope, folder / "hooks.json")
            self._skills(
                "codex", scope, folder, (self.root if scope == "project" else Path.home()) / ".agents"
            )
            for path in sorted(folder.glob("agents/*.toml")):
                name = self._document(path).get("name")
                self.entries.append(Registered("subagent", str(name or path.stem), "codex", scope, path))

    def _skills(self, agent: str, scope: Scope, *folders: Path) -> None:
        for path in (path for folder in folders for path in sorted(folder.glob("skills/*/SKILL.md"))):
            self.entries.append(Registered("skill", _declared(path) or path.parent.name, agent, scope, path))

    def _file(self, agent: str, scope: Scope, path: Path) -> dict[str, Any]:
        document = self._document(path)
        self.entries += [*_hooks(document, agent, scope, path), *_servers(document, agent, scope, path)]
        return document

    def _document(self, path: Path) -> dict[str, Any]:
        try:
            text = read_text(path, MAX_SETTINGS_BYTES)
            return _table(tomllib.loads(text) if path.suffix == ".toml" else json.loads(text))
        except Problem as problem:
            if problem.message.code not in (Files.FILE_NOT_FOUND.name, Files.FILE_EMPTY.name):
                self.skipped.append(problem.message)
        except (ValueError, RecursionError):  # a parser's own words may quote a secret
            self.skipped.append(InstructionFiles.SETTINGS_INVALID(path=path, format=path.suffix[1:].upper()))
        return {}


def _scopes(project: Path, user: Path) -> list[tuple[Scope, Path]]:
    return [("user", user)] if project == user else [("project", project), ("user", user)]


def _home(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / default)


def _declared(path: Path) -> str:
    with suppress(Problem):
        return front_matter(read_text(path))[0].get("name", "")
    return ""


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _tables(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _hooks(document: dict[str, Any], agent: str, scope: Scope, path: Path) -> Iterator[Registered]:
    for trigger, groups in _table(document.get("hooks")).items():
        for group in _tables(groups):
            for hook in _tables(group.get("hooks")):
                command, matcher = str(hook.get("command", "")), str(group.get("matcher") or "")
                name = hook_name(command) if command else str(hook.get("type", "?"))
                yield Registered("hook", name, agent, scope, path, trigger, matcher, digest(command))


def _servers(document: dict[str, Any], agent: str, scope: Scope, path: Path) -> Iterator[Registered]:
    for name, server in _table(document.get("mcpServers") or document.get("mcp_servers")).items():
        launch = f"{name} {_table(server).get('command')} {_table(server).get('args')}"
        yield Registered("mcp", name, agent, scope, path, serves_gatescope="gatescope" in launch.lower())
