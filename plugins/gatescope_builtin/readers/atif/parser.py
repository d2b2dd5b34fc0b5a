"""Follows one agent's steps."""

from collections.abc import Iterator

from msgspec import field

from gatescope.api import (
    Compaction,
    Injection,
    Keep,
    Logged,
    LogParser,
    OpenCalls,
    Opened,
    Outcome,
    Prompt,
    Reply,
    Request,
    Sink,
    Stop,
    digest,
    excerpt,
    resolve,
)

from .calls import keystrokes_of, kind_of, on_screen, results
from .records import STEP, StepCall, StepMetrics, StepResult, TrajectoryHeader, TrajectoryStep, text_of


class StepParser(LogParser, kw_only=True):
    """Turns a trajectory's steps into events."""

    model: str = ""
    time: float = 0.0
    steps: int = 0
    calls: OpenCalls = field(default_factory=OpenCalls)
    stopped: bool = False
    handed_over: bool = False
    """The history was just summarised, so the next `user` step is the harness's handover."""

    def feed(self, line: bytes, out: Sink) -> None:
        step = out.decode(line, STEP)
        self.time = step.timestamp.timestamp() if step.timestamp else self.time
        for event in self._events(step, out):
            event.time, event.window = self.time, self.thread.agent
            out.emit(event)

    def _events(self, step: TrajectoryStep, out: Sink) -> Iterator[Logged]:
        if step.header:
            yield from self._introduce(step.header)
        elif step.end:
            if not self.stopped:
                self.stopped = True
                yield Stop()
                if step.end == "cut":
                    out.broken("CONTINUATION")
        elif not step.is_copied_context:
            self.steps, self.stopped = self.steps + 1, False
            yield from self._step(step, f"{digest(self.thread.id)}:{self.steps}", out)

    def _introduce(self, header: TrajectoryHeader) -> Iterator[Logged]:
        thread = self.thread
        if not thread.id:
            thread.id, thread.parent, thread.agent = header.id, header.parent, header.window
            thread.version, self.model = header.version, header.model
            thread.cwd = self.cwd = resolve(header.cwd)
            if header.parent:
                yield Opened(agent_type=header.agent, helper=header.helper)

    def _step(self, step: TrajectoryStep, key: str, out: Sink) -> Iterator[Logged]:
        text = text_of(step.message).strip()
        summarised = "context_management" in (step.extra or {}) or any(
            r.subagent_trajectory_ref for r in step.results
        )
        if step.source == "agent" or step.tool_calls or step.metrics:  # no call is lost to an odd label
            self.handed_over = False
            yield from self._acted(step, text, key, out)
        elif step.source == "user" and not self.handed_over:
            yield Prompt(id=key, text=excerpt(text, Keep.SPEECH))
        elif step.source == "system" and summarised:
            self.handed_over = any(result.subagent_trajectory_ref for result in step.results)
            yield Compaction()
        elif step.source in ("system", "user"):
            yield Injection(kind=step.source, size=len(text), text=text[: Keep.NOTE])
        else:
            out.unknown(step.source)

    def _acted(self, step: TrajectoryStep, text: str, key: str, out: Sink) -> Iterator[Logged]:
        calls = step.tool_calls or []
        if step.metrics:
            request = _request(step.metrics, out)
            request.id, request.model = key, (step.model_name or self.model).rpartition("/")[2]
            request.tool = calls[0].function_name if calls else ""
            yield request
        if text:
            yield Reply(text=excerpt(text, Keep.SPEECH))
        for at, call in enumerate(calls):
            yield from self._call(f"{key}:{at}", call, _result_of(at, calls, step.results), step)
        if not calls and any(result.content for result in step.results):
            # It acted through text that only its harness understands, and so may have changed anything.
            for action in self.calls.begin(key, "unlogged_action", None, {}, self.cwd):
                action.inner = True
                yield action
            yield from self.calls.end(key, Outcome.UNKNOWN, "")

    def _call(
        self, key: str, call: StepCall, result: StepResult | None, step: TrajectoryStep
    ) -> Iterator[Logged]:
        refs = result.subagent_trajectory_ref if result else None
        kind, text = (
            "spawn" if refs else kind_of(call.function_name),
            text_of(result.content if result else None),
        )
        if (typed := keystrokes_of(call)) is not None:
            folder, text = on_screen(typed, text or "\n".join(text_of(each.content) for each in step.results))
            self.cwd = resolve(folder) or self.cwd
            self.thread.cwd = self.thread.cwd or self.cwd
        yield from self.calls.begin(key, call.function_name, kind, call.arguments, self.cwd)
        if result or typed is not None:
            # A step's own facts are about its call only if it made no other.
            extras = [
                step.extra if len(step.tool_calls or []) == 1 else None,
                call.extra,
                result.extra if result else None,
            ]
            yield from results(self.calls, key, kind, text, extras, refs[0].name if refs else "")
        else:
            yield from self.calls.end(key, Outcome.UNKNOWN, "")
        if (
            call.function_name == "finish"
            and isinstance(call.arguments, dict)
            and call.arguments.get("message")
        ):
            yield Reply(text=excerpt(str(call.arguments["message"]), Keep.SPEECH))


def _result_of(at: int, calls: list[StepCall], results: list[StepResult]) -> StepResult | None:
    """The result that names the call, or else the one in its place if each call has one."""
    ids = [call.tool_call_id for call in calls]
    named = [result for result in results if result.source_call_id == ids[at]]
    if named and ids.count(ids[at]) == 1:
        return named[-1]
    return (
        results[at] if len(results) == len(calls) and results[at].source_call_id in (None, ids[at]) else None
    )


def _request(metrics: StepMetrics, out: Sink) -> Request:
    sent, cached = metrics.prompt_tokens or 0, metrics.cached_tokens or 0
    written = (metrics.extra or {}).get("cache_creation_input_tokens")
    written = written if type(written) is int and 0 < written <= sent - cached else 0
    if cached > sent:
        out.broken("CACHED")
    output = metrics.completion_tokens or 0
    return Request(
        input=max(0, sent - cached - written), output=output, cache_read=cached, cache_write=written
    )
