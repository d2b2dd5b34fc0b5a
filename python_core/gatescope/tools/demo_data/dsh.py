"""Writes a script as DeepSeek Harness would."""

import json
from collections.abc import Iterator
from pathlib import Path

from gatescope.tools.demo_data import script as s
from gatescope.tools.demo_data.script import DemoScript, Logs, Record, Stage

_Event = tuple[str, Record]


def logs(script: DemoScript, stage: Stage) -> Logs:
    """The records of the session, by their path under the home folder."""
    session = f"session-{stage.id}"
    header = {"type": "session", "version": 4, "id": session, "createdAt": int(stage.time * 1000)}
    events = [
        {"type": kind, "seq": seq, "time": int(stage.time * 1000), "data": data}
        for seq, (kind, data) in enumerate(_events(script, stage))
    ]
    path = Path(".dsh", "sessions", stage.cwd.name, session, "session.v4.jsonl")
    return {path: [header | {"cwd": str(stage.cwd)}, *events]}


def _events(script: DemoScript, stage: Stage) -> Iterator[_Event]:
    yield "session/title", {"title": script.title}
    yield "request/context", {"contextWindow": 128_000}
    for beat in stage.play(script.beats):
        if isinstance(beat, s.DemoPrompt):
            yield "turn/start", {}
            yield "user/message", _message(stage, {"kind": "user"}, _text(beat.text))
        elif isinstance(beat, s.Context):
            yield "user/message", _message(stage, {"kind": "plugin", "plugin": beat.path}, _text(beat.text))
        elif isinstance(beat, s.DemoReply):
            yield _response(stage, beat, _text(beat.text))
            if beat.final:
                yield "turn/end", {"reason": {"kind": "completed"}}
        elif isinstance(beat, s.DemoRead | s.DemoSearch | s.DemoEdit | s.DemoRun):
            call_id, (name, given) = stage.new_id(), _tool(beat)
            yield _response(stage, beat, {"type": "tool-call", "name": name})
            yield "tool/call", {"callId": call_id, "name": name, "arguments": json.dumps(given)}
            ending = f"\n[exit code: {beat.code}]" if isinstance(beat, s.DemoRun) and beat.code else ""
            yield (
                "tool/result",
                {"message": {"toolCallId": call_id, "content": [_text(beat.output + ending)]}},
            )


def _text(text: str) -> Record:
    return {"type": "text", "text": text}


def _message(stage: Stage, source: Record, block: Record) -> Record:
    return {"id": stage.new_id(), "source": source, "content": [block]}


def _response(stage: Stage, beat: s.Beat, block: Record) -> _Event:
    usage = dict(zip(("cacheReadTokens", "inputTokens", "outputTokens"), stage.usage(beat), strict=True))
    message = _message(stage, {"kind": "model", "model": "deepseek-chat"}, block)
    return "assistant/message", {"message": message, "usage": usage}


def _tool(call: s.DemoRead | s.DemoSearch | s.DemoEdit | s.DemoRun) -> tuple[str, Record]:
    match call:
        case s.DemoRead():
            return "read", {"file_path": call.path}
        case s.DemoSearch():
            return "grep", {"pattern": call.pattern}
        case s.DemoEdit():
            return "edit", {"file_path": call.path, "old_string": call.old, "new_string": call.new}
    return "bash", {"command": call.command}
