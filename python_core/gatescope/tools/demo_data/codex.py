"""Writes a script as Codex would."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from gatescope.tools.demo_data import script as s
from gatescope.tools.demo_data.script import DemoScript, Logs, Record, Stage

_Line = tuple[str, Record]


def logs(script: DemoScript, stage: Stage) -> Logs:
    """The records of the session's rollout, by its path under the home folder."""
    began = datetime.fromtimestamp(stage.time, UTC)
    path = Path(
        ".codex", "sessions", f"{began:%Y/%m/%d}", f"rollout-{began:%Y-%m-%dT%H-%M-%S}-{stage.id}.jsonl"
    )
    return {
        path: [
            {
                "timestamp": datetime.fromtimestamp(stage.time, UTC).isoformat(),
                "type": kind,
                "payload": payload,
            }
            for kind, payload in _lines(script, stage)
        ]
    }


def _lines(script: DemoScript, stage: Stage) -> Iterator[_Line]:
    yield "session_meta", {"id": stage.id, "cwd": str(stage.cwd), "cli_version": "0.120.0"}
    total = Counter[str]()
    for beat in stage.play(script.beats):
        if isinstance(beat, s.DemoPrompt):
            turn = stage.new_id()
            yield "event_msg", {"type": "task_started", "turn_id": turn}
            yield "turn_context", {"turn_id": turn, "cwd": str(stage.cwd), "model": "gpt-5-codex"}
            yield "event_msg", {"type": "user_message", "message": beat.text}
        elif isinstance(beat, s.Context):
            yield _message("user", "input_text", f"# AGENTS.md instructions\n\n{beat.text}")
        elif isinstance(beat, s.DemoReply | s.DemoRead | s.DemoSearch | s.DemoEdit | s.DemoRun):
            cached, fresh, written = stage.usage(beat)
            last = {"input_tokens": cached + fresh, "cached_input_tokens": cached, "output_tokens": written}
            total.update(last)
            info = {
                "total_token_usage": dict(total),
                "last_token_usage": last,
                "model_context_window": 272_000,
            }
            if isinstance(beat, s.DemoReply):
                yield _message("assistant", "output_text", beat.text)
            else:
                yield from _call(beat, f"call_{stage.new_id()}")
            yield "event_msg", {"type": "token_count", "info": info}
            if isinstance(beat, s.DemoReply) and beat.final:
                yield "event_msg", {"type": "task_complete"}


def _message(role: str, kind: str, text: str) -> _Line:
    return "response_item", {"type": "message", "role": role, "content": [{"type": kind, "text": text}]}


def _call(call: s.DemoRead | s.DemoSearch | s.DemoEdit | s.DemoRun, call_id: str) -> Iterator[_Line]:
    if isinstance(call, s.DemoEdit):
        lines = [
            sign + line for sign, text in (("-", call.old), ("+", call.new)) for line in text.splitlines()
        ]
        patch = "\n".join(["*** Begin Patch", f"*** Update File: {call.path}", "@@", *lines, "*** End Patch"])
        kind, given, output = "custom_tool_call", {"name": "apply_patch", "input": patch}, "Success."
    else:
        kind, given = (
            "function_call",
            {"name": "exec_command", "arguments": json.dumps({"cmd": _shell(call)})},
        )
        output = f"Process exited with code {getattr(call, 'code', 0)}\nOutput:\n{call.output}"
    yield "response_item", {"type": kind, "call_id": call_id, **given}
    yield "response_item", {"type": f"{kind}_output", "call_id": call_id, "output": output}


def _shell(call: s.DemoRead | s.DemoSearch | s.DemoRun) -> str:
    if isinstance(call, s.DemoRun):
        return call.command
    return shlex.join(["cat", call.path] if isinstance(call, s.DemoRead) else ["rg", "-n", call.pattern])
