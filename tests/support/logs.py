"""Invented sessions, written as Claude Code and Codex write them."""

import json
import os
import uuid
from datetime import UTC, datetime, timedelta
from itertools import count

_SERIAL = count(1)
_LONG_AGO = 1_700_000_000


def fresh_id():
    return str(uuid.UUID(int=next(_SERIAL) << 96 | 0x7000 << 64))


class Log:
    def __init__(self, cwd="/srv/shop", start=datetime(2026, 7, 1, 12, tzinfo=UTC)):
        self.id, self.cwd, self.clock, self.records = fresh_id(), str(cwd), start, []

    def wait(self, seconds):
        self.clock += timedelta(seconds=seconds)
        return self

    def add(self, **record):
        self.records.append({"timestamp": self.wait(1).clock.isoformat(), **record})
        return self

    @property
    def data(self):
        return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in self.records).encode()

    def save(self, folder, *, live=False):
        """Unless it is `live`, the file looks long finished."""
        path = folder / self.name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.data)
        if not live:
            os.utime(path, (_LONG_AGO, _LONG_AGO + len(self.records)))
        return path


class Claude(Log):
    extra = {}

    @property
    def name(self):
        agent = self.extra.get("agentId")
        return f"{self.id}/subagents/agent-{agent}.jsonl" if agent else f"{self.id}.jsonl"

    def record(self, kind, **fields):
        common = {"uuid": fresh_id(), "sessionId": self.id, "cwd": self.cwd, "version": "2.1.100"}
        return self.add(type=kind, **common | self.extra | fields)

    def user(self, text="Fix the rounding.", **fields):
        return self.record("user", message={"role": "user", "content": text}, **fields)

    def respond(self, block, stop="tool_use", *, id=None, model="claude-sonnet-4-5", **tokens):
        tokens = {"input": 1, "output": 10, "read": 9000, "write": 100} | tokens
        names = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        usage = dict(zip(names, tokens.values(), strict=True))
        message = {
            "id": id or fresh_id(),
            "model": model,
            "content": [block],
            "stop_reason": stop,
            "usage": usage,
        }
        return self.record("assistant", message=message)

    def say(self, text="Done.", stop="end_turn", **tokens):
        return self.respond({"type": "text", "text": text}, stop, **tokens)

    def call(self, tool, **arguments):
        self.call_id = fresh_id()
        return self.respond({"type": "tool_use", "id": self.call_id, "name": tool, "input": arguments})

    def result(self, text="ok", error=False, **detail):
        block = {"type": "tool_result", "tool_use_id": self.call_id, "content": text, "is_error": error}
        return self.record("user", message={"role": "user", "content": [block]}, toolUseResult=detail)

    def edit(self, path="src/cart.py", new="return 1", old="pass"):
        return self.call("Edit", file_path=path, old_string=old, new_string=new).result()

    def write(self, path, content):
        return self.call("Write", file_path=path, content=content).result()

    def read(self, path="src/cart.py", text="x" * 400, **span):
        return self.call("Read", file_path=path, **span).result(text)

    def run(self, command, code=0, output=""):
        return self.call("Bash", command=command).result(
            f"Exit code {code}\n{output}" if code else output, bool(code)
        )

    def background(self, command):
        return self.call("Bash", command=command).result("Command running in background with ID: b1")

    def notify(self, code, job="b1"):
        summary = f"<summary>Background command ended (exit code {code})</summary>"
        return self.user(f"<task-notification><task-id>{job}</task-id><status>completed</status>{summary}")

    def attach(self, kind, **fields):
        return self.record("attachment", attachment={"type": kind, **fields})

    def compact(self):
        return self.record("system", subtype="compact_boundary")

    def subagent(self, prompt="Look around."):
        """Spawns one, and returns its log. `join` ends the call."""
        self.call("Agent", prompt=prompt, subagent_type="Explore")
        child = Claude(self.cwd, self.clock)
        child.id, child.extra = self.id, {"isSidechain": True, "agentId": fresh_id()[:8]}
        return child.user(prompt)

    def join(self, child, report="Found it."):
        self.clock = child.clock
        return self.result(report, agentId=child.extra["agentId"], content=[{"type": "text", "text": report}])


class Codex(Log):
    def __init__(self, *arguments, **meta):
        super().__init__(*arguments)
        self.name, self.requests = f"rollout-2026-07-01T12-00-00-{self.id}.jsonl", 0
        self.add(
            type="session_meta", payload={"id": self.id, "cwd": self.cwd, "cli_version": "0.140.0", **meta}
        )

    def event(self, kind, **payload):
        return self.add(type="event_msg", payload={"type": kind, **payload})

    def item(self, kind, **payload):
        return self.add(type="response_item", payload={"type": kind, **payload})

    def tokens(self, again=False):
        self.requests += not again
        last = {"input_tokens": 1000, "cached_input_tokens": 900, "output_tokens": 10}
        total = {name: value * self.requests for name, value in last.items()}
        return self.event("token_count", info={"total_token_usage": total, "last_token_usage": last})

    def user(self, text="Fix the rounding."):
        self.event("task_started", turn_id=fresh_id()).add(type="turn_context", payload={"model": "gpt-5"})
        return self.event("user_message", message=text)

    def say(self, text="Done."):
        self.item("message", role="assistant", content=[{"type": "output_text", "text": text}])
        return self.tokens().event("task_complete")

    def tool(self, name, output, **arguments):
        call = fresh_id()
        self.item("function_call", name=name, call_id=call, arguments=json.dumps(arguments))
        return self.item("function_call_output", call_id=call, output=output).tokens()

    def custom(self, name, text, output):
        call = fresh_id()
        self.item("custom_tool_call", name=name, call_id=call, input=text)
        return self.item("custom_tool_call_output", call_id=call, output=output).tokens()

    def edit(self, path="src/cart.py"):
        patch = f"*** Begin Patch\n*** Update File: {path}\n@@\n-pass\n+return 1\n*** End Patch"
        return self.custom("apply_patch", patch, "Success. Updated the following files")

    def run(self, command, code=0, output=""):
        return self.tool("exec_command", f"Process exited with code {code}\nOutput:\n{output}", cmd=command)
