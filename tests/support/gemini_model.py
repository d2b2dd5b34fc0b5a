"""The scripted model in the Gemini API's words."""

import json
from http.server import BaseHTTPRequestHandler
from typing import Any

from support.model import Json, ScriptedModel
from support.script import Call

_USAGE = {"promptTokenCount": 100, "candidatesTokenCount": 7, "thoughtsTokenCount": 3, "totalTokenCount": 110}


class ScriptedGemini(ScriptedModel):
    def __init__(self) -> None:
        super().__init__()
        self._server.RequestHandlerClass = _handler_for(self)


def _as_messages(request: Json) -> Json:
    tools = [
        declared for tool in request.get("tools", []) for declared in tool.get("functionDeclarations", [])
    ]
    roles = {"model": "assistant", "user": "user"}
    messages = [
        {"role": roles[content["role"]], "content": list(map(_block, content["parts"]))}
        for content in request["contents"]
    ]
    return {"tools": tools, "messages": messages}


def _block(part: Json) -> Json:
    if call := part.get("functionCall"):
        return {"type": "tool_use", "id": call["name"], "name": call["name"], "input": call["args"]}
    if answer := part.get("functionResponse"):
        response = answer["response"]
        text, is_error = response.get("output") or response.get("error", ""), "error" in response
        return {"type": "tool_result", "tool_use_id": answer["name"], "content": text, "is_error": is_error}
    return {"type": "text", "text": part.get("text", "")}


def _handler_for(model: ScriptedModel) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = model.answer(_as_messages(request), "")
            parts = [
                {"functionCall": {"name": part.tool, "args": part.arguments}}
                if isinstance(part, Call)
                else {"text": part}
                for part in ([reply] if isinstance(reply, str | Call) else reply)
            ]
            candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
            body, streams = (
                json.dumps({"candidates": [candidate], "usageMetadata": _USAGE}),
                "alt=sse" in self.path,
            )
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
            self.end_headers()
            self.wfile.write((f"data: {body}\n\n" if streams else body).encode())

        def log_message(self, *_: Any) -> None:
            pass

    return Handler
