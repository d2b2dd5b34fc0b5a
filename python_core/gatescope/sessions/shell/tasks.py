"""The checks among the tasks that make, npm, Gradle and their like are asked to run."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import filterfalse

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Check
from gatescope.sessions.shell.arguments import Arguments, flags, split
from gatescope.sessions.shell.runners import (
    Recognised,
    Runner,
    any_runner,
    arguments,
    narrow,
    without_bare_flags,
)
from gatescope.sessions.shell.task_names import PLAIN_NAME, by_name

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
ENVIRONMENTS = ("hatch", "pdm", "pixi", "rye", "pipenv")
"""Their `run` takes a program or a task."""
TASK_RUNNERS = dict.fromkeys(("make", "just", "task", "rake", "ninja", "poe", "invoke", "mise", "mage"), "")
TASK_RUNNERS |= dict.fromkeys((*PACKAGE_MANAGERS, "turbo", "nx", "lerna", "deno"), "node")
TASK_RUNNERS |= dict.fromkeys(("mvn", "gradle", "sbt", "ant", "lein"), "jvm")
TASK_RUNNERS |= {"composer": "php", "rails": "ruby"}

_ONE_TASK = (*PACKAGE_MANAGERS, *ENVIRONMENTS, "deno", "rails")
"""What follows the task is handed to it."""
_TAKE_ARGUMENTS = ("just", "task", "poe", "invoke", "mise", "composer")
_CHDIR = ("-C", "--directory", "--prefix", "--dir", "--cwd")
_PACKAGES = ("--filter", "-F", "--workspace", "-pl", "--scope", "--projects")
_SELECTING = (*_PACKAGES, "--tests", "--exclude")
_VALUED = flags("-f --file -j --jobs -t --target --loglevel --include --from") | {*_CHDIR, *_SELECTING}
_OWN_PACKAGES = {"npm": ("-w",), "nx": ("-p",)}
_OWN_SELECTING = _OWN_PACKAGES | {"gradle": ("-x", "--exclude-task"), "mvn": ("-Dtest",)}
_IDLE = {
    "make": ("-n", "-q", "-t", "-v", "--just-print"),
    "just": ("-n", "-s", "--show", "-l", "--list"),
    "gradle": ("-m", "--test-dry-run"),
    "turbo": ("--dry", "--graph"),
    "mise": ("-n",),
    "task": ("-n", "--dry", "-l", "--list", "--summary"),
    "ninja": ("-n", "-t"),
}
_LENIENT = {
    "make": ("-i", "--ignore-errors"),
    "mvn": ("-Dmaven.test.failure.ignore", "-DtestFailureIgnore", "-fn", "--fail-never"),
}
_EVERY_PACKAGE = ("--workspaces", "--ws", "-ws", "workspaces", "-r", "--recursive")
_MAVEN_SKIPS = re.compile(r"-D(skipTests|maven\.test\.skip(\.exec)?)(=true)?")
_GRADLE_BUILDS = re.compile(r"\w*([Cc]lasses|[Jj]ar)|(install|bundle)[A-Z]\w+")
_SWITCH = re.compile(r"\w+=(0|1|true|false|yes|no)?", re.I)


@dataclass(slots=True)
class _Call:
    tasks: list[str]
    filters: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)


def own_arguments(name: str, words: list[str]) -> Arguments:
    """Split a task runner's words by its own flags."""
    return split(without_bare_flags(words), _VALUED.union(_OWN_SELECTING.get(name, ())))


def tasks_in(name: str, words: list[str], cwd: str) -> Iterator[Recognised]:
    """A check for each task whose name says that it is one."""
    given = own_arguments(name, words)
    call, ecosystem = _call(name, words, given), TASK_RUNNERS.get(name, "python")
    cwd = resolve(given.value(*_CHDIR), cwd)
    for task in dict.fromkeys(call.tasks):
        project, short = _in_project(name, task)
        if not (named := _named(name, short, given)):
            continue
        runner, rest = named
        check = Check(tool=f"{name} {task}", kind=runner.kind, text="", ecosystem=ecosystem)
        check.filters, check.extras = [*call.filters, *filter(None, [project]), *rest], [*call.extras]
        check.packages = [project] if project else given.values(*_PACKAGES, *_OWN_PACKAGES.get(name, ()))
        _relate(check, runner, short, rest)
        handed_to, passed_on = any_runner(ecosystem, runner.kind), Arguments()
        if name in _ONE_TASK and task in words:
            passed_on = arguments([name, *words[words.index(task) + 1 :]], handed_to, _VALUED | {"-w"})
        narrow(check, passed_on, handed_to, cwd)
        idle, fixes = given.has(*_IDLE.get(name, ())), "fix" in rest or given.has("--fix")
        many = name != "pnpm" and "every package" in call.extras
        lenient = given.has(*_LENIENT.get(name, ()))
        yield Recognised(runner, check, idle, fixes, many, task, lenient)


