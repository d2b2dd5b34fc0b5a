"""Numbers a session's events, counts each once, and joins calls with their results."""

from msgspec import Struct
from msgspec.structs import replace

from gatescope.sessions.events.types import (
    MAIN,
    Action,
    AnyAction,
    Change,
    Command,
    Event,
    Logged,
    Opened,
    Outcome,
    Prompt,
    Read,
    Reply,
    Request,
    Result,
    Spawn,
    Stop,
    TurnEnd,
)

_MOST_LEFT_RUNNING = 256
_YEAR_3000 = 32_503_680_000


class Timeline(Struct):
    """`feed` sets the `turn` and `seq` of what it is given, and leaves `seq` at 0 on a repeat."""

    links: dict[str, str] = {}
    """The call that spawned each window."""
    turn: int = 0
    seq: int = 0
    time: float = 0.0
    stopped: bool = False
    """The main agent has handed control back."""
    seen: set[str] = set()
    outputs: dict[str, int] = {}
    """The output counted so far, by response."""
    pending: dict[str, list[AnyAction]] = {}
    running: dict[str, list[AnyAction]] = {}
    """Delivered without an outcome, which may still come."""
    spawns: dict[str, int] = {}
    groups: dict[str, int] = {}
    windows: dict[str, int] = {}
    """The turn of each spawning call, of each agent's name for a turn, and of each window."""
    briefed: set[str] = set()

    def feed(self, event: Logged) -> list[Event]:
        """The events that are complete with this one."""
        if not 0 <= event.time < _YEAR_3000:
            event.time = 0.0
        if type(event) is Result:
            return self._answer(event)
        if type(event) is Request:
            return self._request(event)
        if isinstance(event, Action):
            return self._call(event)
        if type(event) is Prompt:
            return self._prompt(event)
        if type(event) is Opened and event.window not in self.windows:
            spawned = self.spawns.get(self.links.get(event.window, ""))
            self.windows[event.window] = spawned or self.groups.get(event.group) or self.turn or 1
        elif event.window == MAIN and isinstance(event, Stop | Reply):
            self.stopped = type(event) is Stop
        self._place(event)
        return [event]

    def end_turn(self, *, every_window: bool = False) -> list[Event]:
        """The calls that were never answered, and then the end."""
        events: list[Event] = []
        for call, actions in list(self.pending.items()):
            if every_window or actions[0].window == MAIN:
                events += actions
                self._leave_running(call, self.pending.pop(call))
        return [*events, TurnEnd(turn=self.turn, seq=self.seq, time=self.time)] if self.turn else events

    def is_linked(self, opened: Opened) -> bool:
        """Whether it is known which call or turn began this subagent."""
        return self.links.get(opened.window) in self.spawns or opened.group in self.groups

    def _place(self, event: Logged) -> None:
        self.seq = event.seq = self.seq + 1
        self.time = event.time = event.time or self.time
        event.turn = self.windows.get(event.window) or self.turn or 1

    def _prompt(self, prompt: Prompt) -> list[Event]:
        if prompt.id in self.seen:
            return []
        if prompt.id:
            self.seen.add(prompt.id)
        events: list[Event] = []
        if prompt.window != MAIN:
            if prompt.window in self.briefed:  # resumed
                self.windows[prompt.window] = self.groups.get(prompt.group) or self.turn or 1
            self.briefed.add(prompt.window)
        elif not prompt.midturn:
            events = self.end_turn() if self.turn else []
            self.turn, self.stopped = self.turn + 1, False
            if prompt.group:
                self.groups[prompt.group] = self.turn
        self._place(prompt)
        return [*events, prompt]

    def _request(self, request: Request) -> list[Event]:
        counted = self.outputs.get(request.id)
        self.seq -= counted is not None  # a response has one place, in however many parts it was read
        self._place(request)
        request.id = request.id or f"{request.time}:{request.seq}"
        self.outputs[request.id] = max(counted or 0, request.output)
        if counted is None:
            return [request]
        if request.output <= counted:
            return []
        more = request.output - counted
        return [replace(request, input=0, cache_read=0, cache_write=0, cache_write_1h=0, output=more)]

    def _call(self, action: AnyAction) -> list[Event]:
        if action.id in self.seen:
            patch = self.pending.get(action.id)
            if type(action) is Change and patch and patch[0].seq == self.seq and _is_new(action, patch):
                action.seq, action.turn, action.time = patch[0].seq, patch[0].turn, patch[0].time
                patch.append(action)
            return []
        self._place(action)
        action.id = action.id or f"{action.time}:{action.seq}"
        self.seen.add(action.id)
        self.pending[action.id] = [action]
        if action.window == MAIN:
            self.stopped = False
        if type(action) is Spawn:
            self.spawns[action.id] = action.turn
        return []

    def _answer(self, result: Result) -> list[Event]:
        actions = self.pending.pop(result.id, None)
        if actions is None:
            if result.outcome is Outcome.RUNNING or result.id not in self.running:
                return []
            actions = [replace(action, late=True) for action in self.running.pop(result.id)]
        result.seq, result.turn = actions[0].seq, actions[0].turn
        self.time = result.time or self.time
        for action in actions:
            action.outcome, action.output, action.size = result.outcome, result.output, result.size
            if type(action) is Command:
                action.exit_code, action.changes, action.ended = result.exit_code, result.changes, self.time
            elif type(action) is Spawn:
                action.agent = result.agent or action.agent
            elif type(action) is Read and result.lines:
                action.first, action.last = result.lines
        if result.outcome is Outcome.RUNNING or result.provisional:
            self._leave_running(result.id, [replace(action, output="") for action in actions])
        return [*actions]

    def _leave_running(self, call: str, actions: list[AnyAction]) -> None:
        self.running[call] = actions
        if len(self.running) > _MOST_LEFT_RUNNING:
            del self.running[next(iter(self.running))]


def _is_new(change: Change, patch: list[AnyAction]) -> bool:
    """False for the same edit again: a subagent's log and its parent's may both hold it."""
    return change != replace(patch[0], seq=change.seq, turn=change.turn, time=change.time)
