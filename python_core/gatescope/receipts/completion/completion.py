"""Judges a bound run's evidence afresh, and records a completion."""

import json
from datetime import UTC, datetime
from pathlib import Path

from gatescope.base.cancellation import checkpoint
from gatescope.base.folders import writable_state, write_once
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.phrases.tasks import Tasks
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.completion.bindings import Binding, Task, subject_of
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.receipts.recompute import recompute
from gatescope.sessions.audit.gate import judge_session
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.ingest.update import current_store
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.workspace.pins import pin
from gatescope.sessions.workspace.source import ModelSource

SCHEMA_VERSION = "GatescopeCompletionV1"


def own_session(session_id: str) -> tuple[str, ModelSource]:
    """The session that an audit must be of, which for a subagent is the one above it, and its model."""
    with current_store() as db:
        session = find_session(db, session_id)
    return session["id"], pin(session["id"], session["cwd"])


def rejudge(binding: Binding, inspector: FreshnessChecker) -> Judgement:
    """PASS only if the receipt is as it was bound, is current, and its evidence gives a PASS again."""
    receipt = binding.receipt
    try:
        if store.load(receipt.run_id) != receipt:
            raise Problem(Receipts.RECEIPT_INVALID(run=receipt.run_id))
        standing = inspector.standing(receipt, binding.expected.unmet_by(receipt))
        if standing.verdict is not Verdict.PASS:
            return Judgement(verdict=standing.verdict, reasons=standing.reasons)
        if not (receipt.session and binding.bar.model):
            return recompute(receipt)
        with current_store() as db:
            return judge_session(db, find_session(db, receipt.session.id), binding.bar.model).judgement
    except Problem as problem:
        return Judgement(verdict=Verdict.REVIEW, reasons=[problem.message])


def record(task: Task) -> Path:
    """One file for each task and set of runs, so that not even a restart lets them complete twice."""
    receipts = sorted((binding.receipt for binding in task.bindings), key=lambda receipt: receipt.run_id)
    document = {
        "schema_version": SCHEMA_VERSION,
        "task_id": task.id,
        "session_id": task.session_id,
        "completed_at": datetime.now(UTC).isoformat(timespec="microseconds"),
        "runs": [
            {"run_id": each.run_id, "kind": each.kind, "subject": subject_of(each)} for each in receipts
        ],
    }
    name = digest(" ".join([task.session_id, task.id, *(receipt.run_id for receipt in receipts)]))
    path = writable_state("completions") / f"{name}.json"
    checkpoint()
    is_first = write_once(path, json.dumps(document, indent=1).encode() + b"\n")
    task.is_completed = True
    if not is_first:
        raise Problem(Tasks.TASK_COMPLETED(task=task.id))
    return path
