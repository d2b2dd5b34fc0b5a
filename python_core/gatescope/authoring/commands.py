"""Tells a command from other text in backticks."""

import re

from gatescope.rules.params import Commands
from gatescope.sessions.events import Command, Run
from gatescope.shell.analysis import Analyser

_PROGRAMS = """
    apt apt-get aws az bazel black brew bun bundle bunx cargo cat cdk chmod chown cmake composer conda curl dd deno
    docker docker-compose dotnet eslint flake8 gcloud gem gh git go gradle grep helm isort jest just killall kubectl
    make mamba mix mvn mypy nox npm npx pdm pip pip3 pipenv pipx pkill pnpm podman poetry prettier prisma psql pulumi
    pylint pyright pytest python python3 rg rm rspec rsync ruff scp sed ssh sudo swift terraform tofu tox tsc uv uvx
    vercel vitest wget yarn
"""
KNOWN_PROGRAMS = frozenset(_PROGRAMS.split())
_PLAIN_WORDS = re.compile(r"[\w./-]*[a-z][\w./-]*( [\w./:=@*+,%^~\"'-]+)*", re.ASCII)
_TRAILING_PLACEHOLDERS = re.compile(r"( (<[\w -]+>|\.\.\.|…))+$")


def command_pattern(text: str, *, surely_run: bool) -> str | None:
    """The text as a pattern. Unless the sentence says that it is run, `any` or `console.log` would pass for one."""
    pattern = _TRAILING_PLACEHOLDERS.sub("", text.strip().removeprefix("$ "))
    if not _PLAIN_WORDS.fullmatch(pattern):
        return None
    if not (surely_run or pattern.split()[0] in KNOWN_PROGRAMS or pattern.startswith("./")):
        return None
    try:
        Commands([pattern]).patterns  # noqa: B018
    except ValueError:
        return None
    return pattern


def would_match(patterns: list[str], command: str) -> bool:
    """Whether running the command fits one of the patterns, as `uv run pytest` fits `pytest`."""
    steps = Analyser().steps(Command(tool="Bash", text=command), foreseen=True)
    return any(type(step) is Run and Commands(patterns).match(step) for step in steps)
