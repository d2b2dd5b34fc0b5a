"""A model on loopback that follows a script, in the Messages protocol that DSH 0.2 and Claude Code speak."""

import json
import uuid
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, Self

from support.script import Call, Reply, Seen, Step, ToolResult

Json = dict[str, Any]


class ScriptedModel:
    """Finds its place from each request's content, so requests may race, repeat or come from subagents."""

    def __init__(self) -> None:
        self.seen: dict[str, Seen] = {}  # By prompt, as of the latest request.
        self.usage: Json = {"input_tokens": 100, "output_tokens": 10}  # Of each response.
        self.responses = 0
        self._scripts: dict[str, tuple[Step, ...]] = {}
        self._faults: list[BaseException] = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler_for(self))
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> Self:
        Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
        self.raise_faults()

    def on(self, prompt: str, *steps: Step) -> None:
        """Answer the message that starts with `prompt`, one step to a request."""
        self._scripts[prompt] = steps

    def raise_faults(self) -> None:
        """Steps run in the server's threads; this brings their first failure to the test."""
        faults, self._faults = self._faults, []
        if faults:
            raise faults[0]

    def respond(self, request: Json, session_id: str) -> Iterator[Json]:
        return _events(self.answer(request, session_id), request["model"], self.usage)

    def answer(self, request: Json, session_id: str) -> Reply:
        if not request.get("tools"):
            return "A scripted session"  # DSH wants a title or a summary.
        try:
            seen = self._read_turn(request, session_id)
            self.seen[seen.prompt] = seen
            steps = self._scripts[seen.prompt]
            assert seen.replies < len(steps), f"The script has ended: {seen.results=} {seen.steering=}"
            step = steps[seen.replies]
            return step(seen) if callable(step) else step
        except BaseException as fault:  # pytest.fail raises no mere Exception.
            self._faults.append(fault)
            return "The script failed."

    def _read_turn(self, request: Json, session_id: str) -> Seen:
        system = _text(request.get("system", ""))
        tools = {tool["name"]: tool for tool in request["tools"]}
        calls: dict[str, Call] = {}
        seen = Seen(session_id, "", system, tools)
        for message in request["messages"]:
            blocks = _blocks(message["content"])
            if message["role"] == "assistant":
                seen.replies += 1
                calls |= {b["id"]: Call(b["name"], b["input"]) for b in blocks if b["type"] == "tool_use"}
                continue
            for block in blocks:
                if block["type"] == "tool_result":
                    text, is_error = _text(block["content"]), block.get("is_error", False)
                    seen.results.append(ToolResult(calls[block["tool_use_id"]], text, is_error))
                elif prompt := self._prompt_in(text := _text([block])):
                    context = [] if seen.replies else seen.context
                    seen = Seen(session_id, prompt, system, tools, context=context)
                else:
                    (seen.steering if seen.replies else seen.context).append(text)
        assert seen.prompt, f"No script starts any of these messages: {seen.context + seen.steering}"
        return seen

    def _prompt_in(self, text: str) -> str | None:
        return max(filter(text.lstrip().startswith, self._scripts), key=len, default=None)


def _blocks(content: str | list[Json]) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content


def _text(content: str | list[Json]) -> str:
    return "\n".join(block.get("text", "") for block in _blocks(content))


def _handler_for(model: ScriptedModel) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            model.responses += 1
            events = model.respond(request, self.headers.get("X-DeepSeek-Harness-Session-Id", ""))
            stream = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(stream.encode())

        def log_message(self, *_: Any) -> None:
            pass

    return Handler


def _events(reply: Reply, model_name: str, usage: Json) -> Iterator[Json]:
    parts = [reply] if isinstance(reply, str | Call) else reply
    message = {"id": uuid.uuid4().hex, "type": "message", "role": "assistant", "model": model_name}
    yield {
        "type": "message_start",
        "message": message | {"content": [], "usage": usage | {"output_tokens": 0}},
    }
    for index, part in enumerate(parts):
        if isinstance(part, Call):
            block: Json = {"type": "tool_use", "id": uuid.uuid4().hex, "name": part.tool, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(part.arguments)}
        else:
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": part}
        yield {"type": "content_block_start", "index": index, "content_block": block}
        yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    stop_reason = "tool_use" if any(isinstance(part, Call) for part in parts) else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}
    yield {"type": "message_stop"}
