"""The scripted model, in the Responses protocol that Codex speaks."""

import json
import uuid
from collections.abc import Iterator

from support.model import Json, ScriptedModel
from support.script import Call


class ScriptedResponses(ScriptedModel):
    """A tool is named `name` or `namespace.name`. `exec` takes its JavaScript as the argument `script`."""

    def respond(self, request: Json, session_id: str) -> Iterator[Json]:
        messages = [message for item in request["input"] if (message := _as_message(item))]
        reply = self.answer({"messages": messages, "tools": [{"name": "exec"}]}, session_id)
        response = {"id": uuid.uuid4().hex}
        yield {"type": "response.created", "response": response}
        for part in [reply] if isinstance(reply, str | Call) else reply:
            yield {"type": "response.output_item.done", "item": _as_item(part)}
        usage = self.usage | {"total_tokens": self.usage["input_tokens"] + self.usage["output_tokens"]}
        yield {"type": "response.completed", "response": response | {"usage": usage}}


def _as_message(item: Json) -> Json | None:
    """An item of Codex's history as the Messages protocol would have it, so that one script serves both."""
    kind = item.get("type", "message")
    if kind.endswith("_call"):
        call = {"type": "tool_use", "id": item["call_id"], "name": item["name"], "input": {}}
        return {"role": "assistant", "content": [call]}
    if kind.endswith("_output"):
        result = {"type": "tool_result", "tool_use_id": item["call_id"], "content": item["output"]}
        return {"role": "user", "content": [result]}
    if kind not in ("message", "agent_message"):
        return None
    texts = [part.get("text") or part.get("encrypted_content", "") for part in item["content"]]
    return {"role": item.get("role", "user"), "content": [{"type": "text", "text": text} for text in texts]}


def _as_item(part: str | Call) -> Json:
    if isinstance(part, str):
        return {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": part}]}
    namespace, _, name = part.tool.rpartition(".")
    call = {"call_id": f"call_{uuid.uuid4().hex}", "name": name} | (
        {"namespace": namespace} if namespace else {}
    )
    if name == "exec":
        return call | {"type": "custom_tool_call", "input": part.arguments["script"]}
    return call | {"type": "function_call", "arguments": json.dumps(part.arguments)}