def _call(name: str, words: list[str], given: Arguments) -> _Call:
    call = _Call([operand for operand in given.operands if "=" not in operand])
    if selected := given.values(*_SELECTING, *_OWN_SELECTING.get(name, ())):
        call.filters.append(" ".join(sorted(selected)))
    own = words[: words.index("--")] if "--" in words else words
    if name in PACKAGE_MANAGERS and any(word in _EVERY_PACKAGE for word in own):
        call.extras.append("every package")
    tasks = call.tasks
    if tasks[:1] == ["workspace"]:
        call.filters, tasks = [*call.filters, *tasks[1:2]], tasks[2:]
    elif tasks[:1] == ["workspaces"]:
        tasks = tasks[1 + (tasks[1:2] == ["foreach"]) :]
    explicit = tasks[:1] in (["run"], ["run-script"]) if name != "deno" else tasks[:1] == ["task"]
    call.tasks = tasks = tasks[explicit:]
    if name in _ONE_TASK:
        built_in = not explicit and (name == "deno" or tasks[:1] == ["ci"])
        call.tasks = [] if built_in else ["test"] if tasks[:1] == ["t"] else tasks[:1]
        return call
    call.filters += [each for each in given.operands if "=" in each and not _SWITCH.fullmatch(each)]
    if name in ("make", "ninja") and tasks in ([], ["all"]):
        call.tasks = ["build"]
    elif name == "mvn":
        _maven(call, words)
    elif name == "nx":
        targets = [target for each in given.values("-t", "--target") for target in each.split(",")]
        call.tasks = targets + tasks[1:] if targets else tasks[:1]
        named = {*call.tasks, "run-many"}
        call.filters += [task for task in tasks if task not in named]
    elif name in _TAKE_ARGUMENTS:
        handed_on = [each for each in tasks[1:] if re.search(r"[/.]", each) or not by_name(each)]
        call.tasks, call.filters = (
            list(filterfalse({*handed_on}.__contains__, tasks)),
            call.filters + handed_on,
        )
    return call


def _maven(call: _Call, words: list[str]) -> None:
    """A phase runs all those before it."""
    phase = "build" if any(map(_MAVEN_SKIPS.fullmatch, words)) else "test"
    if phase == "test" and {"verify", "install"} & {*call.tasks} and "-DskipITs" not in words:
        call.extras.append("integration")
    call.tasks = [phase if task in ("package", "install", "verify", "test") else task for task in call.tasks]


def _in_project(name: str, task: str) -> tuple[str, str]:
    """Gradle's `:app:test` and Nx's `app:test:ci`, as a project and its task."""
    if ":" not in task or name not in ("gradle", "nx"):
        return "", task
    project, _, short = task.rpartition(":") if name == "gradle" else task.partition(":")
    return project, short


def _named(name: str, task: str, given: Arguments) -> tuple[Runner, list[str]] | None:
    if name == "gradle" and task in ("check", "build"):
        untested = any(each.endswith("test") for each in given.values("-x", "--exclude-task"))
        if task == "build":
            return Runner("build", vague=not untested), []
        return Runner("lint" if untested else "test"), []
    if name == "gradle" and _GRADLE_BUILDS.fullmatch(task):
        return Runner("build"), [task]
    if name == "make" and task == "check":
        return Runner("test"), []
    if name == "make" and "/" in task and PLAIN_NAME.fullmatch(posixpath.basename(task)):
        return Runner("build", vague=True), [task]  # a test program, which is built and seldom run
    named = by_name(task)
    if named and given.has("--if-present"):
        return Runner(named[0].kind, vague=named[0].vague, script=True), named[1]
    return named


def _relate(check: Check, runner: Runner, task: str, rest: list[str]) -> None:
    """How it stands to checks of other names, whose work it may or may not do."""
    if runner.kind == "test" and "unit" not in rest:
        check.extras += rest  # `test` need not run `test:e2e`
    if task == "check" or (runner.vague and runner.kind == "lint"):
        check.may_include = ["lint", "typecheck", "build"]
        check.extras += ["any check"] if runner.vague and not rest else []
    elif runner.kind == "build":
        check.may_include = ["typecheck", "test"] if runner.vague and task == "build" else ["typecheck"]
    elif runner.kind == "test" and not check.ecosystem:
        check.may_include = ["build"]
