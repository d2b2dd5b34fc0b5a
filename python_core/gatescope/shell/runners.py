"""Which programs are checks: those in the table, and tasks and scripts whose names say so."""

import posixpath
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from gatescope.sessions.events import Check, CheckKind
from gatescope.sessions.paths import resolve
from gatescope.shell.arguments import Arguments, flags, program_name, split

_VALUED = flags(
    "-c --config -n --maxfail --tb -p -o -W --timeout --reporter --cov-report --junitxml --format --ext -j --jobs "
    "--features --target --manifest-path -count -timeout -tags --select --max-warnings --output-format --durations "
    "--settings --rootdir --config-file -C --cache-dir -r --require --import"
)
_CHDIR = ("-C", "--directory", "--prefix", "--dir", "--cwd")
_SELECTING = ("--filter", "-F", "-w", "--workspace", "-pl", "--tests")
_TASK_VALUED = flags("-f --file -j --jobs -t --target") | {*_CHDIR, *_SELECTING}
_PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_TASK_RUNNERS = dict.fromkeys(("make", "just", "task", "rake", "ninja", "poe", "invoke", "mise", "mage"), "")
_TASK_RUNNERS |= dict.fromkeys((*_PACKAGE_MANAGERS, "turbo", "nx", "lerna"), "node")
_TASK_RUNNERS |= dict.fromkeys(("mvn", "gradle", "sbt", "ant", "lein"), "jvm") | {"composer": "php"}
_INTERPRETERS = flags("python node bash sh zsh ruby perl php tsx ts-node pwsh")

_TASK_KINDS: list[tuple[CheckKind, frozenset[str]]] = [
    ("typecheck", flags("typecheck typechecks type types tsc mypy pyright")),
    ("lint", flags("lint eslint ruff clippy vet flake8")),
    ("build", flags("build compile assemble")),
    ("test", flags("test tests spec specs e2e pytest jest vitest unittest runtests")),
]
_ANY_CHECK = flags("check checks verify validate ci qa")
_NO_CHECK = flags(
    "clean install setup gen generate dev serve start seed deploy data fixtures db create update env"
)
_SCRIPT = re.compile(
    r"(run[-_]?)?(\w+[-_])?tests?|test[-_].+|.+[._-](test|spec)|check|lint|build|verify|ci|typecheck"
)
_WHOLE_PROJECT = ("test", "tests", "spec", "src", "...")


class Runner(Struct, frozen=True, forbid_unknown_fields=True):
    kind: CheckKind
    commands: tuple[str, ...] = ()
    summary: str = ""
    needs: tuple[str, ...] = ()
    fixes: tuple[str, ...] = ()
    idle: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    named: bool = False
    silent: bool = False
    vague: bool = False
    """Its name, such as `check`, does not say whether it runs tests. Its output may."""
    script: bool = False


class Recognised(Struct):
    runner: Runner
    check: Check
    idle: bool = False
    fixes: bool = False


@cache
def _table() -> dict[str, list[tuple[list[str], str, Runner]]]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    table: dict[str, list[tuple[list[str], str, Runner]]] = {}
    for ecosystem, runners in msgspec.convert(tomllib.loads(text), dict[str, list[Runner]]).items():
        for runner in runners:
            for program, *subcommands in map(str.split, runner.commands):
                table.setdefault(program, []).append((subcommands, ecosystem, runner))
    return table


def checks_in(words: list[str], cwd: str) -> list[Recognised]:
    name = program_name(words[0])
    found = _listed(name, words, cwd)
    if not found and name in _TASK_RUNNERS:
        return list(_tasks(name, words, cwd))
    found = found or _script(name, words, cwd)
    return [found] if found else []


def _listed(name: str, words: list[str], cwd: str) -> Recognised | None:
    if name == "build" and "/" in words[0]:
        return None
    for subcommands, ecosystem, runner in _table().get(name, ()):
        switches = {"--lf", "--last-failed", "--lib", "--doc", "-short", "--onlyChanged", *runner.needs}
        given = split(
            [w for w in words if w != "--" and w[:1] != "+"], (_VALUED | {*runner.filters}) - switches
        )
        if [posixpath.basename(word) for word in given.operands[: len(subcommands)]] != subcommands:
            continue
        if runner.needs and not given.has(*runner.needs):
            continue
        del given.operands[: len(subcommands)]
        kind = "build" if given.has("--no-run") else runner.kind
        check = Check(tool=" ".join([name, *subcommands]), kind=kind, text="", ecosystem=ecosystem)
        _narrow(check, given, runner, cwd)
        idle = given.has(*runner.idle) or (name == "vitest" and given.operands[:1] == ["list"])
        return Recognised(runner, check, idle, given.has(*runner.fixes))
    return None


