"""What each context window already holds, for the rules about fetching it again."""

from msgspec import Struct

from gatescope.sessions.events.paths import within
from gatescope.sessions.events.types import (
    Action,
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
from gatescope.sessions.rules.findings import Cite, Finding, cite
from gatescope.sessions.workspace.view import Workspace

_END = 10**12
_MOST_HELD = 500
_MOST_PARTS = 20
_CUT_BY_HOSTS = 30_000
"""Characters. Of a longer answer the model may have been shown only the two ends."""
_LOGS = (".log", ".out", ".output")
_NUMBERING = ("nl", "bat")


class Held(Struct, array_like=True):
    """One read or search whose result is in the window."""

    first: Cite
    span: tuple[int, int]
    size: int | None
    times: int = 1
    """How often it has been fetched."""
    call: int = 0
    """The window's count of calls when it was last fetched."""
    numbered: bool = True


class Window(Struct, array_like=True):
    """What one context window has fetched, by path or by search."""

    reads: dict[str, list[Held]] = {}
    searches: dict[str, list[Held]] = {}
    calls: int = 0
    seq: int = 0


class Retrievals(Struct):
    """Keep one in a state, and show it reads, searches, changes, runs, compactions, prompts and injections."""

    windows: dict[str, Window] = {}
    repeats: dict[str, list[Finding]] = {}
    """By path."""

    def defer(self, finding: Finding, action: Read | Search) -> list[Finding]:
        """Keep a finding for `due`, since a look just before an edit is no waste. One on a call whose answer
        is not known, as in the live guard, is given back at once."""
        if action.size is None:
            return [finding]
        self.repeats.setdefault(action.path, []).append(finding)
        return []

    def due(self) -> list[Finding]:
        """At a turn's end: the deferred findings whose file was not changed after all."""
        findings, self.repeats = [finding for each in self.repeats.values() for finding in each], {}
        return findings

    def note(self, event: Event, workspace: Workspace, within_calls: int = _END) -> Held | None:
        """For a read or search whose result is known, how often the window has now had it.

        What was fetched more than `within_calls` calls ago is taken to have faded.
        """
        if isinstance(event, Action) and (window := self.windows.get(event.window)):
            window.calls, window.seq = window.calls + (event.seq != window.seq), event.seq
        if type(event) is Read or type(event) is Search:
            known = event.outcome is Outcome.PASSED and (isinstance(event, Search) or event.first is not None)
            changes_by_itself = event.path.endswith(_LOGS) or workspace.is_temporary(event.path)
            return self._fetch(event, within_calls) if known and not changes_by_itself else None
        if type(event) is Change:  # even one that failed, which is a reason to look again
            self._forget(event.path)
            self.repeats.pop(event.path, None)
        elif type(event) is Run:
            if event.writes != "no":
                self.windows.clear()
        elif type(event) is Compaction or type(event) is Prompt:  # between prompts a person may edit
            self.windows.pop(event.window, None)
        elif type(event) is Injection and event.kind == "edited_text_file":
            self._forget(event.source)
        return None

    def _fetch(self, action: Read | Search, within_calls: int) -> Held:
        window = self.windows.get(action.window) or self.windows.setdefault(
            action.window, Window(seq=action.seq)
        )
        if isinstance(action, Read):
            held, key, span = window.reads, action.path, (action.first or 1, action.last or _END)
        else:
            held, key, span = window.searches, f"{action.path}\0{action.pattern}\0{action.options}", (1, _END)
        recent = (part for part in held.get(key, ()) if window.calls - part.call <= within_calls)
        parts = [part for part in recent if not _may_differ(part, action, span)]
        if (
            parts
            and (repeated := _holding(parts, span))
            and not _is_closer_look(repeated, action, span, window)
        ):
            repeated.times, repeated.call = repeated.times + 1, window.calls
            return repeated
        fresh = Held(cite(action), span, action.size, call=window.calls, numbered=_is_numbered(action))
        held[key] = [*parts[-_MOST_PARTS:], fresh]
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


def _may_differ(earlier: Held, action: Read | Search, span: tuple[int, int]) -> bool:
    """Whether the window may not hold what the action asks for, though it was asked for before."""
    if earlier.size is None:
        return True  # as in a command of many steps, of which any may have been cut or filtered
    if action.size is None:
        return False
    if earlier.span == span and earlier.first.text.startswith(f"{action.tool} "):
        return earlier.size != action.size
    is_part = earlier.span[0] <= span[0] and span[1] <= earlier.span[1]
    return earlier.size > _CUT_BY_HOSTS or (is_part and action.size > 2 * earlier.size)


def _is_numbered(action: Read | Search) -> bool:
    return not action.step or action.tool in _NUMBERING


def _is_closer_look(earlier: Held, action: Read | Search, span: tuple[int, int], window: Window) -> bool:
    """It gets line numbers, or a passage that later calls have led back to."""
    if _is_numbered(action) and not earlier.numbered:
        return True
    return span != earlier.span and window.calls - earlier.call > 1


def _holding(parts: list[Held], span: tuple[int, int]) -> Held | None:
    """The part that holds the start of the span, if together they hold all of it."""
    line, holder = span[0], None
    for part in sorted(parts, key=lambda part: part.span):
        if part.span[0] <= line <= part.span[1]:
            line, holder = part.span[1] + 1, holder or part
    return holder if line > span[1] else None
