"""Tells a command, or a path, from other text in backticks."""

import re
from functools import lru_cache

from gatescope.sessions.events.types import Command, Run
from gatescope.sessions.rules.params import Commands
from gatescope.sessions.shell.analysis import Analyser

_STARTED_DIRECTLY = """
    apt apt-get aws az bazel brew bun bundle bunx cargo cat chmod chown cmake composer conda curl dd deno docker
    docker-compose dotnet gcloud gem gh git go gofmt goimports golangci-lint gradle grep helm jj just kill killall
    kubectl make mamba mix mvn npm npx pdm pip pip3 pipenv pipx pkill pnpm podman poetry psql pulumi rg rm rsync
    rustfmt scp sed ssh sudo swift terraform tofu uv uvx wget yarn
"""
_LAUNCHED = """
    biome black cdk eslint flake8 isort jest mypy node nox pre-commit prettier prisma pylint pyright pytest python
    python3 rspec rubocop ruff tox ts-node tsc vercel vitest
"""
STARTED_DIRECTLY = frozenset(_STARTED_DIRECTLY.split())
"""Programs that nobody starts through a launcher such as `uv run` or `npx`."""
KNOWN_PROGRAMS = STARTED_DIRECTLY | frozenset(_LAUNCHED.split())
LAUNCHERS = frozenset({"bun", "bundle", "bunx", "npm", "npx", "pdm", "pnpm", "poetry", "uv", "uvx", "yarn"})

_PLAIN_WORDS = re.compile(r"[\w./-]*[a-z][\w./-]*( [\w./:=@*+,%^~\"'-]+)*", re.ASCII)
_SUBCOMMANDS = re.compile(
    "build|checkout|clean|commit|db|format|install|lint|migrate|push|rebase|reset|run|test"
)
_ANY_PACKAGE = re.compile(r"(?:(?<= install)|(?<= add)) <[\w -]+>$")
_SUFFIXES = (
    "c|cfg|cpp|css|csv|env|go|h|html|ini|java|[cm]?[jt]sx?|jsonl?|lockb?|md|mod|php|proto|py|rb|rs|sh|sql|sum"
)
_FILE = re.compile(rf"[\w.@-]+\.({_SUFFIXES}|toml|txt|xml|ya?ml)|\.[\w.-]+|[A-Z][a-z]+file|LICENSE", re.ASCII)


def command_pattern(text: str, *, surely_run: bool) -> str | None:
    """The text as a pattern. Unless the sentence says that it is run, `any` or `console.log` would pass for one."""
    written = re.sub(r" (\.\.\.|…)$", "", text.strip().removeprefix("$ "))
    if "*" in written.split():  # to the reader the shell's own star, but to a pattern any word at all
        return None
    pattern = _ANY_PACKAGE.sub(" *", written)
    if not _PLAIN_WORDS.fullmatch(pattern):
        return None
    program, *arguments = pattern.split()
    # `lint` is the name of a script, and `db push` the end of a command. Neither would ever match.
    is_whole = "/" in program or (bool(arguments) and not _SUBCOMMANDS.fullmatch(program))
    if not (program in KNOWN_PROGRAMS or program.startswith("./") or (surely_run and is_whole)):
        return None
    try:
        return pattern if would_match([pattern], pattern) else None
    except ValueError:
        return None


def would_match(patterns: list[str], command: str) -> bool:
    """Whether running the command fits one of the patterns, as `uv run pytest` fits `pytest`."""
    return any(map(Commands(patterns).match, _runs(command)))


@lru_cache(maxsize=1024)
def _runs(command: str) -> list[Run]:
    steps = Analyser().steps(Command(tool="Bash", text=command), foreseen=True)
    return [step for step in steps if type(step) is Run]


def boundary(text: str, *, surely_folder: bool) -> str | None:
    """The text as a path, which `req.body` and `main` are not."""
    path = re.sub(r"^\./|(?<=/)\*\*?(/\*)?$", "", text)
    if not re.fullmatch(r"[\w.@/-]*\w[\w.@/-]*", path) or path.startswith(("origin/", "@", "../")):
        return None
    return path if surely_folder or "/" in path or _FILE.fullmatch(path) else None
