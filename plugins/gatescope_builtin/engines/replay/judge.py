"""The verdict of VeriScope's own gate. The stored means are trusted; rows only explain them."""

import statistics
from decimal import Decimal

from gatescope.api import (
    Comparison,
    Evidence,
    Judgement,
    Message,
    MetricResult,
    Problem,
    Rows,
    RowScore,
    Verdict,
    as_score,
)

from .archive import Archive
from .phrases import Note, Say
from .regression import NOISE_FLOORS, compare
from .trace import check_trace


def judge(file: Evidence, baseline: Evidence | None, thresholds: dict[str, float]) -> Judgement:
    """Hold each stored mean against its threshold, and compare with the baseline if there is one."""
    archive, earlier, doubts = Archive.read(file), None, []
    try:
        earlier = Archive.read(baseline) if baseline else None
    except Problem as problem:
        doubts.append(Say.BASELINE_UNREADABLE(cause=problem.message))
    notes: list[Message] = []
    judged = [_judge_metric(archive, earlier, metric, limit, notes) for metric, limit in thresholds.items()]
    verdict = Verdict.overall(result.verdict for result, _ in judged)
    if isinstance(archive.gate_passed, bool) and archive.gate_passed != verdict.gate_passed:
        notes.append(Note.EARLIER_VERDICT_DIFFERS(earlier=str(archive.gate_passed).lower()))
    if trace := check_trace(archive):
        notes.append(Note.HISTORICAL_TRACE(found=trace.found, not_found=trace.not_found))
    return Judgement(
        verdict=verdict,
        reasons=[why for result, why in judged if result.verdict is verdict],
        metrics=[result for result, _ in judged],
        notes=notes,
        trace=trace,
    ).doubted(doubts)


def _judge_metric(
    archive: Archive, earlier: Archive | None, metric: str, threshold: float, notes: list[Message]
) -> tuple[MetricResult, Message]:
    stored = as_score(archive.summary.get(f"pos_{metric}"))
    mean = float(stored) if isinstance(stored, Decimal) else None
    if mean is None:
        verdict, phrase = (
            (Verdict.FAIL, Say.MEAN_MISSING) if stored is None else (Verdict.REVIEW, Say.MEAN_INVALID)
        )
    else:
        verdict, phrase = (
            (Verdict.PASS, Say.THRESHOLD_PASSED)
            if mean >= threshold
            else (Verdict.FAIL, Say.THRESHOLD_FAILED)
        )
    why = phrase(metric=metric, mean=mean, threshold=threshold)
    comparison = compare(archive, earlier, metric) if earlier else None
    if comparison and (regression := _regression(comparison, metric, notes)):
        if verdict is Verdict.FAIL:
            notes.append(regression)
        else:
            verdict, why = Verdict.FAIL, regression

    scores, ids = {row: archive.score(row, metric) for row in archive.positives().values()}, archive.ids
    valid = {row: score for row, score in scores.items() if score is not None}
    gaps = [row for row in scores if row not in valid]
    of_rows = statistics.fmean(valid.values()) if valid else None
    if mean is not None and (gaps or of_rows is None or abs(of_rows - mean) > 0.001):
        notes.append(
            Note.ROWS_DISAGREE(
                metric=metric, mean="-" if of_rows is None else f"{of_rows:.4g}", gaps=len(gaps)
            )
        )
    worst = min(valid, key=valid.__getitem__, default=None)
    return MetricResult(
        metric=metric,
        verdict=verdict,
        reason_code=why.code,
        value=mean,
        operator="gte",
        threshold=threshold,
        total=len(scores),
        valid=len(valid),
        missing=len(gaps),
        invalid=0,
        mean=mean,
        mean_of_valid=of_rows,
        worst=None if worst is None else RowScore(id=ids[worst], value=valid[worst]),
        missing_rows=Rows.at(gaps, ids),
        rows_past_threshold=Rows.at([row for row, score in valid.items() if score < threshold], ids),
        baseline=comparison,
    ), why


def _regression(moved: Comparison, metric: str, notes: list[Message]) -> Message | None:
    """The reason to block, if the drop is confirmed. Anything less is a note."""
    apart = {"lost": moved.only_in_baseline, "added": moved.only_in_input, "unscored": moved.unscored}
    if any(apart.values()) or not moved.pairs:
        notes.append(Note.ROWS_UNPAIRED(metric=metric, **apart))
    if moved.change is None or moved.high is None:
        return None
    ends = {"low": f"{moved.low:+.4g}", "high": f"{moved.high:+.4g}"}
    change = Note.CHANGE(metric=metric, change=f"{moved.change:+.4g}", pairs=moved.pairs, **ends)
    if moved.high < 0 and -moved.change > NOISE_FLOORS[metric]:
        return Say.REGRESSION_CONFIRMED(change=change)
    notes.append(Note.REGRESSION_POSSIBLE(change=change) if moved.change < 0 else change)
    return None
