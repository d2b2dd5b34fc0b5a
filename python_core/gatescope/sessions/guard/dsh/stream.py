"""Takes in the records of a session's threads."""

import json
from collections.abc import Iterable
from pathlib import Path

import msgspec

from gatescope.base.messages import Problem
from gatescope.base.phrases.guard import Guarding
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import AnyAction, Command, Spawn
from gatescope.sessions.guard.dsh.journal import Journal, Listing
from gatescope.sessions.guard.dsh.stored_logs import Record, StoredLogs
from gatescope.sessions.guard.dsh.tickets import Ticket, ticket_in
from gatescope.sessions.guard.dsh.turns import ChatTurns
from gatescope.sessions.guard.live import Guard
from gatescope.sessions.guard.records import actions_of, reader_named
from gatescope.sessions.logs.hooks import PendingCall
from gatescope.sessions.logs.parsing import Parsing
from gatescope.sessions.rules.rulebook import Rulebook

_MOST_PARALLEL = 64


class Stream:
    """A live DSH session, built up from the records that the bridge sends."""

    def __init__(self, session_id: str, cwd: str, logs: Path | None) -> None:
        self._id, self.cwd, self._reader = session_id, resolve(cwd), reader_named("dsh")
        self._logs = StoredLogs(self._reader, logs)
        self.journal = Journal(session_id, [])
        self._start_over()

    def _start_over(self) -> None:
        self._first_guard = Guard(self._id, self.cwd)
        self._turns = ChatTurns(self._first_guard)
        self._tickets: list[Ticket] = []
        self._parsers: dict[str, Parsing] = {}
        self._reached: dict[str, int] = {}
        self._children: set[str] = set()
        self._has_spawned, self._is_new = False, True

    @property
    def book(self) -> Rulebook:
        return self._first_guard.book

    def take(self, header: Record, records: Iterable[Record], after: int = -1) -> None:
        """One thread's records after the `seq` that was sent last. Those that come twice count once."""
        thread = header["id"]
        if thread == self._id and self._first_guard.is_outdated:
            self._start_over()  # the bridge is then asked for the whole history
        if after > self._reached.get(thread, -1):
            raise Problem(Guarding.EVENTS_MISSED())
        parser = self._parsers.get(thread) or self._open(header)
        for record in records:
            if record.get("seq", -1) > self._reached.get(thread, -1):
                self._reached[thread] = record["seq"]
                self._note(header, record)
                parser.feed(json.dumps(record).encode())
                self._turns.add(events := parser.events())
                self._has_spawned |= any(type(event) is Spawn for event in events)

    def turns(self) -> ChatTurns:
        """Only to be asked for once a history that comes in parts is whole."""
        if self._is_new and self._has_spawned:
            for header, records in self._logs.subagents(self._id, self._children):
                self.take(header, records)
        self._is_new = False
        return self._turns

    def guard(self) -> Guard:
        return self.turns().guard()

    def tickets(self) -> list[Ticket]:
        """Those of all threads, oldest first."""
        return sorted(self._tickets, key=lambda ticket: ticket.time)

    def actions(self, thread: str, tool: str, arguments: object) -> list[AnyAction]:
        """What a call that has not run yet would do, as DSH's reader understands it."""
        parser = self._parsers[thread].parser
        actions = actions_of(self._reader, PendingCall(tool, arguments, parser.cwd), parser.thread.agent)
        # DSH has logged the call by now, and only the log shows where a shell that lives on has moved to.
        logged = self._turns.all[-1].events[parser.thread.agent][-_MOST_PARALLEL:]
        folders = {(each.tool, each.text): each.cwd for each in logged if type(each) is Command}
        for action in actions:
            if type(action) is Command:
                action.cwd = folders.get((action.tool, action.text), action.cwd)
        return actions

    def _open(self, header: Record) -> Parsing:
        parser = Parsing(self._reader, self._reader.parser(Path(header["id"], "session.jsonl")))
        parser.feed(json.dumps(header).encode())
        if header["id"] == self._id and (parent := header.get("parentSession")):
            self.journal = Journal(self._id, self._logs.ancestors(parent))
        return self._parsers.setdefault(header["id"], parser)

    def _note(self, header: Record, record: Record) -> None:
        """What the chat needs of a record, and the reader has no event for."""
        kind, data, time = record.get("type"), record.get("data", {}), record.get("time", 0)
        is_main = header["id"] == self._id
        # A subagent may begin with a copy of its parent's history.
        if (
            "meta" in data
            and (is_main or time >= header.get("createdAt", 0))
            and (ticket := ticket_in(record))
        ):
            self._tickets.append(ticket)
        elif is_main and kind == "turn/start":
            self._turns.begin(data.get("turn", len(self._turns.all)), time)
        elif is_main and kind == "turn/end":
            self._turns.all[-1].has_ended = True
        elif is_main and kind == "goal/change" and data.get("operation") == "complete":
            self._turns.all[-1].completes_goal = True
        elif is_main and kind == "subagent/catalog":
            self._children.add(data.get("childId", ""))
        elif is_main and kind == "workspace/changes":
            if "listing" in data:
                self.journal.add(msgspec.convert(data["listing"] | {"time": time}, Listing))
            if listing := self.journal.listings.get(time):
                self._turns.add_listing(listing)
