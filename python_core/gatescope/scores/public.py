"""The score side of `gatescope.api`."""

from gatescope.evidence import MIB, Evidence
from gatescope.judgement import Comparison, Judgement, MetricResult, Rows, RowScore, Trace
from gatescope.scores.contracts import Name, Number, ReplayEngine, ScoreEngine, ScoreReader, is_workable
from gatescope.scores.sheet import Sheet, is_sheet
from gatescope.scores.table import (
    INVALID,
    Operator,
    Score,
    ScoreTable,
    as_flag,
    as_label,
    as_score,
    parse_flag,
    parse_score,
)

__all__ = [
    "INVALID",
    "MIB",
    "Comparison",
    "Evidence",
    "Judgement",
    "MetricResult",
    "Name",
    "Number",
    "Operator",
    "ReplayEngine",
    "RowScore",
    "Rows",
    "Score",
    "ScoreEngine",
    "ScoreReader",
    "ScoreTable",
    "Sheet",
    "Trace",
    "as_flag",
    "as_label",
    "as_score",
    "is_sheet",
    "is_workable",
    "parse_flag",
    "parse_score",
]
