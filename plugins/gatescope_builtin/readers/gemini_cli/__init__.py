"""Gemini CLI's chats: today's files of lines, and the older documents."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from gatescope.api import (
    AnyAction,
    LogFile,
    LogParser,
    LogReader,
    LogSource,
    Match,
    OpenCalls,
    PendingCall,
    Phrases,
    resolve,
)

from .hook import GeminiHooks
from .tools import KINDS, tool_name

_HEADER = {"sessionId", "projectHash"}


class GeminiInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    HEADER = "a chat begins by naming its session", "日志开头标明所属会话"
    CACHED = "input tokens include the cached ones", "输入词元数包含已缓存的部分"


class GeminiCli(LogReader):
    """Reads a chat in either form. Where both are there, the file of lines supersedes the document."""

    name = "gemini-cli"
    suffixes = (".jsonl", ".json")
    invariants = {invariant.name: invariant() for invariant in GeminiInvariants}
    hooks = GeminiHooks()

    def folders(self) -> list[Path]:
        root = Path(os.environ.get("GEMINI_CLI_HOME") or "~").expanduser() / ".gemini" / "tmp"
        return sorted(root.glob("*/chats")) or [root]

    def recognise(self, record: dict[str, Any]) -> Match:
        return Match.OWN if record.keys() >= _HEADER and "type" not in record else Match.NO

    def recognise_file(self, file: LogFile) -> Match:
        return Match.OWN if file.members.keys() >= {*_HEADER, "messages"} else Match.NO

    def open(self, file: LogFile) -> LogSource:
        from .document import ChatDocument  # only once there is a log to read

        return ChatDocument(file.members)

    def parser(self, path: Path) -> LogParser:
        from .parser import ChatParser

        return ChatParser(folder=path.parent.name, cwd=_project_root(path))

    def pending(self, call: PendingCall) -> list[AnyAction]:
        return OpenCalls().begin(
            "", tool_name(call.tool), KINDS.get(call.tool), call.arguments, resolve(call.cwd)
        )

    def companions(self, path: Path) -> list[Path]:
        """A chat's name ends in the start of its id, and its subagents' folder has the whole."""
        if path.parent.name != "chats":
            return []
        start = path.stem.rpartition("-")[2]
        return [
            folder for folder in path.parent.iterdir() if folder.name.startswith(start) and folder.is_dir()
        ]

    def superseded(self, path: Path) -> bool:
        return path.suffix == ".json" and path.with_suffix(".jsonl").exists()


def _project_root(path: Path) -> str:
    for chats in path.parents[:2]:
        with suppress(OSError):
            return resolve((chats.parent / ".project_root").read_text("utf-8-sig", errors="replace").strip())
    return ""


PROVIDES = [GeminiCli()]
