"""Subagents whose records some builds repeat inside the `progress` records of their parent."""

import os
from pathlib import Path

from msgspec import Struct

from gatescope.api import Keep, Logged, Opened, Sink, excerpt

from .records import PROGRESS, RECORD, ClaudeRecord, is_object


class NestedSubagents(Struct):
    """Decides for each subagent whether its repeated records are read, or its own log."""

    logged_apart: dict[str, bool] = {}
    """Whether each has a log of its own, which says more."""
    prompts: dict[str, str] = {}
    """What each was asked, until it opens."""
    opened: set[str] = set()

    def unwrap(self, record: ClaudeRecord, folder: bytes, out: Sink) -> tuple[str, ClaudeRecord | None]:
        """The subagent, and its record unless that is better read from its own log."""
        progress = out.decode(record.data, PROGRESS)
        if not ((agent := progress.agent_id) and is_object(progress.message)):
            return agent, None
        if agent not in self.logged_apart:
            session = Path(os.fsdecode(folder))
            logs = (place / f"agent-{agent}.jsonl" for place in (session / "subagents", session.parent))
            self.logged_apart[agent] = any(map(os.path.isfile, logs))
        return agent, None if self.logged_apart[agent] else out.decode(progress.message, RECORD)

    def note_words(self, agent: str, text: str) -> None:
        if agent not in self.opened:
            self.prompts.setdefault(agent, excerpt(text, Keep.SPEECH))

    def opening(self, agent: str) -> list[Logged]:
        """Not before its first response: of a background subagent, the prompt may be all that shows."""
        if agent in self.opened:
            return []
        self.opened.add(agent)
        return [Opened(prompt=self.prompts.pop(agent, ""))]
