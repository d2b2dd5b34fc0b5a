"""OpenCode: its database of all sessions, and the export of one."""

import os
from pathlib import Path

from gatescope.api import LogFile, LogParser, LogReader, LogSource, Match, Phrases


class OpenCodeInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    TABLES = "a session's messages are in the table `message`", "会话的消息保存在 `message` 表中"
    MESSAGE = "every message has a role and a time", "每条消息都带有角色和时间"


class OpenCode(LogReader):
    """Reads a SQLite database with a thread for each session, or one session's JSON export."""

    name = "opencode"
    suffixes = (".db", ".json")
    invariants = {invariant.name: invariant() for invariant in OpenCodeInvariants}

    def folders(self) -> list[Path]:
        root = Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "opencode"
        return [root / (os.environ.get("OPENCODE_DB") or "opencode.db"), *sorted(root.glob("opencode-*.db"))]

    def recognise_file(self, file: LogFile) -> Match:
        if file.members.keys() >= {"info", "messages"}:
            return Match.OWN if b'"directory"' in bytes(file.members["info"]) else Match.NO
        return Match.OWN if file.tables >= {"session", "message", "part"} else Match.NO

    def open(self, file: LogFile) -> LogSource:
        from .sources import SessionExport, SessionTables  # only once there is a log to read

        return SessionTables(file.database) if file.tables else SessionExport(file.members)

    def parser(self, path: Path) -> LogParser:
        from .parser import MessageParser

        return MessageParser()


PROVIDES = [OpenCode()]
