"""Judges a bound run's evidence afresh, and records a completion."""

import json
from datetime import UTC, datetime
from pathlib import Path

from gatescope.base.cancellation import checkpoint
from gatescope.base.folders import writable_state, write_once
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.verdict import Verdict
from gatescope.receipts.completion.bindings import Binding, Task
from gatescope.receipts.expectation import Expectation
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.receipts.recompute import recompute
from gatescope.sessions.audit.gate import judge_session, model_of
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.ingest.current import Need, current_store
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.workspace.pins import pin
from gatescope.sessions.workspace.source import ModelSource

SCHEMA_VERSION = "GatescopeCompletionV1"


def own_session(session_id: str) -> tuple[str, ModelSource]:
    """The session that an audit must be of, which for a subagent is the one above it, and its model."""
    with current_store(need=Need(session_id)) as db:
        session = find_session(db, session_id)
        pin(session["id"], session["cwd"])
        return session["id"], model_of(db, session)


def current_judgement(binding: Binding, checker: FreshnessChecker) -> Judgement:
    """The bound receipt's verdict, or REVIEW if it was edited or is no longer current."""
    try:
        receipt = binding.receipt()
    except Problem as problem:
        return Judgement(verdict=Verdict.REVIEW, reasons=[problem.message])
    now = checker.current_verdict(receipt, Expectation(**binding.expected).unmet_by(receipt))
    return Judgement(verdict=now.verdict, reasons=now.reasons)


def rejudge(binding: Binding, checker: FreshnessChecker) -> Judgement:
    """PASS only if the receipt still stands as one, and its evidence gives a PASS again."""
    if (now := current_judgement(binding, checker)).verdict is not Verdict.PASS:
        return now
    try:
        if not binding.bar.model:
            return recompute(binding.receipt())
        with current_store(need=Need(binding.bar.subject)) as db:
            return judge_session(db, find_session(db, binding.bar.subject), binding.bar.model).judgement
    except Problem as problem:
        return Judgement(verdict=Verdict.REVIEW, reasons=[problem.message])


def record(session_id: str, task: Task) -> Path:
    """One file for each task and set of runs."""
    runs = sorted(task.bindings, key=lambda binding: binding.run_id)
    document = {
        "schema_version": SCHEMA_VERSION,
        "task_id": task.id,
        "session_id": session_id,
        "completed_at": datetime.now(UTC).isoformat(timespec="microseconds"),
        "runs": [
            {"run_id": each.run_id, "kind": each.bar.kind, "subject": each.bar.subject} for each in runs
        ],
    }
    name = digest(" ".join([session_id, task.id, *(each.run_id for each in runs)]))
    path = writable_state("completions") / f"{name}.json"
    checkpoint()
    write_once(path, json.dumps(document, indent=1).encode() + b"\n")
    task.is_completed, task.refusal = True, []
    return path
