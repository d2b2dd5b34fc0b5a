"""Each metric over the runs that judged it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from gatescope.base.judgement import MetricResult
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import role_of
from gatescope.receipts import store
from gatescope.receipts.receipt import Receipt


class HistoryPoint(Model):
    """A metric's value in one run."""

    run_id: str
    created_at: str
    commit: str | None
    label: str | None
    file: str
    value: float | None
    """Null if a score was missing."""
    threshold: float | None
    verdict: Verdict
    """Of this metric, as it was decided."""


class MetricHistory(Model):
    """One rule's metric under one policy."""

    name: str
    metric: str
    aggregation: str
    operator: str | None
    policy: str
    """Its path. For a replay, which has none, the archive's."""
    total: int
    points: list[HistoryPoint]
    """The latest of `total`, oldest first."""


def score_receipts() -> list[Receipt]:
    """Those with metrics, oldest first. `list` is the place for damaged ones."""
    receipts, _ = store.load_all()
    return [receipt for receipt in receipts if receipt.judgement.metrics]


def histories(receipts: Iterable[Receipt], limit: int) -> list[MetricHistory]:
    """The metrics of the latest run come first. One that no run had a score for, as after a typo, is left out."""
    runs: dict[tuple[object, ...], list[tuple[Receipt, MetricResult]]] = {}
    for receipt in receipts:
        for key, metric in _keyed(receipt):
            runs.setdefault(key, []).append((receipt, metric))
    measured = (series for series in runs.values() if any(metric.valid for _, metric in series))
    latest_first = sorted(measured, key=lambda series: series[-1][0].created_at, reverse=True)
    return [_history(series, limit) for series in latest_first]


def _policy_of(receipt: Receipt) -> str:
    return receipt.files["policy"].path if "policy" in receipt.files else receipt.subject


def _keyed(receipt: Receipt) -> Iterator[tuple[tuple[object, ...], MetricResult]]:
    """Score files are often named by their time, so it is the policy that makes runs one series."""
    policy = receipt.files.get("policy")
    place = receipt.project if policy and policy.is_in_memory else None
    seen = Counter[tuple[str, str]]()
    for metric in receipt.judgement.metrics:
        seen[rule := (metric.name, metric.aggregation)] += 1  # two rules may differ only in their `where`
        yield (place, _policy_of(receipt), *rule, seen[rule]), metric


def _history(series: list[tuple[Receipt, MetricResult]], limit: int) -> MetricHistory:
    receipt, latest = series[-1]
    return MetricHistory(
        name=latest.name,
        metric=latest.metric,
        aggregation=latest.aggregation,
        operator=latest.operator,
        policy=_policy_of(receipt),
        total=len(series),
        points=[_point(*run) for run in series[-limit:]],
    )


def _point(receipt: Receipt, metric: MetricResult) -> HistoryPoint:
    return HistoryPoint(
        run_id=receipt.run_id,
        created_at=receipt.created_at,
        commit=receipt.commit,
        label=receipt.label,
        file=receipt.files[role_of("input", metric.input)].path,
        value=metric.figure,
        threshold=metric.threshold,
        verdict=metric.verdict,
    )
