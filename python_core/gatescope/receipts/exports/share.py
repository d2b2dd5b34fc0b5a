"""A summary to pass on. It is built from a list of what may appear, never by taking things out."""

import json
import re
from collections.abc import Sequence
from typing import Any

from gatescope import __version__
from gatescope.base.judgement import MetricResult, RuleResult
from gatescope.plugin_host.component import BUILT_IN
from gatescope.receipts.exports import ExportedRun
from gatescope.receipts.integrity import CORE_VERSIONS

_FIGURES = {
    "threshold",
    "row_threshold",
    "case_threshold",
    "value",
    "mean",
    "total",
    "valid",
    "missing",
    "invalid",
}
_BASELINE_FIGURES = {
    "method",
    "pairs",
    "before",
    "change",
    "low",
    "high",
    "max_drop",
    "max_new_failures",
    "only_in_baseline",
    "only_in_input",
    "unscored",
}
_CODE = r"[A-Z]+(_[A-Z]+)*"
# Words, with an optional Ragas mode or DeepEval kind. A path, an address or a hash does not fit.
_METRIC = r"(?!.*[0-9a-fA-F]{8})[^\W\d][\w -]{0,47}(\(\w{1,16}=\w{1,16}\)|\[\w{1,16}\])?"


def share(runs: Sequence[ExportedRun]) -> bytes:
    """JSON with verdicts and figures only. Groups, rules and unusual metrics get numbered aliases."""
    document = {
        "schema_version": "GatescopeShareV1",
        "is_receipt": False,
        "gatescope_version": __version__,
        "runs": [{"run": f"run-{number}"} | _run(run) for number, run in enumerate(runs, 1)],
    }
    return json.dumps(document, indent=1).encode() + b"\n"


def _allowed(text: str | None, pattern: str, otherwise: str = "other") -> str:
    return text if text and re.fullmatch(pattern, text) else otherwise


class _Aliases(dict[object, str]):
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def __missing__(self, key: object) -> str:
        return self.setdefault(key, f"{self._prefix}-{len(self) + 1}")


def _run(run: ExportedRun) -> dict[str, Any]:
    receipt, current = run.receipt, run.current
    names, groups, rules = _Aliases("metric"), _Aliases("group"), _Aliases("rule")
    return {
        "kind": _allowed(receipt.kind, "|".join(CORE_VERSIONS)),
        "historical_verdict": receipt.judgement.verdict,
        "current_verdict": current.verdict,
        "freshness": current.freshness,
        "integrity": current.integrity,
        "reason_codes": list(dict.fromkeys(_allowed(reason.code, _CODE) for reason in current.reasons)),
        "judges": [judge.name if judge.package == BUILT_IN else "plugin" for judge in receipt.judges],
        "core_version": receipt.core_version,
        "metrics": [_metric(metric, names, groups) for metric in receipt.judgement.metrics],
        "findings": [_finding(finding, rules) for finding in receipt.judgement.findings],
        "commits": [commit.verdict for commit in receipt.judgement.commits],
    }


def _metric(metric: MetricResult, names: _Aliases, groups: _Aliases) -> dict[str, Any]:
    return {
        "metric": _allowed(metric.metric, _METRIC, names[metric.metric]),
        "group": groups[tuple(metric.group.items())] if metric.group else None,
        "verdict": metric.verdict,
        "reason_code": _allowed(metric.reason_code, _CODE),
        "severity": metric.severity,
        "aggregation": _allowed(metric.aggregation, r"mean|min|max|pass_rate|p[\d.]{1,6}"),
        "operator": _allowed(metric.operator, "gte|lte"),
        **metric.model_dump(include=_FIGURES),
        "baseline": metric.baseline and metric.baseline.model_dump(include=_BASELINE_FIGURES),
    }


def _finding(finding: RuleResult, rules: _Aliases) -> dict[str, Any]:
    return {
        "rule": rules[finding.rule],
        "verdict": finding.verdict,
        "reason_code": _allowed(finding.reason.code, _CODE),
        "accepted": bool(finding.accepted),
    }
