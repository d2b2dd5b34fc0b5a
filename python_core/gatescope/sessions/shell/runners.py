"""The programs that runners.toml lists, and how much of the code their arguments have them check."""

import posixpath
import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Check, CheckKind
from gatescope.sessions.shell.arguments import Arguments, flags, program_name, split
from gatescope.sessions.shell.tree import UNKNOWN

_VALUED = flags(
    "-c --config -n --maxfail --tb -p -o -W --timeout --reporter --cov-report --junitxml --format --ext -j --jobs "
    "--features --target --manifest-path -count -timeout -tags --select --max-warnings --output-format --durations "
    "--settings --rootdir --config-file -C --cache-dir -r --require --import --cov --cov-fail-under"
)
_JOINED_BY_COLON = re.compile(r"-[a-z]+-testing:")


class Runner(Struct, frozen=True, forbid_unknown_fields=True):
    """runners.toml explains the fields that it sets."""

    kind: CheckKind
    commands: tuple[str, ...] = ()
    summary: tuple[str, ...] = ()
    also: dict[str, str] = {}
    needs: tuple[str, ...] = ()
    fixes: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()
    valued: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    subsets: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()
    suite: str = ""
    includes: tuple[CheckKind, ...] = ()
    anywhere: bool = False
    named: bool = False
    shallow: bool = False
    silent: bool = False
    vague: bool = False
    """Its name, such as `check`, does not say whether it runs tests. Its output may."""
    script: bool = False
    """It may have run nothing if it prints nothing."""


class Recognised(Struct):
    """A check that a program's words ask for, with its runner's entry in the table."""

    runner: Runner
    check: Check
    idle: bool = False
    fixes: bool = False
    many: bool = False
    """It runs once for each package, and goes on after a failure."""
    task: str = ""
    """The name that a task runner was given."""
    lenient: bool = False
    """It was told to succeed though tests fail, so only their summary counts."""


@cache
def table() -> dict[str, list[tuple[list[str], str, Runner]]]:
    """By program: subcommands, ecosystem and runner."""
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    table: dict[str, list[tuple[list[str], str, Runner]]] = {}
    for ecosystem, runners in msgspec.convert(tomllib.loads(text), dict[str, list[Runner]]).items():
        for runner in runners:
            for program, *subcommands in map(str.split, runner.commands):
                table.setdefault(program, []).append((subcommands, ecosystem, runner))
    return table


@cache
def any_runner(ecosystem: str, kind: CheckKind) -> Runner:
    """Stands for whichever one a task hands its arguments to."""
    alike = [r for rows in table().values() for _, own, r in rows if (own, r.kind) == (ecosystem, kind)]
    return Runner(
        kind,
        filters=tuple(sorted({flag for runner in alike for flag in runner.filters})),
        subsets=tuple(sorted({flag for runner in alike for flag in runner.subsets})),
        extras=tuple(sorted({flag for runner in alike for flag in runner.extras})),
    )


def listed(name: str, words: list[str], cwd: str) -> Recognised | None:
    """The check that these words run, if the table has their program and subcommand."""
    if name == "build" and "/" in words[0]:
        return None
    for subcommands, ecosystem, runner in table().get(name, ()):
        if subcommands and not any(subcommands[0] in word for word in words):
            continue
        given = arguments(words, runner)
        if name == "cargo" and given.has("--all"):
            given.flags["--workspace"] = []  # its older spelling
        if runner.anywhere:
            given.operands = [word for word in subcommands if word in given.operands]
        if [posixpath.basename(word) for word in given.operands[: len(subcommands)]] != subcommands:
            continue
        if runner.needs and not given.has(*runner.needs):
            continue
        del given.operands[: len(subcommands)]
        cwd = resolve(
            given.value("-C") if name == "go" else posixpath.dirname(given.value("--manifest-path")), cwd
        )
        kind = "build" if given.has("--no-run") else runner.kind
        check = Check(tool=" ".join([name, *subcommands]), kind=kind, text="", ecosystem=ecosystem)
        check.may_include = [*runner.includes]
        check.packages = given.values("-p", "--package") if "--package" in runner.filters else []
        narrow(check, given, runner, cwd)
        version = words[1:] == ["-v"] and kind != "test"
        idle = version or given.has(*runner.idle) or (name == "vitest" and given.operands[:1] == ["list"])
        return Recognised(runner, check, idle, given.has(*runner.fixes))
    return None


def arguments(words: list[str], runner: Runner, valued: frozenset[str] = frozenset()) -> Arguments:
    """Split a runner's words, knowing which of its flags take a value."""
    valued = _VALUED.union(valued, runner.valued, runner.filters).difference(runner.subsets, runner.needs)
    words = [word for word in without_bare_flags(words) if word[:1] != "+"]
    words = [word.replace(":", "=", 1) if _JOINED_BY_COLON.match(word) else word for word in words]
    return split(words or [""], valued)


def without_bare_flags(words: list[str]) -> list[str]:
    """Drops `--`, and flags whose optional value was left out, as in `make -j test`."""

    def is_bare(word: str, following: str) -> bool:
        if word in ("-j", "--jobs") and program_name(words[0]) == "make":
            return not (following.isdecimal() or UNKNOWN in following)
        return word == "--" or (word == "--cov" and following.startswith("-"))

    following = [*words[2:], ""]
    return words[:1] + [w for w, after in zip(words[1:], following, strict=False) if not is_bare(w, after)]


def narrow(check: Check, given: Arguments, runner: Runner, cwd: str) -> None:
    """Note on the check which paths, names and filters its arguments limit it to."""
    check.filters += _spelt(given, *runner.filters, *runner.subsets)
    check.extras += _spelt(given, *runner.extras)
    if runner.suite:
        check.filters.append(runner.suite)
        check.extras.append(runner.suite)
    operands = [each for each in given.operands if each not in ("run", "discover") and not each.isdecimal()]
    # Together they are one filter: naming fewer of them checks less, not more.
    if names := sorted(operand for operand in operands if runner.named or "::" in operand):
        check.filters.append(" ".join(names))
    for operand in ([] if runner.named else operands) or [""]:
        path = resolve(operand.partition("::")[0], cwd)
        if posixpath.basename(path) == "...":
            path = posixpath.dirname(path)
        elif runner.shallow:
            check.shallow.append(path)
        check.scope.append(path)


def _spelt(given: Arguments, *names: str) -> list[str]:
    return [" ".join([flag, *sorted(given.values(flag))]) for flag in names if given.has(flag)]
