"""Turns as a person reads them: what was said and done in order, each subagent inside the call that began it."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from gatescope.base.validation import Model
from gatescope.sessions.events import types as e
from gatescope.sessions.events.describe import describe
from gatescope.sessions.events.preamble import split_prompt
from gatescope.sessions.queries.nodes import is_off_host
from gatescope.sessions.queries.subagents import Subagent
from gatescope.sessions.shell.analysis import Analyser
from gatescope.sessions.workspace.view import Workspace

_DEEPEST = 8
"""Subagents below this depth stand beside the others."""


class CheckRun(Model):
    """A check inside a command, and how it ended."""

    kind: e.CheckKind
    outcome: e.Outcome


class TranscriptStep(Model):
    """One thing that was said or done. A spawn has its subagent's steps `inside`."""

    seq: int
    kind: str
    """prompt, reply, read, search, change, command, spawn, mcp, tool, request, compaction, plan or stop."""
    tool: str = ""
    text: str = ""
    """What was said, or the path, command or arguments."""
    preamble: str = ""
    """What an editor or a wrapper put before a prompt."""
    outcome: e.Outcome | None = None
    exit_code: int | None = None
    size: int | None = None
    output: str = ""
    added: str = ""
    removed: str = ""
    off_host: bool = False
    checks: list[CheckRun] = []
    subagent: Subagent | None = None
    inside: "TranscriptThread | None" = None


class Chip(Model):
    """Context of one kind that the harness added, or the runs of one hook."""

    kind: Literal["context", "hook"]
    name: str
    outcome: e.Outcome | None
    count: int
    chars: int
    text: str
    """The beginning of the first."""
    cited: list[int]


class TranscriptThread(Model):
    """One agent's part of a turn."""

    chips: list[Chip]
    steps: list[TranscriptStep]


@dataclass(frozen=True)
class Transcriber:
    """Arranges a session's events for reading."""

    workspace: Workspace
    analyser: Analyser
    subagents: dict[str, Subagent]
    windows: dict[str, str]
    """The window that each call opened."""
    cited: Container[int]
    """Requests are shown only where a verdict cites them."""

    def turns(self, events: Iterable[e.Event]) -> dict[int, TranscriptThread]:
        """The main agent's thread of each turn, by the turn's number."""
        # An action that comes again with its outcome replaces itself. A patch's files share a seq.
        placed = {(x.seq, getattr(x, "path", "")): x for x in events if type(x) is not e.TurnEnd}
        grouped: dict[int, dict[str, list[e.Event]]] = defaultdict(lambda: defaultdict(list))
        for event in sorted(placed.values(), key=lambda event: event.seq):
            grouped[event.turn][event.window].append(event)
        return {turn: self._turn(windows) for turn, windows in grouped.items()}

    def _turn(self, windows: dict[str, list[e.Event]]) -> TranscriptThread:
        main = self._thread(e.MAIN, windows, 0)
        strays = []
        while windows:  # resumed in this turn, or linked to no call
            window = next(iter(windows))
            seq, agent = windows[window][0].seq, self.subagents.get(window)
            inside = self._thread(window, windows, 1)
            strays.append(TranscriptStep(seq=seq, kind="spawn", subagent=agent, inside=inside))
        return TranscriptThread(
            chips=main.chips, steps=sorted(main.steps + strays, key=lambda step: step.seq)
        )

    def _thread(self, window: str, windows: dict[str, list[e.Event]], depth: int) -> TranscriptThread:
        events, steps = windows.pop(window, []), []
        for event in events:
            if facts := self._action(event) if isinstance(event, e.Action) else self._aside(event):
                if type(event) is e.Spawn and (child := self.windows.get(event.id)):
                    facts["subagent"] = self.subagents.get(child)
                    if child in windows and depth < _DEEPEST:
                        facts["inside"] = self._thread(child, windows, depth + 1)
                steps.append(TranscriptStep(seq=event.seq, **facts))
        return TranscriptThread(chips=self._chips(events), steps=steps)

    def _aside(self, event: e.Event) -> dict[str, Any] | None:
        match event:
            case e.Prompt():
                preamble, request = split_prompt(event.text)
                return {"kind": "prompt", "text": request, "preamble": preamble}
            case e.Reply():
                return {"kind": "reply", "text": event.text.strip()}
            case e.Request() if event.seq in self.cited:
                return {"kind": "request", "text": describe(event)}
            case e.Compaction():
                return {"kind": "compaction"}
            case e.PlanMode():
                return {"kind": "plan", "text": "began" if event.active else "ended"}
            case e.Stop() if event.reason != "completed":
                return {"kind": "stop", "text": event.reason}
        return None

    def _action(self, action: e.Action) -> dict[str, Any]:
        facts: dict[str, Any] = {
            name: getattr(action, name) for name in ("tool", "outcome", "output", "size")
        }
        path = self.workspace.relative(getattr(action, "path", ""))
        match action:
            case e.Read():
                whole = action.first is None or (action.first, action.last) == (1, None)
                lines = "" if whole else f":{action.first}-{action.last or ''}"
                return facts | {"kind": "read", "text": path + lines}
            case e.Search():
                return facts | {"kind": "search", "text": f"{action.pattern}  {path}".removesuffix("  .")}
            case e.Change():
                return facts | {
                    "kind": "change",
                    "text": path,
                    "added": action.added,
                    "removed": action.removed,
                }
            case e.Command():
                found = [step for step in self.analyser.steps(action) if isinstance(step, e.Check)]
                pairs = dict.fromkeys((check.kind, check.outcome) for check in found)
                facts["checks"] = [CheckRun(kind=kind, outcome=outcome) for kind, outcome in pairs]
                return facts | {"kind": "command", "text": action.text, "exit_code": action.exit_code}
            case e.Spawn():
                return facts | {"kind": "spawn", "text": action.description or action.prompt}
        facts |= {"text": getattr(action, "arguments", ""), "off_host": is_off_host(action, self.workspace)}
        return facts | {"kind": "mcp" if isinstance(action, e.McpCall) else "tool"}

    def _chips(self, events: list[e.Event]) -> list[Chip]:
        groups: dict[tuple[Any, ...], list[e.Hook | e.Injection]] = defaultdict(list)
        for event in events:
            if type(event) is e.Hook:
                groups["hook", event.name, event.outcome].append(event)
            elif type(event) is e.Injection:
                groups["context", self.workspace.relative(event.source) or event.kind, None].append(event)
        return [
            Chip(
                kind=kind,
                name=name,
                outcome=outcome,
                count=len(members),
                chars=sum(getattr(member, "size", 0) for member in members),
                text=first.text
                if isinstance(first, e.Injection)
                else f"{first.command}\n{first.output}".strip(),
                cited=[member.seq for member in members if member.seq in self.cited],
            )
            for (kind, name, outcome), members in groups.items()
            for first in members[:1]
        ]
