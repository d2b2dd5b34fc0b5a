"""Codex CLI rollouts."""

import os
from pathlib import Path
from typing import Any

from gatescope.api import AnyAction, LogParser, LogReader, Match, PendingCall, Phrases

from . import hook


class CodexInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    HEADER = "a rollout begins by naming its thread", "日志开头标明所属线程"
    CACHED = "input tokens include the cached ones", "输入词元数包含已缓存的部分"
    BASE = "the rollout that a fork starts from is there, whole", "分支会话所依据的日志完整存在"
    PROMPT = "a prompt is logged before the first response", "首条回复之前记录有提示"


class Codex(LogReader):
    """Reads a rollout, plain or compressed, and those of its subagents."""

    name = "codex"
    suffixes = (".jsonl", ".jsonl.zst")
    hooks = hook.CodexHooks()
    invariants = {invariant.name: invariant() for invariant in CodexInvariants}

    def folders(self) -> list[Path]:
        root = Path(os.environ.get("CODEX_HOME") or "~/.codex").expanduser()
        return [root / "sessions", root / "archived_sessions"]

    def recognise(self, record: dict[str, Any]) -> Match:
        wrapped = record.get("type") in ("session_meta", "response_item", "event_msg") and "payload" in record
        bare_header = record.keys() >= {"id", "timestamp", "instructions"}
        return Match.OWN if wrapped or bare_header else Match.NO

    def parser(self, path: Path) -> LogParser:
        from .parser import RolloutParser  # only once there is a log to read

        return RolloutParser(path=os.fsencode(path))

    def companions(self, path: Path) -> list[Path]:
        if not (path.name.startswith("rollout-") and path.is_file()):
            return []
        from .files import descendants

        return descendants(path)

    def pending(self, call: PendingCall) -> list[AnyAction]:
        return hook.pending(call)


PROVIDES = [Codex()]
