"""Which programs are checks: those in the table, and tasks and scripts whose names say so."""

import posixpath
import re

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Check, CheckKind
from gatescope.sessions.shell.arguments import INTERPRETERS, flags, program_name, split
from gatescope.sessions.shell.dependencies import MANAGERS
from gatescope.sessions.shell.effects import effects_of
from gatescope.sessions.shell.runners import Recognised, Runner, listed, table
from gatescope.sessions.shell.task_names import PLAIN_NAME, by_name
from gatescope.sessions.shell.tasks import (
    ENVIRONMENTS,
    PACKAGE_MANAGERS,
    TASK_RUNNERS,
    own_arguments,
    tasks_in,
)
from gatescope.sessions.shell.tree import UNKNOWN

_INSTALLED = re.compile(r"(^|/)(vendor/bin|node_modules)/")
_FILE_OF_TESTS = re.compile(r"(^|/)tests?\.(py|[cm]?[jt]s|rb|php|pl)$")
_SUBCOMMANDS: dict[str, CheckKind] = {
    "test": "test",
    "typecheck": "typecheck",
    **dict.fromkeys(("build", "compile"), "build"),
    **dict.fromkeys(("lint", "check", "validate"), "lint"),
}


def checks_in(layers: list[list[str]], cwd: str) -> list[Recognised]:
    """The checks that a program runs. `layers` has its wrappers first, and itself last."""
    words = layers[-1]
    name = program_name(words[0])
    if found := listed(name, words, cwd):
        return [found]
    if name in TASK_RUNNERS:
        return _handed_on(name, words, cwd) or list(tasks_in(name, words, cwd))
    outer = program_name(layers[-2][0]) if len(layers) > 1 else ""
    if outer in ENVIRONMENTS and "/" not in words[0] and PLAIN_NAME.fullmatch(name.partition(":")[0]):
        return list(tasks_in(outer, [outer, "run", *words], cwd))
    if name in INTERPRETERS:
        words = split(words, flags("-c -e -d"), leading=True).operands or [""]
        if _INSTALLED.search(words[0]):
            return checks_in([[posixpath.splitext(words[0])[0], *words[1:]]], cwd)
    elif "/" not in words[0]:
        return _subcommand(name, words, cwd)
    return _script(words[0], cwd)


def _handed_on(name: str, words: list[str], cwd: str) -> list[Recognised]:
    """`yarn jest` and `pnpm nx` run the installed program."""
    if name not in PACKAGE_MANAGERS or name == "npm":
        return []
    given = own_arguments(name, words)
    operands = given.operands[2:] if given.operands[:1] == ["workspace"] else given.operands
    program = "".join(operands[operands[:1] == ["run"] :][:1])
    if program == "build" or not (program in table() or program in ("turbo", "nx", "lerna")):
        return []
    found = checks_in([words[words.index(program, 1) :]], resolve(given.value("-C", "--dir", "--cwd"), cwd))
    before = words[: words.index(program, 1)]
    package = own_arguments(name, before).values("--filter", "-F") + given.operands[1 : -len(operands)]
    for each in found:
        each.check.filters += package
    return found


def _subcommand(name: str, words: list[str], cwd: str) -> list[Recognised]:
    """An installed tool that no table lists, as in `dbt build`. Only its tests may concern any language."""
    kind = _SUBCOMMANDS.get("".join(words[1:2]))
    if not kind or name in table() or name in MANAGERS or UNKNOWN in name:
        return []
    if not effects_of(name, words, None, False).script:
        return []
    check = Check(tool=f"{name} {words[1]}", kind=kind, text="", scope=[cwd])
    check.ecosystem = "" if kind == "test" else "other"
    return [Recognised(Runner(kind), check)]


def _script(path: str, cwd: str) -> list[Recognised]:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    if re.fullmatch("run([-_]?all)?", stem):  # its folder says what it runs
        stem = posixpath.basename(posixpath.dirname(path)).lstrip(".")
    if not PLAIN_NAME.fullmatch(stem) or not (named := by_name(stem)):
        return []
    runner, narrowing = named
    # `test.sh` and `run_tests.py` start the suite. `test.py` holds tests of its own.
    scope = [resolve(path, cwd) if narrowing or _FILE_OF_TESTS.search(path) else cwd]
    check = Check(tool=posixpath.basename(path), kind=runner.kind, text="", scope=scope)
    check.may_include = ["lint", "typecheck", "build"] if runner.vague else []
    return [Recognised(Runner(runner.kind, vague=runner.vague, script=bool(narrowing)), check)]
