"""The score side of `gatescope.api`."""

from gatescope.evidence import Evidence
from gatescope.judgement import Judgement, MetricResult, Rows, RowScore
from gatescope.scores.contracts import Name, Number, ScoreEngine, ScoreReader, is_workable
from gatescope.scores.table import INVALID, Score, ScoreTable, as_score

__all__ = ["INVALID", "Evidence", "Judgement", "MetricResult", "Name", "Number", "RowScore", "Rows", "Score", "ScoreEngine", "ScoreReader", "ScoreTable", "as_score", "is_workable"]
