"""The scripts and tasks that the log shows to do nothing but print, so that running one checks nothing."""

import re

from msgspec import Struct

from gatescope.api import Check

_MOST_KEPT = 20
_LINE_NUMBER = re.compile(r"^ *\d+(?:→|\t|: )", re.MULTILINE)
_PRINTS = r"""(?:node -e|python3? -c) \\?["'](?:console\.log|print)\([^()]*\)\\?["']"""
_IDLE_STEP = rf"@?(?:(?:echo|printf)\b[^;&|`(\n]*|{_PRINTS}|true|:|exit 0|set -\w+(?: \w+)?|sleep \d+)"
_IDLE = re.compile(rf"\s*(?:#.*|{_IDLE_STEP}(?:\s*(?:;|&&)\s*{_IDLE_STEP})*)?\s*")
_NPM_SCRIPT = re.compile(r'"([\w:-]+)":\s*"((?:[^"\\]|\\.)*)"')
_MAKE_RULE = re.compile(r"^([\w-]+):(.*)\n((?:\t.*\n?)*)", re.MULTILINE)
_RUNNERS = {"Makefile": ("make",), "package.json": ("npm", "pnpm", "yarn", "bun")}


class HollowTasks(Struct):
    names: list[str] = []
    """As a check's `tool` spells them: `test.sh`, `make test`."""

    def note(self, path: str, text: str, *, is_whole: bool) -> None:
        """Some or all of a file's text, as it was read or written."""
        name = path.rpartition("/")[2]
        if name in _RUNNERS or name.endswith(".sh"):
            for task, steps in _tasks(name, _LINE_NUMBER.sub("", text), is_whole).items():
                self.names = [each for each in self.names[-_MOST_KEPT:] if each != task]
                self.names += [task] if all(map(_IDLE.fullmatch, steps.splitlines())) else []

    def holds(self, check: Check) -> bool:
        return check.tool in self.names


def _tasks(name: str, text: str, is_whole: bool) -> dict[str, str]:
    """The steps of each. Those that a part of a script does not show are taken to do something."""
    if name not in _RUNNERS:
        return {name: text if is_whole and text.strip() else "unknown"}
    if name == "Makefile":
        found = [
            (task, needs + "\n" + steps) for task, needs, steps in _MAKE_RULE.findall(text) if steps or needs
        ]
    else:
        found = _NPM_SCRIPT.findall(text)
    return {f"{runner} {task}": steps for task, steps in found if steps.strip() for runner in _RUNNERS[name]}
