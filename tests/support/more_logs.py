"""Builders for the logs of OpenCode, Gemini CLI, Copilot CLI and Harbor. Each tells a story in its own format."""

import json
import sqlite3
import uuid
from contextlib import closing
from datetime import UTC, datetime
from itertools import count

CWD = "/srv/shop"
_CLOCK = count(1_780_000_000)


def _stamp():
    return datetime.fromtimestamp(next(_CLOCK), UTC).isoformat()


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def _lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


class OpenCodeExport:
    source = "opencode"

    def __init__(self, parent=None):
        self.id, self.parent, self.messages = f"ses_{uuid.uuid4().hex}", parent, []

    def message(self, role, *parts, **info):
        now = next(_CLOCK) * 1000
        info = {"id": f"msg_{now}", "role": role, "time": {"created": now, "completed": now + 900}} | info
        self.messages.append({"info": info, "parts": list(parts)})
        return self

    def respond(self, *parts, **info):
        tokens = {"total": 130, "input": 100, "output": 7, "reasoning": 3, "cache": {"read": 20, "write": 0}}
        return self.message("assistant", *parts, **{"modelID": "gpt-5", "tokens": tokens} | info)

    def user(self, text="Fix the rounding."):
        return self.message("user", {"type": "text", "text": text})

    def say(self, text="Done. All tests pass."):
        return self.respond({"type": "text", "text": text}, finish="stop")

    def call(self, tool, arguments, **state):
        state = {"status": "completed", "input": arguments, "output": "ok"} | state
        return self.respond(
            {"type": "tool", "tool": tool, "callID": "REDACTED", "state": state}, finish="tool-calls"
        )

    def edit(self):
        return self.call("edit", {"filePath": f"{CWD}/src/cart.py", "oldString": "1", "newString": "2"})

    def run(self, command, code=0, output=""):
        return self.call("bash", {"command": command}, output=output, metadata={"exit": code})

    def save(self, home):
        info = {"id": self.id, "parentID": self.parent, "directory": CWD, "title": "", "version": "1.19.5"}
        return _write(
            home / f"{self.id}.json", json.dumps({"info": info, "messages": self.messages}, indent=2)
        )


class OpenCodeDatabase(OpenCodeExport):
    def save(self, home):
        path = home / ".local/share/opencode/opencode.db"
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(
                """PRAGMA journal_mode = WAL;
                CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, parent_id, directory, time_created, time_updated);
                CREATE TABLE IF NOT EXISTS message (id, session_id, time_created, time_updated, data);
                CREATE TABLE IF NOT EXISTS part (id, message_id, session_id, time_updated, data)"""
            )
            revision = hash(json.dumps(self.messages))
            db.execute("REPLACE INTO session VALUES (?, ?, ?, 0, ?)", (self.id, self.parent, CWD, revision))
            for table in ("message", "part"):
                db.execute(f"DELETE FROM {table} WHERE session_id = ?", (self.id,))
            for message in self.messages:
                key, created = self.id + message["info"]["id"], message["info"]["time"]["created"]
                db.execute(
                    "INSERT INTO message VALUES (?, ?, ?, 0, ?)",
                    (key, self.id, created, json.dumps(message["info"])),
                )
                parts = [(at, key, self.id, json.dumps(part)) for at, part in enumerate(message["parts"])]
                db.executemany("INSERT INTO part VALUES (?, ?, ?, 0, ?)", parts)
        return path


