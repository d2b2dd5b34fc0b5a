"""GitHub Copilot CLI's session events."""

import os
from pathlib import Path
from typing import Any

from gatescope.api import LogParser, LogReader, Match, Phrases


class CopilotInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    HEADER = "a log begins by naming its session", "日志开头标明所属会话"
    CACHED = "input tokens include the cached ones", "输入词元数包含已缓存的部分"


class CopilotCli(LogReader):
    """Reads a session's `events.jsonl`, which holds its subagents' events too."""

    name = "copilot-cli"
    invariants = {invariant.name: invariant() for invariant in CopilotInvariants}

    def folders(self) -> list[Path]:
        return [Path(os.environ.get("COPILOT_HOME") or "~/.copilot").expanduser() / "session-state"]

    def recognise(self, record: dict[str, Any]) -> Match:
        kind = str(record.get("type"))
        is_event = record.keys() >= {"id", "timestamp", "data"}
        return (
            Match.OWN
            if is_event and kind.startswith(("session.", "user.", "assistant.", "tool."))
            else Match.NO
        )

    def parser(self, path: Path) -> LogParser:
        from .parser import EventParser  # only once there is a log to read

        return EventParser(named_id=path.parent.name if path.stem == "events" else path.stem)


PROVIDES = [CopilotCli()]
