"""The rows by which sessions are counted and searched, drawn from events as the timeline places them."""

import re
from typing import Any

from msgspec import Struct

from gatescope.base.checkout import remote_name
from gatescope.sessions.events.excerpts import Keep
from gatescope.sessions.events.paths import within
from gatescope.sessions.events.preamble import split_prompt
from gatescope.sessions.events.timeline import Timeline
from gatescope.sessions.events.types import (
    MAIN,
    Action,
    Command,
    Commit,
    Event,
    Hook,
    Logged,
    McpCall,
    Opened,
    Outcome,
    Prompt,
    Request,
    Result,
    Spawn,
    ToolCall,
)

_REMOTE = re.compile(r"^(?:To |From |origin\t)(\S+)(?: \(\w+\))?$", re.MULTILINE)
_MOVES = re.compile(r"\b(cd|pushd|submodule)\s|\s(-C|--git-dir)\b")


class Index(Struct):
    """Each row has the columns of the table of that name, after `session`."""

    turns: list[tuple[Any, ...]] = []
    requests: dict[str, tuple[Any, ...]] = {}
    calls: dict[str, list[Any]] = {}
    answers: list[tuple[Any, ...]] = []
    """Results of calls from an earlier batch."""
    windows: list[tuple[Any, ...]] = []
    hooks: list[tuple[Any, ...]] = []
    commits: list[tuple[Any, ...]] = []
    remote: str = ""
    """The first that git named, in a command that stayed in the session's folder."""

    def note(self, event: Logged, timeline: Timeline) -> None:
        """Add the rows for an event that the timeline has just placed."""
        if type(event) is Result:
            if row := self.calls.get(event.id):
                row[-2:] = str(event.outcome), event.size
            else:
                self.answers.append((event.outcome.value, event.size, event.id))
        elif type(event) is Request:
            self._request(event)
        elif isinstance(event, Action):
            if not event.inner:
                place = event.id, event.turn, event.window, event.time, event.inherited
                self.calls[event.id] = [*place, event.tool, *_named(event), "unknown", None]
        elif type(event) is Prompt:
            if event.window == MAIN and not event.midturn:
                turn_id = event.id or f"{event.time}:{event.seq}"
                request = split_prompt(event.text)[1][: Keep.NOTE]
                self.turns.append((event.turn, turn_id, event.time, event.inherited, request))
        elif type(event) is Opened:
            call, linked = timeline.links.get(event.window), timeline.is_linked(event)
            self.windows.append((event.window, event.turn, event.agent_type, call, linked, event.helper))
        elif type(event) is Hook:
            self.hooks.append((event.seq, event.time, event.name, event.command, event.outcome.value))

    def note_returned(self, event: Event, cwd: str) -> None:
        """Takes the events as the rules do: joined with their results, and a command with its steps."""
        if type(event) is Commit:
            place = event.seq, event.step, event.turn, event.time, event.ended
            self.commits.append(
                (*place, event.sha, event.branch, event.subject, event.outcome is Outcome.PASSED)
            )
        elif type(event) is Command and not self.remote and "git " in event.text:
            stayed = within(event.cwd or cwd, cwd) and not _MOVES.search(event.text.replace(f"cd {cwd} ", ""))
            self.remote = remote_name(named[1]) if stayed and (named := _REMOTE.search(event.output)) else ""

    def _request(self, r: Request) -> None:
        earlier = self.requests.get(r.id)
        output, tool = (max(r.output, earlier[-2]), earlier[-1] or r.tool) if earlier else (r.output, r.tool)
        place = earlier[:5] if earlier else (r.id, r.turn, r.window, r.time, r.inherited)
        sent = r.input, r.cache_read, r.cache_write, r.cache_write_1h
        tier, region = (r.tier or earlier[5], r.region or earlier[6]) if earlier else (r.tier, r.region)
        self.requests[r.id] = (*place, tier, region, r.model, r.purpose, r.context_limit, *sent, output, tool)


def _named(action: Action) -> tuple[str, str, str]:
    """The kind of thing that a call uses, its name, and a note."""
    if type(action) is Spawn:
        return "subagent", action.agent_type, action.description[: Keep.NOTE]
    if type(action) is McpCall:
        return "mcp", action.server, ""
    if type(action) is ToolCall and action.skill:
        return "skill", action.skill, ""
    return "", "", ""
