"""Judges a run's files again, and writes nothing."""

from pathlib import Path

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.phrases.receipts import Drift, Receipts
from gatescope.base.phrases.replay import Script
from gatescope.plugin_host.component import Identity
from gatescope.plugin_host.decision import GATE_ROLE, is_evidence
from gatescope.receipts.freshness import drifted
from gatescope.receipts.receipt import Receipt
from gatescope.receipts.store import snapshot_path
from gatescope.scores.gate import judge_scores
from gatescope.scores.named_inputs import judge_named_inputs
from gatescope.scores.reading import MAX_INPUT_BYTES
from gatescope.scores.replay import judge_replay


def recompute(receipt: Receipt) -> Judgement:
    """The verdict that a score or replay receipt's files give now, whatever the receipt says.

    Raises Problem if a file is not the one that was bound, and for an audit.
    """
    files = {}
    for role in filter(is_evidence, receipt.files):
        bound = receipt.files[role]
        path = snapshot_path(bound.sha256) if bound.is_in_memory else Path(bound.path)
        files[role] = Evidence.read(path, MAX_INPUT_BYTES)
        if files[role].sha256 != bound.sha256:
            raise Problem(drifted(role, bound.path, Drift.EDITED()))
    hashes = {role: file.sha256 for role, file in receipt.files.items()}
    return rejudge(receipt.kind, files, hashes, receipt.judges, receipt.settings, bool(receipt.environment))


def rejudge(
    kind: str,
    files: dict[str, Evidence],
    hashes: dict[str, str],
    judges: list[Identity],
    settings: dict[str, float],
    with_script: bool,
) -> Judgement:
    """`hashes` has every bound file by role, so that a gate script can be told from another."""
    if kind == "scores" and "input" not in files:
        return judge_named_inputs(files["policy"], files).judgement
    if kind == "scores":
        format = next((judge.name for judge in judges if judge.kind == "reader"), None)
        return judge_scores(files["input"], files["policy"], format, files.get("baseline")).judgement
    if kind != "replay":
        raise Problem(Receipts.NOT_RECOMPUTABLE())
    engine = judges[0].name if judges else None
    now = judge_replay(
        files["input"], files.get("baseline"), settings["faith"], settings["ctx"], engine, with_script
    )
    gate_then = {role: sha256 for role, sha256 in hashes.items() if role.startswith(GATE_ROLE)}
    gate_now = {role: file.sha256 for role, file in now.programs.items() if role.startswith(GATE_ROLE)}
    is_same = gate_now == gate_then and with_script == bool(now.environment)
    return now.judgement.doubted([] if is_same else [Script.SCRIPT_UNAVAILABLE()])
