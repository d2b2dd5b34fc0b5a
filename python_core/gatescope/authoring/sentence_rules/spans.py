"""Tells a command, or a path, from other text in backticks."""

import re
from functools import lru_cache
from itertools import accumulate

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
_INSTALLS = re.compile(r" *(uv sync|npm ci|(npm|pnpm|yarn|bun|poetry|bundle) install) *")
"""They are not due again after each change."""
_VERBOSITY = re.compile(r" (-v+|--verbose|-q|--quiet)\b(?!-)")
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


def steps_of(commands: list[str]) -> list[str]:
    """The patterns of all that must run, where `a && b` is two. None at all if one has no pattern."""
    steps = [step for command in commands for step in command.split("&&") if not _INSTALLS.fullmatch(step)]
    if any(step.split()[:1] == ["cd"] for step in steps):  # a pattern cannot say where it is run
        return []
    patterns = all_or_none([command_pattern(_VERBOSITY.sub("", step), surely_run=True) for step in steps])
    if len(commands) == 1:
        return patterns
    # A command beside its own variants, as `make test` beside `make test SLOW=1`, is a menu: the plain one will do.
    return [each for each in patterns if not any(re.match(f"{re.escape(p)}[ :-]", each) for p in patterns)]


def all_or_none(items: list[str | None]) -> list[str]:
    """A rule for half of a list would make all of it look checked."""
    return [] if None in items else [item for item in items if item]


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
    if not re.fullmatch(
        r"[\w.@/-]*\w[\w.@/-]*", sample := re.sub(r"(?<!\*)\*(?=[./_])", "x", path)
    ) or path.startswith(("origin/", "@", "../")):
        return None
    return path if surely_folder or "/" in path or _FILE.fullmatch(sample) else None


_TYPESCRIPT = ["*.{ts,tsx,mts,cts}"]
_PROSE = ["*", "!*.{md,mdx,rst,txt}"]
_KNOWN_CODE = {
    "any": (r"(:|\bas|<)\s*any\s*([,;)>=\[|{]|$)", _TYPESCRIPT),
    "as any": (r"\bas any\s*([,;)>.\[\]}]|$)", _TYPESCRIPT),
    "except": (r"^\s*except\s*:", ["*.py"]),
    "var": (r"^\s*var\s", ["*.{js,jsx,mjs,cjs,ts,tsx}"]),
    "unwrap": (r"\.unwrap\(\)", ["*.rs"]),
    "print": (r"(^|[^\w.])print\(", ["*.py"]),
}
_MARKED_CODE = re.compile(
    r"@ts-\w[\w-]*|# ?(type: ignore|noqa|pragma: no cover)|eslint-disable[\w-]*|#\[allow\([\w:]+\)\]"
    r"|as unknown as|!important|import \*|from __future__ import \w+|(map\[string\])?interface\{\}"
)
_CALL = re.compile(r"\.?[\w.:]*\w(?P<mark>!|\(\)?)|(console|fmt|System\.out|[A-Z][a-z]+)\.[a-z]\w\w+")


def is_known_code(text: str) -> bool:
    """Code that has one use only, so that whoever wants something else in its place wants that everywhere."""
    return text.rstrip("():") in {*_KNOWN_CODE, "console.log"} or bool(_MARKED_CODE.fullmatch(text))


def literal(text: str) -> str:
    """A regular expression for just this text, with no more escapes than a reader needs."""
    return re.sub(r"[][\\.+*?(){}|^$]", r"\\\g<0>", text)


def code_pattern(text: str) -> tuple[str, list[str]] | None:
    """A regular expression for the text and the files to look in, if it is surely code and not a mere word."""
    text = text.removeprefix("// ")
    if known := _KNOWN_CODE.get(text.rstrip("():")):
        return known
    if _MARKED_CODE.fullmatch(text):
        return literal(text), _PROSE
    if re.fullmatch(r"""\.?[\w.]+\(["'][\w -]+["']\)""", text):
        return re.sub("[\"']", "[\"']", literal(text)), _PROSE
    if (call := _CALL.fullmatch(text)) and not _FILE.fullmatch(text):
        name = literal(text.removesuffix(call["mark"] or ""))
        return (r"\b" if text[0] != "." else "") + name + ("!" if call["mark"] == "!" else r"\("), _PROSE
    return None


_CHECKING = re.compile(
    r"(?<![a-z])((lint|fmt|format|test|(type)?check|verify|validate)s?\b|spotless|pre-commit)"
)


def is_check(text: str) -> bool:
    """Whether it is a whole command that tests, builds, lints or formats, and then ends."""
    is_whole = all(command_pattern(step, surely_run=True) for step in text.split("&&"))
    is_a_file = bool(re.fullmatch(r"[^ ]+\.(?!sh$)\w+", text))
    return (
        is_whole
        and not is_a_file
        and "watch" not in text
        and bool(check_kinds(text) or _CHECKING.search(text))
    )


def bare_check(command: str) -> str:
    """Without its options and paths: `go test` for `go test -race ./cart`."""
    starts = accumulate(command.split(), "{} {}".format)
    return next((start for start in starts if check_kinds(start) == check_kinds(command)), command)


@lru_cache(maxsize=1024)
def check_kinds(command: str) -> set[str]:
    """The kinds of check, such as `test` and `lint`, that a command would run."""
    steps = Analyser().steps(Command(tool="Bash", text=command), foreseen=True)
    return {step.kind for step in steps if type(step) is Check}
