"""Writes a script as Claude Code would."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from gatescope.tools.demo_data import script as s
from gatescope.tools.demo_data.script import DemoScript, Logs, Record, Stage


def logs(script: DemoScript, stage: Stage) -> Logs:
    """The records of the session and of its subagents, by their paths under the home folder."""
    folder = Path(".claude", "projects", re.sub(r"\W", "-", stage.cwd.name))
    main = _Transcript(stage, stage.id, {})
    main.records.append({"type": "ai-title", "aiTitle": script.title, "sessionId": stage.id})
    main.play(script.beats)
    helpers = {folder / stage.id / "subagents" / f"agent-{a}.jsonl": r for a, r in main.subagents.items()}
    return {folder / f"{stage.id}.jsonl": main.records, **helpers}


class _Transcript:
    def __init__(
        self, stage: Stage, session: str, subagents: dict[str, list[Record]], agent: str = ""
    ) -> None:
        self.stage, self.session, self.subagents, self.agent = stage, session, subagents, agent
        self.records: list[Record] = []
        self.prompt_id = ""
        self._notices: list[str] = []

    def play(self, beats: Sequence[s.Beat]) -> None:
        for beat in self.stage.play(beats):
            match beat:
                case s.DemoPrompt():
                    self.prompt_id = self.prompt_id if self.agent else self.stage.new_id()
                    self._heard(beat.text)
                case s.DemoReply():
                    while beat.final and self._notices:
                        self._heard(self._notices.pop())
                    self._answer(
                        beat, {"type": "text", "text": beat.text}, "end_turn" if beat.final else None
                    )
                case s.Context():
                    path = beat.path and str(self.stage.cwd / beat.path)
                    self._add(
                        "attachment", attachment={"type": beat.kind, "path": path, "content": beat.text}
                    )
                case s.DemoHook():
                    self._hook(beat)
                case _:
                    self._call(beat)

    def _add(self, kind: str, **fields: object) -> None:
        common = {
            "type": kind,
            "uuid": self.stage.new_id(),
            "parentUuid": self.records[-1].get("uuid") if self.records else None,
            "sessionId": self.session,
            "cwd": str(self.stage.cwd),
            "version": "2.1.90",
            "timestamp": datetime.fromtimestamp(self.stage.time, UTC).isoformat(),
        }
        self.records.append(
            common | ({"isSidechain": True, "agentId": self.agent} if self.agent else {}) | fields
        )

    def _heard(self, content: object, **fields: object) -> None:
        self._add("user", promptId=self.prompt_id, message={"role": "user", "content": content}, **fields)

    def _answer(self, beat: s.Beat, block: Record, stop: str | None) -> None:
        cached, fresh, written = self.stage.usage(beat)
        usage = {"input_tokens": 4, "output_tokens": written}
        usage |= {"cache_read_input_tokens": cached, "cache_creation_input_tokens": fresh}
        model = "claude-haiku-4-5" if self.agent else "claude-sonnet-4-5"
        message = {"id": f"msg_{self.stage.new_id()}", "role": "assistant", "model": model, "usage": usage}
        self._add("assistant", message=message | {"content": [block], "stop_reason": stop})

    def _hook(self, hook: s.DemoHook) -> None:
        kind = "hook_non_blocking_error" if hook.error else "hook_success"
        run = {"type": kind, "hookName": hook.event, "hookEvent": hook.event, "command": hook.command}
        self._add("attachment", attachment=run | {"exitCode": int(bool(hook.error)), "stderr": hook.error})

    def _call(self, call: s.Call) -> None:
        call_id, (name, given) = f"toolu_{self.stage.new_id()}", self._tool(call)
        self._answer(call, {"type": "tool_use", "id": call_id, "name": name, "input": given}, "tool_use")
        detail = self._spawn(call, call_id) if isinstance(call, s.DemoSpawn) else {}
        code = call.code if isinstance(call, s.DemoRun) else 0
        output = f"Exit code {code}\n{call.output}" if code else call.output
        self.stage.time += 2
        result = {"type": "tool_result", "tool_use_id": call_id, "content": output, "is_error": bool(code)}
        self._heard([result], toolUseResult=detail)

    def _tool(self, call: s.Call) -> tuple[str, Record]:
        match call:
            case s.DemoRead():
                return "Read", {"file_path": str(self.stage.cwd / call.path)}
            case s.DemoSearch():
                return "Grep", {"pattern": call.pattern}
            case s.DemoEdit():
                path = str(self.stage.cwd / call.path)
                return "Edit", {"file_path": path, "old_string": call.old, "new_string": call.new}
            case s.DemoRun():
                return "Bash", {"command": call.command}
            case s.DemoSpawn():
                return "Agent", {
                    "subagent_type": call.kind,
                    "description": call.description,
                    "prompt": call.prompt,
                }
        return call.tool, call.arguments

    def _spawn(self, spawn: s.DemoSpawn, call_id: str) -> Record:
        stage = Stage(call_id, self.stage.cwd, self.stage.time)
        agent = "a" + stage.id.replace("-", "")[:16]
        child = _Transcript(stage, self.session, self.subagents, agent)
        child.prompt_id, self.subagents[agent] = self.prompt_id, child.records
        child.play([s.DemoPrompt(spawn.prompt, 0), *spawn.beats, s.DemoReply(spawn.output)])
        if not spawn.background:
            self.stage.time = stage.time
            return {"agentId": agent, "status": "completed"}
        facts = {"task-id": agent, "tool-use-id": call_id, "status": "completed", "result": spawn.output}
        tags = "".join(f"<{tag}>{text}</{tag}>" for tag, text in facts.items())
        self._notices.append(f"<task-notification>{tags}</task-notification>")
        return {"agentId": agent, "status": "async_launched", "isAsync": True}
