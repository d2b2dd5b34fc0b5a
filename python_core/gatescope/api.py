"""All that a plugin imports. The built-in plugins use nothing else."""

from gatescope.cancellation import checkpoint
from gatescope.evidence import Evidence
from gatescope.hookspecs import hookimpl
from gatescope.judgement import Judgement, MetricResult, Rows, RowScore
from gatescope.messages import Message, Phrases, Problem, printable
from gatescope.models import Model, explain, nearest
from gatescope.scores.contracts import Match, Name, Number, ScoreEngine, ScoreReader, is_workable
from gatescope.scores.table import INVALID, Score, ScoreTable, as_score
from gatescope.verdict import Verdict

__all__ = [
    "INVALID",
    "Evidence",
    "Judgement",
    "Match",
    "Message",
    "MetricResult",
    "Model",
    "Name",
    "Number",
    "Phrases",
    "Problem",
    "RowScore",
    "Rows",
    "Score",
    "ScoreEngine",
    "ScoreReader",
    "ScoreTable",
    "Verdict",
    "as_score",
    "checkpoint",
    "explain",
    "hookimpl",
    "is_workable",
    "nearest",
    "printable",
]