class GeminiChat:
    source = "gemini-cli"

    def __init__(self, parent=None, cwd=CWD):
        self.id, self.parent, self.cwd, self.records = str(uuid.uuid4()), parent, str(cwd), []
        self.header = {"sessionId": self.id, "projectHash": "0f", "kind": "subagent" if parent else "main"}

    def message(self, kind, content, **fields):
        self.records.append(
            {"id": str(uuid.uuid4()), "timestamp": _stamp(), "type": kind, "content": content} | fields
        )
        return self

    def user(self, text="Fix the rounding."):
        return self.message("user", [{"text": text}])

    def say(self, text="Done. All tests pass."):
        tokens = {"input": 120, "output": 7, "cached": 20, "thoughts": 3, "tool": 0, "total": 130}
        return self.message("gemini", text, tokens=tokens, model="gemini-2.5-pro")

    def call(self, tool, arguments, output="ok", **fields):
        message, asked = self.say("").records[-1], {"id": "call", "name": tool, "args": arguments}
        result = [{"functionResponse": {"response": {"output": output}}}]
        self.records.append(message | {"toolCalls": [asked | {"status": "scheduled"}]})
        self.records.append(
            message | {"toolCalls": [asked | {"status": "success", "result": result} | fields]}
        )
        return self.message("user", result)

    def edit(self):
        return self.call("replace", {"file_path": "src/cart.py", "old_string": "1", "new_string": "2"})

    def run(self, command, code=0, output=""):
        text = (
            f"Output: {output or '(empty)'}\n" + f"Exit Code: {code}\n" * bool(code) + "Process Group PGID: 7"
        )
        return self.call(
            "run_shell_command", {"command": command}, f"<untrusted_context>\n{text}\n</untrusted_context>"
        )

    def _path(self, home):
        chats = _write(home / ".gemini/tmp/shop/.project_root", self.cwd).with_name("chats")
        return chats / (
            f"{self.parent}/{self.id}.jsonl" if self.parent else f"session-2026-{self.id[:8]}.jsonl"
        )

    def save(self, home):
        return _write(self._path(home), _lines([self.header, *self.records]))


class GeminiDocument(GeminiChat):
    def save(self, home):
        messages = list({record["id"]: record for record in self.records}.values())
        return _write(
            self._path(home).with_suffix(".json"), json.dumps(self.header | {"messages": messages}, indent=2)
        )


class CopilotEvents:
    source = "copilot-cli"

    def __init__(self):
        self.id, self.agent, self.records = str(uuid.uuid4()), None, []
        self.event("session.start", sessionId=self.id, copilotVersion="1.0.78", context={"cwd": CWD})

    def event(self, kind, /, **data):
        self.records.append(
            {
                "type": kind,
                "id": str(uuid.uuid4()),
                "timestamp": _stamp(),
                "agentId": self.agent,
                "data": data,
            }
        )
        return self

    def user(self, text="Fix the rounding."):
        return self.event("user.message", content=text)

    def say(self, text="Done. All tests pass.", **data):
        return self.event("assistant.message", content=text, model="gpt-5", outputTokens=10, **data)

    def start(self, tool, arguments):
        self.call_id = uuid.uuid4().hex
        self.say("", toolRequests=[{"name": tool}])
        return self.event("tool.execution_start", toolCallId=self.call_id, toolName=tool, arguments=arguments)

    def call(self, tool, arguments, output="ok"):
        self.start(tool, arguments)
        return self.event(
            "tool.execution_complete", toolCallId=self.call_id, success=True, result={"content": output}
        )

    def edit(self):
        return self.call("edit", {"path": f"{CWD}/src/cart.py", "old_str": "1", "new_str": "2"})

    def run(self, command, code=0, output=""):
        return self.call(
            "bash", {"command": command}, f"{output}\n<shellId: 0 completed with exit code {code}>"
        )

    def save(self, home):
        return _write(home / f".copilot/session-state/{self.id}/events.jsonl", _lines(self.records))


class Trajectory:
    source = "atif"

    def __init__(self, name="trajectory.json"):
        self.id, self.name, self.steps = uuid.uuid4().hex, name, []
        agent = {"name": "claude-code", "model_name": "anthropic/claude-sonnet-4-5", "extra": {"cwds": [CWD]}}
        self.document = {
            "schema_version": "ATIF-v1.7",
            "session_id": self.id,
            "agent": agent,
            "steps": self.steps,
        }

    def user(self, text="Fix the rounding."):
        self.steps.append({"source": "user", "message": text})
        return self

    def say(self, text="Done. All tests pass.", **fields):
        metrics = {"prompt_tokens": 120, "cached_tokens": 20, "completion_tokens": 10}
        self.steps.append({"source": "agent", "message": text, "metrics": metrics} | fields)
        return self

    def call(self, tool, arguments, output="ok", **result):
        calls = [{"tool_call_id": "call_1", "function_name": tool, "arguments": arguments}]
        return self.say("", tool_calls=calls, observation={"results": [{"content": output} | result]})

    def edit(self):
        return self.call("Edit", {"file_path": f"{CWD}/src/cart.py", "old_string": "1", "new_string": "2"})

    def run(self, command, code=0, output=""):
        return self.call("Bash", {"command": command}, f"{output}\n[exit_code] {code}")

    def save(self, home):
        return _write(home / "jobs/trial/agent" / self.name, json.dumps(self.document, indent=2))
