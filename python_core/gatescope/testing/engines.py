"""The contract of a score engine."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from itertools import zip_longest
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Problem
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.registry import vet
from gatescope.scores.contracts import ScoreEngine
from gatescope.scores.table import INVALID, ScoreTable, as_score
from gatescope.testing.plugins import require


def score_table(**columns: Sequence[object]) -> ScoreTable:
    """Rows from columns: `score_table(accuracy=[1, 0.5, None])`. None is missing, and text is invalid."""
    table = ScoreTable()
    for row in zip_longest(*columns.values()):
        numbers = (Decimal(str(cell)) if type(cell) in (int, float) else cell for cell in row)
        table.add(dict(zip(columns, map(as_score, numbers), strict=True)))
    return table


def judge_scores(engine: ScoreEngine[Any], scores: ScoreTable, /, **policy: Any) -> Judgement:
    """The engine's judgement under a policy, given by its keys. `schema_version` is filled in."""
    return Judgement.model_validate(engine.judge(scores, _parsed(engine, policy)))


def check_engine(engine: ScoreEngine[Any], scores: ScoreTable, /, **policy: Any) -> None:
    """Judge scores that pass under this policy, and then spoil them.

    The engine must give reasons, answer the same twice, and refuse a policy with an unknown key. It must not
    pass when there are no rows, when the metrics have other names, or when scores are missing or invalid.
    """
    vet(engine)
    judgement = judge_scores(engine, scores, **policy)
    require(
        judgement.verdict is Verdict.PASS, "Give scores that pass, so that spoiling them shows something."
    )
    require(judgement.reasons, "It gives no reason.")
    require(judge_scores(engine, scores, **policy) == judgement, "It answers differently the second time.")
    rules = _parsed(engine, policy)
    require(not engine.loosenings(rules, rules), "It takes a policy for looser than itself.")
    with suppress(ValidationError):
        _parsed(engine, policy | {"misspelt": 1})
        raise AssertionError("Its policy accepts an unknown key. Derive it from `Model`.")

    spoilt = {
        "no rows": ScoreTable(),
        "other metrics": score_table(**{f"not {name}": scores.column(name) for name in scores.columns}),
        "missing scores": score_table(**dict.fromkeys(scores.columns, [None] * len(scores))),
        "invalid scores": score_table(**dict.fromkeys(scores.columns, [INVALID] * len(scores))),
    }
    for what, table in spoilt.items():
        with suppress(Problem):
            require(judge_scores(engine, table, **policy).verdict is not Verdict.PASS, f"It passes {what}.")


def _parsed(engine: ScoreEngine[Any], policy: Mapping[str, Any]) -> BaseModel:
    """Through JSON, so that numbers arrive as they do from a file."""
    text = json.dumps({"schema_version": engine.schema_version, **policy})
    rules: BaseModel = engine.policy_type.model_validate(
        Evidence(Path("policy.json"), text.encode()).document()
    )
    return rules
