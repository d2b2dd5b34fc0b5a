"""The tool catalog as an MCP server on stdio."""

import io
import json
import time
from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import Any, BinaryIO
from urllib.parse import urlsplit
from urllib.request import url2pathname

import anyio
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from gatescope import __version__
from gatescope.base.cancellation import cancelled_by
from gatescope.tools.catalog import TOOLS, definition
from gatescope.tools.tool import Caller, Tool, ToolResult

_INSTRUCTIONS = (
    "Gatescope checks claims against score files and agent logs, and answers PASS, FAIL or REVIEW. "
    "Only a current PASS supports a claim. Never loosen a policy or a rule to get one."
)
_SECONDS_BETWEEN_PROGRESS = 0.25
_SECONDS_TO_FINISH = 5
_CODEX_STATE = "codex/sandbox-state-meta"
_RUNNING: set[Event] = set()


class _Server(Server[Any]):
    def get_capabilities(self, *args: Any, **kwargs: Any) -> types.ServerCapabilities:
        """Asks Codex to name the project with each call."""
        return (
            super().get_capabilities(*args, **kwargs).model_copy(update={"experimental": {_CODEX_STATE: {}}})
        )


def server(prefix: str, model: Path | None, *, all_projects: bool = False) -> Server[Any]:
    """A server that offers the tools under this prefix, less those that need a host's session."""
    # A task belongs to a host's session, and MCP does not say which session calls.
    offered = {prefix + name: tool for name, tool in TOOLS.items() if tool.group != "tasks"}

    async def list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(name, tool) for name, tool in offered.items()])

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        if params.name not in offered:
            raise MCPError(types.INVALID_PARAMS, f"Unknown tool: {params.name}")
        caller = Caller(
            _folder_of(context), progress=_reporter(context), model=model, all_projects=all_projects
        )
        result = await _run(offered[params.name], params.arguments or {}, caller)
        return types.CallToolResult(
            content=[types.TextContent(type="text", text=result.text(caller.language))],
            structured_content=result.value(caller.language),
            is_error=getattr(result, "refused", False),
        )

    return _Server(
        "gatescope",
        version=__version__,
        instructions=_INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _folder_of(context: ServerRequestContext[Any]) -> Path:
    """Codex starts a plugin's server in the plugin's own folder, which is not the project's."""
    state = (context.meta or {}).get(_CODEX_STATE)
    address = urlsplit(str(state.get("sandboxCwd")) if isinstance(state, dict) else "")
    return Path(url2pathname(address.path)) if address.scheme == "file" else Path.cwd()


def serve(served: Server[Any], requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer requests on these streams until the client closes them."""

    async def run() -> None:
        texts = _Requests(requests, replies), io.TextIOWrapper(replies, "utf-8", newline="\n")
        async with stdio_server(*map(anyio.wrap_file, texts)) as (incoming, outgoing):
            await served.run(incoming, outgoing, served.create_initialization_options())

    anyio.run(run)


class _Requests(io.TextIOWrapper):
    """The client's lines, less those that the SDK would drop without a word. They are answered here."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        super().__init__(requests, "utf-8-sig", "replace")
        self._replies = replies

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        while line := super().readline(size):
            if not line.strip():
                continue
            if not (error := _fault_in(line)):
                return line
            self._replies.write(json.dumps({"jsonrpc": "2.0", **error}).encode() + b"\n")
            self._replies.flush()
        _let_calls_finish()
        return ""


def _fault_in(line: str) -> dict[str, object] | None:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return {"id": None, "error": {"code": types.PARSE_ERROR, "message": "Parse error"}}
    members = message if isinstance(message, dict) else {}
    if isinstance(members.get("method"), str) or members.keys() & {"result", "error"}:
        return None
    known_id = members["id"] if type(members.get("id")) in (int, str) else None
    return {"id": known_id, "error": {"code": types.INVALID_REQUEST, "message": "Invalid request"}}


def _let_calls_finish() -> None:
    """The SDK drops running calls when input ends. Piped requests get a moment to be answered first."""
    quiet, deadline = 0, time.monotonic() + _SECONDS_TO_FINISH
    while quiet < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
        quiet = 0 if _RUNNING else quiet + 1


def _described(name: str, tool: Tool[Any, Any]) -> types.Tool:
    return types.Tool(
        name=name,
        description=tool.description,
        input_schema=definition(tool)["parameters"],
        annotations=types.ToolAnnotations(
            read_only_hint=tool.read_only,
            # A receipt or an export is a new file. Only a workspace model is ever overwritten.
            destructive_hint=not tool.read_only and tool.group == "authoring",
            open_world_hint=False,
        ),
    )


async def _run(tool: Tool[Any, Any], arguments: object, caller: Caller) -> ToolResult:
    _RUNNING.add(stop := Event())
    try:
        with cancelled_by(stop):
            return await anyio.to_thread.run_sync(tool, arguments, caller, abandon_on_cancel=True)
    finally:
        stop.set()
        _RUNNING.discard(stop)


def _reporter(context: ServerRequestContext[Any]) -> Callable[[str, int, int], None]:
    """MCP wants one rising number, so each stage takes up the next whole one."""
    stages: dict[str, int] = {}
    due, reached = 0.0, -1.0

    def report(stage: str, done: int, total: int) -> None:
        nonlocal due, reached
        place = stages.setdefault(stage, len(stages)) + done / max(total, 1)
        if time.monotonic() >= due and place > reached:
            due, reached = time.monotonic() + _SECONDS_BETWEEN_PROGRESS, place
            anyio.from_thread.run(context.session.report_progress, place, None, f"{stage} {done}/{total}")

    return report
