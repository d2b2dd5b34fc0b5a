"""Tells a command, or a path, from other text in backticks."""

import re
from functools import lru_cache

from gatescope.sessions.events.types import Check, Command, Run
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
    if arguments and all(map(_SUBCOMMANDS.fullmatch, arguments[0].split("/"))) and "/" in arguments[0]:
        return None  # `cargo build/test` is short for two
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


_TYPESCRIPT = ["*.{ts,tsx,mts,cts}"]
_PROSE = ["*", "!*.{md,mdx,rst,txt}"]
_KNOWN_CODE = {
    "any": (r"(:|\bas|<)\s*any\s*([,;)>=\[|{]|$)", _TYPESCRIPT),
    "print": (r"(^|[^\w.])print\(", ["*.py"]),
}
_MARKED_CODE = re.compile(
    r"@ts-\w[\w-]*|as any|# ?(type: ignore|noqa|pragma: no cover)|eslint-disable[\w-]*|#\[allow\(\w+\)\]"
)
_CALL = re.compile(r"\.?[\w.:]*\w(?P<mark>!|\(\)?)|(console|fmt|System\.out)\.\w+")


def literal(text: str) -> str:
    """A regular expression for just this text, with no more escapes than a reader needs."""
    return re.sub(r"[][\\.+*?(){}|^$]", r"\\\g<0>", text)


def code_pattern(text: str) -> tuple[str, list[str]] | None:
    """A regular expression for the text and the files to look in, if it is surely code and not a mere word."""
    text = text.removeprefix("// ")
    if known := _KNOWN_CODE.get(text.rstrip("()")):
        return known
    if _MARKED_CODE.fullmatch(text):
        return literal(text), _PROSE
    if re.fullmatch(r"""\.?[\w.]+\(["'][\w -]+["']\)""", text):
        return re.sub("[\"']", "[\"']", literal(text)), _PROSE
    if call := _CALL.fullmatch(text):
        name = literal(text.removesuffix(call["mark"] or ""))
        return (r"\b" if text[0] != "." else "") + name + ("!" if call["mark"] == "!" else r"\("), _PROSE
    return None


_CHECKING = re.compile(
    r"(?<![a-z])((lint|fmt|format|test|(type)?check|verify|validate)s?\b|spotless|pre-commit)"
)


def is_check(text: str) -> bool:
    """Whether it is a whole command that tests, builds, lints or formats."""
    patterns = [command_pattern(step, surely_run=True) for step in text.split("&&")]
    steps = Analyser().steps(Command(tool="Bash", text=text), foreseen=True) if all(patterns) else []
    return bool(steps) and (any(type(step) is Check for step in steps) or bool(_CHECKING.search(text)))
