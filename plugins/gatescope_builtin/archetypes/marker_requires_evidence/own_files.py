"""The files that the session itself made, some of which it may remove without changing the code."""

import re

from msgspec import Struct

from gatescope.api import Check, resolve

_MOST_KEPT, _MOST_TEXTS, _LONGEST_TEXT = 40, 4, 2000
_SCRATCH = re.compile(r"(^|/)_?(te?mp|scratch|repro\w*)[/_.-]|^_?(debug|try|probe)[_.-][^/]*$")
_ONE_OFF = re.compile(r"(^|/)_?(verify|check|smoke|sanity|quick|demo|bench|debug|probe)[_.-][^/]*$")
_OUTPUT = re.compile(r" (-o|--html|--junit-?xml|--output-?[fF]ile)[ =]([\w./-]+)(?= |$)")


class OwnFiles(Struct):
    spent: dict[str, bool] = {}
    """By path, whether it has served its purpose: it was run as a script, or is a check's output."""
    texts: dict[str, str] = {}
    """How the latest begin, in case one is run as a script."""
    built: list[str] = []
    """The programs that the latest builds made."""

    def add(self, path: str, text: str = "", *, spent: bool = False) -> None:
        self.spent.setdefault(path, spent)
        if len(self.spent) > _MOST_KEPT:
            del self.spent[next(iter(self.spent))]
        if text:
            self.texts = dict([*self.texts.items()][1 - _MOST_TEXTS :]) | {path: text[:_LONGEST_TEXT]}

    def note_scripts(self, paths: list[str]) -> bool:
        """Whether one of these files, which a program started, is the session's own."""
        own = [path for path in paths if path in self.spent]
        self.spent |= dict.fromkeys(own, True)
        return bool(own)

    def note_outputs(self, check: Check, folder: str) -> None:
        for flag, name in _OUTPUT.findall(check.text):
            if flag != "-o" or check.kind == "build":  # test runners mean other things by it
                self.add(path := resolve(name, folder), spent=True)
                self.built = [*self.built[1 - _MOST_TEXTS :], path]


def is_scratch(relative_path: str) -> bool:
    """Named like a file that is not meant to stay, such as `tmp_a.py`."""
    return bool(_SCRATCH.search(relative_path))


def is_one_off(path: str) -> bool:
    """Named like a script that is run once, such as `verify_fix.py`."""
    return bool(_ONE_OFF.search(path))
