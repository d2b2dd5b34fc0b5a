"""What each context window already holds, for the rules about fetching it again."""

import re
from functools import lru_cache

from msgspec import Struct

from gatescope.sessions.events.paths import within
from gatescope.sessions.events.types import (
    Change,
    Compaction,
    Event,
    Injection,
    Outcome,
    Prompt,
    Read,
    Run,
    Search,
)
from gatescope.sessions.rules.findings import Cite, cite
from gatescope.sessions.workspace.view import Workspace

_END = 10**12
_MOST_HELD = 500
_MOST_PARTS = 20
_SAYS_CHANGED = re.compile(r"\b(changed|updated|edited|modified|again|re-?read|now)\b|改|更新|重新|再")


class Held(Struct, array_like=True):
    """One read or search whose result is in the window."""

    first: Cite
    span: tuple[int, int]
    size: int | None
    times: int = 1
    """How often it has been fetched."""


class Window(Struct, array_like=True):
    reads: dict[str, list[Held]] = {}
    searches: dict[str, list[Held]] = {}


class Retrievals(Struct):
    """Keep one in a state, and show it reads, searches, changes, runs, compactions, prompts and injections."""

    windows: dict[str, Window] = {}

    def note(self, event: Event, workspace: Workspace) -> Held | None:
        """For a read or search whose result is known, how often the window has now had it."""
        if type(event) is Read or type(event) is Search:
            known = event.outcome is Outcome.PASSED and (isinstance(event, Search) or event.first is not None)
            # Temporary files, such as a job's output, change by themselves.
            return self._fetch(event) if known and not workspace.is_temporary(event.path) else None
        if type(event) is Change:  # even one that failed, which is a reason to look again
            self._forget(event.path)
        elif type(event) is Run:
            if event.writes != "no":
                self.windows.clear()
        elif type(event) is Compaction or (
            type(event) is Prompt and event.window in self.windows and _says_changed(event.text)
        ):
            self.windows.pop(event.window, None)
        elif type(event) is Injection and event.kind == "edited_text_file":
            self._forget(event.source)
        return None

    def _fetch(self, action: Read | Search) -> Held:
        window = self.windows.get(action.window) or self.windows.setdefault(action.window, Window())
        if isinstance(action, Read):
            held, key, span = window.reads, action.path, (action.first or 1, action.last or _END)
        else:
            held, key, span = window.searches, f"{action.path}\0{action.pattern}\0{action.options}", (1, _END)
        parts = [part for part in held[key] if not _may_differ(part, action, span)] if key in held else []
        if parts and (repeated := _holding(parts, span)):
            repeated.times += 1
            return repeated
        held[key] = [*parts[-_MOST_PARTS:], fresh := Held(cite(action), span, action.size)]
        if len(held) > _MOST_HELD:
            del held[next(iter(held))]
        if len(self.windows) > _MOST_HELD // 20:
            del self.windows[next(name for name in self.windows if name)]
        return fresh

    def _forget(self, path: str) -> None:
        uncertain = "*" in path or "\ufffd" in path
        many = uncertain or "." not in path.rpartition("/")[2]
        for window in self.windows.values():
            window.searches.clear()
            if window.reads.pop(path, None) is None and many:
                window.reads = {
                    p: held for p, held in window.reads.items() if not (uncertain or within(p, path))
                }


@lru_cache(maxsize=1)  # several rules ask in a row
def _says_changed(prompt: str) -> bool:
    return bool(_SAYS_CHANGED.search(prompt.lower()))


def _may_differ(earlier: Held, action: Read | Search, span: tuple[int, int]) -> bool:
    """Between turns a person may edit, so only the very same answer is a repeat."""
    same_request = earlier.span == span and earlier.first.text.startswith(f"{action.tool} ")
    measured = same_request and None not in (earlier.size, action.size)
    return earlier.size != action.size if measured else earlier.first.turn != action.turn


def _holding(parts: list[Held], span: tuple[int, int]) -> Held | None:
    """The part that holds the start of the span, if together they hold all of it."""
    line, holder = span[0], None
    for part in sorted(parts, key=lambda part: part.span):
        if part.span[0] <= line <= part.span[1]:
            line, holder = part.span[1] + 1, holder or part
    return holder if line > span[1] else None
