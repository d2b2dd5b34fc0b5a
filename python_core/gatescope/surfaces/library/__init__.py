"""`gatescope.check`: the score gate as a Python function."""

import os
from collections.abc import Mapping
from typing import Any

from gatescope.base.evidence import Evidence
from gatescope.base.messages import printable
from gatescope.base.redaction import masked
from gatescope.base.verdict import Verdict
from gatescope.scores.policy import MAX_POLICY_BYTES, UNNAMED, read_policy
from gatescope.surfaces.library.data import as_evidence
from gatescope.tools.check import LONGEST_LABEL, CheckRequest, Source, Sources
from gatescope.tools.gate_result import GateResult, conclude
from gatescope.tools.tool import Caller, describe_fault

__all__ = ["GateResult", "Verdict", "check"]


def check(
    scores: Any,
    policy: str | os.PathLike[str] | Mapping[str, Any],
    baseline: Any = None,
    *,
    format: str | None = None,
    label: str | None = None,
) -> GateResult:
    """Hold scores to a policy, and write a receipt. Only a PASS is truthy, and any fault is a REVIEW.

    `scores` and `baseline` are each a path, a list of dicts, a pandas or polars frame, or a dict of figures.
    If the policy names its inputs, each is a folder or a dict of those by name, and `scores` may be None.
    """
    caller = Caller(is_person=True)
    try:
        rules = _policy(policy, caller)
        by_name = UNNAMED not in read_policy(rules)
        now, before = _sources(scores, "scores", by_name), _sources(baseline, "baseline", by_name)
        decision = CheckRequest(now, rules, before, format, caller).decide()
        result = conclude(decision, caller, printable(label, LONGEST_LABEL) if label else None)
    except Exception as error:
        result = GateResult.refusing(describe_fault(error))
    return masked(result)


def _policy(policy: object, caller: Caller) -> Evidence:
    if isinstance(policy, Mapping):
        policy = {"schema_version": "GatescopePolicyV1", **policy}
    source = _source(policy, "policy")
    return source if isinstance(source, Evidence) else Evidence.read(caller.resolve(source), MAX_POLICY_BYTES)


def _sources(given: object, role: str, by_name: bool) -> Sources | None:
    if by_name and isinstance(given, Mapping):
        return {str(name): _source(each, f"{role} {printable(name)}") for name, each in given.items()}
    return None if given is None else _source(given, role)


def _source(given: object, role: str) -> Source:
    return os.fsdecode(given) if isinstance(given, str | os.PathLike) else as_evidence(given, role)
