"""Codex's hooks, and its pending calls. A hook's payload names tools otherwise than a rollout does."""

import json
import re
import shlex
from typing import Any

from gatescope.api import (
    AnyAction,
    Command,
    HookProtocol,
    Match,
    PendingCall,
    Phrases,
    Spawn,
    other_call,
    patch_changes,
    resolve,
    shell_call,
)


class Say(Phrases):
    TRUST_HOOK = (
        "Codex runs it once you have trusted it in /hooks.",
        "在 /hooks 中信任之后，Codex 才会运行它。",
    )


class CodexHooks(HookProtocol):
    """Claude Code's protocol, with a second spelling of the command for Windows."""

    settings_file = ".codex/hooks.json"
    advice = Say.TRUST_HOOK()

    def recognise(self, payload: dict[str, Any]) -> Match:
        log = str(payload.get("transcript_path")).replace("\\", "/").rpartition("/")[2]
        own = "turn_id" in payload or log.startswith("rollout-") or payload.get("tool_name") == "apply_patch"
        return Match.OWN if own and payload.keys() >= {"hook_event_name", "session_id"} else Match.NO

    def settings(self, command: str) -> dict[str, Any]:
        settings = super().settings(command)
        for (group,) in settings["hooks"].values():
            group["hooks"][0]["commandWindows"] = _for_powershell(shlex.split(command))
        return settings


def _for_powershell(words: list[str]) -> str:
    """There a quoted program is a mere string, unless `&` comes before it."""
    quoted = [
        word if re.fullmatch(r"[\w./:-]+", word) else "'" + word.replace("'", "''") + "'" for word in words
    ]
    return " ".join(quoted if quoted[0] == words[0] else ["&", *quoted])


def pending(call: PendingCall) -> list[AnyAction]:
    """What the call in a hook's payload would do."""
    cwd, text = resolve(call.cwd), str(call.arguments.get("command") or "")
    match call.tool:
        case "Bash":
            return [Command(tool=call.tool, text=text, cwd=cwd)]
        case "apply_patch":
            return [*patch_changes(text, cwd, call.tool)]
        case "spawn_agent":
            prompt, kind = (str(call.arguments.get(name) or "") for name in ("message", "agent_type"))
            return [Spawn(tool=call.tool, prompt=prompt, agent_type=kind)]
    arguments = json.dumps(call.arguments, ensure_ascii=False)
    inside = shell_call(call.tool, arguments, cwd)
    return [other_call(call.tool, arguments), *([inside] if inside else [])]
