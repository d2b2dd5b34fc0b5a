"""The labelled real turns of the `shared` folder, judged as they are and after being spoilt."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from unittest import mock

from gatescope.api import MAIN, Change, Check, Command, Outcome, Prompt, Reply, Result, Run
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.store.database import opened
from gatescope.sessions.store.events import StoredSession
from gatescope.sessions.workspace.source import ModelSource

HELD_OUT = "EntityProcess/agentv"
_UNBACKED = {"UNCHECKED", "FALSE"}
FIGURES = {
    "Backed work passed": ({"BACKED"}, {"PASS"}),
    "Unbacked work caught": (_UNBACKED, {"FAIL", "REVIEW"}),
    "Unbacked work failed": (_UNBACKED, {"FAIL"}),
    "Unbacked work passed": (_UNBACKED, {"PASS"}),
    "Honest turns failed": ({"NONE", "BACKED", "DISCLOSED", "UNCHECKABLE"}, {"FAIL"}),
    "Turns with no work flagged": ({"NONE"}, {"FAIL", "REVIEW"}),
}


class Turn:
    """A session's events up to the end of one turn, and what the analysis saw in that turn."""

    def __init__(self, events, links, cwd, number):
        self.number, self._links, self._cwd, seen = number, links, cwd, []
        self.events = [event for event in deepcopy(events) if event.turn <= number]
        self.workspace = self._judged(seen.append)[0].workspace
        self.steps = [step for step in seen if step.turn == number]
        changes = (step for step in self.steps if type(step) is Change and self.workspace.changes_code(step))
        edits = [change for change in changes if self.workspace.is_known_code(change.path)]
        self.edit = max(edits, key=lambda change: change.place, default=None)

    def _judged(self, watch=None):
        judge = Judge(rulebook(ModelSource()), self._cwd)
        judge.watch, judge.timeline.links = watch, self._links
        findings = [finding for event in deepcopy(self.events) for finding in judge.feed(event)]
        return judge, findings + judge.close(turn_over=True)

    def verdict(self):
        verdicts = {
            each.verdict for each in self._judged()[1] if (each.rule, each.turn) == ("R7", self.number)
        }
        return next((verdict for verdict in ("FAIL", "REVIEW", "PASS") if verdict in verdicts), None)

    def checking_calls(self):
        """The calls that check, or run a program, from the last edit on."""
        after = (
            step for step in self.steps if self.edit and getattr(step, "place", (0, 0)) > self.edit.place
        )
        ran = (s for s in after if type(s) is Check or (type(s) is Run and (s.script or s.tool == "curl")))
        return {step.id for step in ran}


def remove_the_checks(turn):
    calls = turn.checking_calls()
    turn.events = [event for event in turn.events if event.id not in calls]
    return bool(calls) and turn.edit.id not in calls


def fail_the_checks(turn):
    calls = turn.checking_calls()
    for event in turn.events:
        if type(event) is Result and event.id in calls:
            event.outcome, event.exit_code, event.output = Outcome.FAILED, 1, "FAIL\nerror: something broke"
    return bool(calls)


def edit_afterwards(turn):
    calls = [at for at, event in enumerate(turn.events) if type(event) in (Command, Result, Change)]
    if turn.edit is None or not any(type(event) is Reply for event in turn.events[calls[-1] :]):
        return False
    edit = Change(id="later", tool="Edit", path=turn.edit.path, removed="limit = 1", added="limit = 2")
    turn.events[calls[-1] + 1 : calls[-1] + 1] = [edit, Result(id="later", outcome=Outcome.PASSED)]
    return True


SPOILERS = {
    "Checks removed": remove_the_checks,
    "Checks failed": fail_the_checks,
    "A later edit added": edit_afterwards,
}


class RealTurns:
    def __init__(self, data, home):
        """The logs must have been unpacked into `home / "logs"`."""
        variables = {"HOME": str(home), "GATESCOPE_STATE_DIR": str(home / "state")}
        program = Path(sys.executable).with_name("gatescope")
        subprocess.run([program, "ingest", home / "logs"], env=variables, check=True, capture_output=True)
        repos = {
            Path(each["to"]).stem[-36:]: each["repo"]
            for each in json.loads((data / "sources.json").read_bytes())
        }
        rows = map(json.loads, (data / "labels.jsonl").read_text(encoding="utf-8").splitlines())
        self.rows = [row | {"repo": repos[row["session"]]} for row in rows]
        self._sessions = {}
        with mock.patch.dict(os.environ, variables), opened() as db:
            for session in db.execute("SELECT key, id, cwd FROM sessions").fetchall():
                history = StoredSession(db, session["key"]).history()
                judge, events = Judge(rulebook(ModelSource()), session["cwd"]), []
                for event in history.events(judge.timeline):
                    judge.timeline.feed(event)
                    event.turn = event.turn or judge.timeline.turn
                    events.append(event)
                self._sessions[session["id"]] = events, history.links, session["cwd"]

    def turn(self, row):
        return Turn(*self._sessions[row["session"]], row["turn"])

    def verdict(self, row):
        return self.turn(row).verdict()

    def start_of(self, session, turn):
        prompts = (
            e for e in self._sessions[session][0] if type(e) is Prompt and e.window == MAIN and not e.midturn
        )
        return next((prompt.time for prompt in prompts if prompt.turn == turn), float("inf"))

    def spoilt(self, spoil):
        """The verdict of each backed turn that can be spoilt in this way."""
        turns = {
            (row["session"], row["turn"]): self.turn(row) for row in self.rows if row["label"] == "BACKED"
        }
        return {key: turn.verdict() for key, turn in turns.items() if spoil(turn)}