def _narrow(check: Check, given: Arguments, runner: Runner, cwd: str) -> None:
    check.filters += [f"{flag} {given.value(flag)}".strip() for flag in runner.filters if given.has(flag)]
    for operand in given.operands:
        path, _, test = operand.partition("::")
        if operand in ("run", "discover") or operand.isdecimal():
            continue
        if runner.named or test:
            check.filters.append(operand)
        if not runner.named:
            path = resolve(path, cwd)
            check.scope.append(
                posixpath.dirname(path) if posixpath.basename(path) in _WHOLE_PROJECT else path
            )
    check.scope = check.scope or [cwd]


def _tasks(name: str, words: list[str], cwd: str) -> Iterator[Recognised]:
    given = split(
        [word for word in words if word != "--"], _TASK_VALUED - ({"-w"} if name == "pnpm" else set())
    )
    cwd = resolve(given.value(*_CHDIR), cwd)
    tasks = [operand for operand in given.operands if "=" not in operand] + given.values("-t", "--target")
    selected = given.values(*_SELECTING) + [word for word in words if word.startswith("-Dtest=")]
    if tasks[:1] == ["workspace"]:
        selected, tasks = [*selected, *tasks[1:2]], tasks[2:]
    explicit = tasks[:1] in (["run"], ["run-script"])
    tasks, passed_on = tasks[explicit:], Arguments()
    if name in _PACKAGE_MANAGERS:
        if tasks and name != "npm" and tasks[0] in _table() and tasks[0] != "build":
            yield from checks_in(words[words.index(tasks[0]) :], cwd)
            return
        if not explicit and tasks[:1] == ["ci"]:
            return
        tasks, passed_on.operands = ["test"] if tasks[:1] == ["t"] else tasks[:1], tasks[1:]
    elif name in ("make", "ninja") and tasks in ([], ["all"]):
        tasks = ["build"]
    elif name == "mvn":
        phase = "build" if any("skip" in word.lower() for word in words) else "test"
        tasks = [phase if task in ("package", "install", "verify", "test") else task for task in tasks]
    elif name == "gradle" and "-x" in words:
        tasks = [task for task in tasks if task not in words[words.index("-x") :]]
    for task in tasks:
        if named := _by_name(task):
            runner, rest = named
            if name in ("make", "gradle") and task == "check":
                runner = Runner("test")
            check = Check(tool=f"{name} {task}", kind=runner.kind, text="", ecosystem=_TASK_RUNNERS[name])
            check.filters = [*selected, *rest]
            _narrow(check, passed_on, runner, cwd)
            yield Recognised(
                runner, check, name == "make" and given.has("-n"), "fix" in rest or given.has("--fix")
            )


def _by_name(task: str) -> tuple[Runner, list[str]] | None:
    """What a task's name says it is, and the words that narrow it."""
    parts = [part.lower() for part in re.findall(r"e2e|[A-Z]?[a-z0-9]+", task)]
    if _NO_CHECK.intersection(parts):
        return None
    general = {"run", "all", "ci", "check", "coverage", "cov"}
    for kind, names in _TASK_KINDS:
        if names.intersection(parts):
            return Runner(kind), [part for part in parts if part == "e2e" or part not in names | general]
    if _ANY_CHECK.intersection(parts):
        return Runner("lint", vague=True), [part for part in parts if part not in _ANY_CHECK | general]
    return None


def _script(name: str, words: list[str], cwd: str) -> Recognised | None:
    path = (
        "".join(split(words, flags("-c -e"), leading=True).operands[:1])
        if name in _INTERPRETERS
        else words[0]
    )
    if name not in _INTERPRETERS and "/" not in path:
        return None
    stem = posixpath.splitext(posixpath.basename(path))[0]
    named = _by_name("ci" if path.endswith("ci/run") else stem)
    if not named or not (_SCRIPT.fullmatch(stem) or path.endswith("ci/run")):
        return None
    runner, narrowing = named
    scope = [resolve(path, cwd) if narrowing else cwd]
    check = Check(tool=posixpath.basename(path), kind=runner.kind, text="", scope=scope)
    return Recognised(Runner(runner.kind, vague=runner.vague, script=bool(narrowing)), check)
