"""Claude Code transcripts, from 1.0 on."""

import os
from pathlib import Path
from typing import Any

from gatescope.api import AnyAction, LogParser, LogReader, Match, PendingCall, Phrases, Thread

from . import hook, names


class ClaudeInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    USAGE = "every response has a message id and usage", "每条回复都带有消息 ID 和用量"
    CALL_ID = "every tool call has an id and a name", "每次工具调用都带有 ID 和名称"
    OWNER = "a subagent's records name their session", "子代理的记录标明所属会话"
    MESSAGE = "every user and assistant record holds a message", "每条用户和助手记录都含有消息"


class ClaudeCode(LogReader):
    """Reads a session's transcript, and those of its subagents beside it."""

    name = "claude-code"
    invariants = {invariant.name: invariant() for invariant in ClaudeInvariants}
    hooks = hook.ClaudeHooks()

    def folders(self) -> list[Path]:
        if named := os.environ.get("CLAUDE_CONFIG_DIR"):
            return [Path(named).expanduser() / "projects"]
        return [Path.home() / ".claude" / "projects", Path.home() / ".config" / "claude" / "projects"]

    def recognise(self, record: dict[str, Any]) -> Match:
        conversation = "type" in record and ("sessionId" in record or "parentUuid" in record)
        spoken = record.get("type") in ("user", "assistant") and "message" in record
        bookkeeping = record.get("type") in ("summary", "file-history-snapshot")
        return Match.OWN if conversation or spoken or bookkeeping else Match.NO

    def parser(self, path: Path) -> LogParser:
        from .parser import TranscriptParser  # only once there is a log to read

        return TranscriptParser.of(path)

    def pending(self, call: PendingCall) -> list[AnyAction]:
        return hook.pending(call, self.parser(Path("pending.jsonl")))

    def identify(self, path: Path) -> Thread | None:
        return names.thread_at(path)

    def companions(self, path: Path) -> list[Path]:
        return [path.with_suffix("") / "subagents"]


PROVIDES = [ClaudeCode()]
