"""DeepSeek Harness session logs, formats 0 to 4."""

import json
import os
import re
from pathlib import Path
from typing import Any

from gatescope.api import AnyAction, LogParser, LogReader, Match, PendingCall, Phrases

_FILE_NAME = re.compile(r"session(?:\.v(\d+))?\.jsonl(?:\.zstd)?")


class DshInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    HEADER = "a log begins by naming its session", "日志开头标明所属会话"
    FORMAT = "the log's format is 4 or older", "日志格式不高于第 4 版"
    USAGE = "every response has usage", "每条回复都带有用量"


class Dsh(LogReader):
    """Reads a session's log, plain or in zstd frames. A log in a newer format supersedes those beside it."""

    name = "dsh"
    suffixes = (".jsonl", ".jsonl.zstd")
    invariants = {invariant.name: invariant() for invariant in DshInvariants}

    def folders(self) -> list[Path]:
        return [Path(os.environ.get("DSH_HOME") or "~/.dsh").expanduser() / "sessions"]

    def recognise(self, record: dict[str, Any]) -> Match:
        header = record.get("type") == "session" and record.keys() >= {"version", "id", "createdAt"}
        return Match.OWN if header or record.keys() >= {"type", "seq", "time", "data"} else Match.NO

    def parser(self, path: Path) -> LogParser:
        from .parser import DshParser  # only once there is a log to read

        return DshParser(folder=path.parent.name)

    def pending(self, call: PendingCall) -> list[AnyAction]:
        parser = self.parser(Path("pending", "session.jsonl"))
        parser.cwd = call.cwd
        record = {"type": "tool/call", "data": {"name": call.tool, "arguments": call.arguments}}
        return parser.actions_in(json.dumps(record).encode())

    def superseded(self, path: Path) -> bool:
        own = _format(path)
        return own is not None and any((_format(other) or 0) > own for other in path.parent.iterdir())


def _format(path: Path) -> int | None:
    named = _FILE_NAME.fullmatch(path.name)
    return int(named[1] or 0) if named else None


PROVIDES = [Dsh()]
