"""JSON-RPC 2.0 on stdio, one message a line: the bridge's way to the tools.

A tool's name is the method and `{arguments, context}` its params; the result is `{value, text}`.
The notification `cancel` with `{id}` stops a call. Each call has a thread, so none waits for another.
"""

import json
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any, BinaryIO, get_args

from pydantic import ValidationError

from gatescope.base.cancellation import Cancelled, cancelled_by
from gatescope.base.messages import Language, default_language
from gatescope.base.surrogates import without_lone_surrogates
from gatescope.base.validation import Model, explain
from gatescope.tools.catalog import TOOLS
from gatescope.tools.dsh import HOST_TOOLS
from gatescope.tools.tool import Caller, Tool

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
    from jsonrpcserver import Error, InvalidParams, Success, dispatch

MAX_REQUEST_BYTES = 8 * 2**20
_CANCELLED = -32800
_SECONDS_TO_FINISH = 5


class _Context(Model):
    session_id: str | None = None
    cwd: str | None = None
    opened_in: str | None = None
    language: Language | None = None
    logs: str | None = None
    main_session_id: str | None = None
    translate: bool = False
    """Also give the value in each language, for what the host keeps and shows later."""


def _method(tool: Tool[Any, Any], all_projects: bool) -> Callable[..., Any]:
    def call(arguments: object = None, context: object = None) -> Any:
        try:
            host = _Context.model_validate(context or {})
        except ValidationError as error:
            return InvalidParams(explain(error).en)
        caller = Caller(
            Path(host.cwd or ".").absolute(),
            host.session_id,
            host.language or default_language(),
            logs=Path(host.logs) if host.logs else None,
            opened_in=Path(host.opened_in).absolute() if host.opened_in else None,
            all_projects=all_projects,
            main_session_id=host.main_session_id,
        )
        try:
            result = tool({} if arguments is None else arguments, caller)
        except Cancelled:
            return Error(_CANCELLED, "Cancelled")
        values = {
            each: result.value(each) for each in (get_args(Language) if host.translate else [caller.language])
        }
        answer = {"value": values[caller.language], "text": result.text(caller.language)}
        return Success(answer | {"values": values} if host.translate else answer)

    return call


class Server:
    """Answers the bridge, with the model's tools and the host's own."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO, *, all_projects: bool = False) -> None:
        self._requests, self._replies = requests, replies
        tools = [*TOOLS.values(), *HOST_TOOLS]
        self._methods = {tool.name: _method(tool, all_projects) for tool in tools} | {"cancel": self._cancel}
        self._running: dict[Event, tuple[object, Thread]] = {}
        self._writing = Lock()

    def serve(self) -> None:
        """Take requests until the input ends."""
        while line := self._requests.readline(MAX_REQUEST_BYTES + 1):
            if len(line) > MAX_REQUEST_BYTES:
                self._refuse(line)
            elif line.strip():
                self._start(without_lone_surrogates(line.decode(errors="replace")))
        self._finish()

    def _start(self, request: str) -> None:
        # The call is listed before the next line is read, so a `cancel` right behind it cannot miss it.
        stop = Event()
        thread = Thread(target=self._answer, args=(request, stop), daemon=True)
        self._running[stop] = _id_of(request), thread
        thread.start()

    def _answer(self, request: str, stop: Event) -> None:
        try:
            with cancelled_by(stop):
                self._send(dispatch(request, self._methods))
        finally:
            del self._running[stop]

    def _cancel(self, id: object) -> Any:
        for stop, (running_id, _) in self._running.copy().items():
            if running_id == id:
                stop.set()
        return Success()

    def _refuse(self, line: bytes) -> None:
        while line and not line.endswith(b"\n"):
            line = self._requests.readline(MAX_REQUEST_BYTES)
        error = {"code": -32600, "message": f"A request is limited to {MAX_REQUEST_BYTES} bytes"}
        self._send(json.dumps({"jsonrpc": "2.0", "error": error, "id": None}))

    def _send(self, reply: str) -> None:
        if reply:
            with self._writing:
                self._replies.write(reply.encode() + b"\n")
                self._replies.flush()

    def _finish(self) -> None:
        """Input has ended. Piped requests still get their answers, but a host that died is not outlived."""
        deadline = time.monotonic() + _SECONDS_TO_FINISH
        for stop, (_, thread) in self._running.copy().items():
            thread.join(max(0, deadline - time.monotonic()))
            stop.set()
            thread.join(0.5)


def _id_of(request: str) -> object:
    try:
        return json.loads(request)["id"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
