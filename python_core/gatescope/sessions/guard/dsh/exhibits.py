"""An action as a card shows it beside the finding that cites it."""

import difflib
from itertools import islice
from typing import Literal

from msgspec import Struct

from gatescope.base.redaction import masked
from gatescope.sessions.events.describe import describe
from gatescope.sessions.events.types import Action, Change, Command, Event

_MOST_LINES = 8
_LONGEST = 400


class Exhibit(Struct, gc=False):
    """An edit's path and text, a command, or any other call in one line."""

    kind: Literal["edit", "command", "call"]
    text: str
    removed: str = ""
    added: str = ""

    def shown(self) -> tuple[str, list[str]]:
        """Its text and the first lines of its diff. Masking comes first, as a cut can disguise a secret."""
        whole = masked(self)
        before, after = whole.removed.splitlines(), whole.added.splitlines()
        hunks = islice(difflib.unified_diff(before, after, n=0, lineterm=""), 2, None)
        lines = [_shortened(f"{line[0]} {line[1:]}") for line in hunks if not line.startswith("@@")]
        return _shortened(whole.text), lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)


def exhibit_of(event: Event) -> Exhibit | None:
    """None for an event that is no action."""
    if type(event) is Change:
        return Exhibit("edit", event.path, event.removed, event.added)
    if type(event) is Command:
        return Exhibit("command", event.text)
    return Exhibit("call", describe(event)) if isinstance(event, Action) else None


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
