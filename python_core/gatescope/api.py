"""All that a plugin imports. The built-in plugins use nothing else."""

from gatescope.cancellation import checkpoint
from gatescope.component import Match
from gatescope.evidence import Evidence
from gatescope.hookspecs import hookimpl
from gatescope.judgement import Judgement, MetricResult, Rows, RowScore
from gatescope.logs.calls import is_document, other_call
from gatescope.logs.contracts import Count, LogParser, LogReader, Sink, Thread
from gatescope.messages import Message, Phrases, Problem, printable
from gatescope.models import Model, explain, nearest
from gatescope.scores.contracts import Name, Number, ScoreEngine, ScoreReader, is_workable
from gatescope.scores.table import INVALID, Score, ScoreTable, as_score
from gatescope.sessions.events import (
    MAIN,
    Action,
    AnyAction,
    Audit,
    Change,
    Check,
    CheckKind,
    Run,
    Command,
    Compaction,
    Event,
    Hook,
    Injection,
    Logged,
    McpCall,
    Opened,
    Outcome,
    PlanMode,
    Prompt,
    Read,
    Reply,
    Request,
    Result,
    Search,
    SessionEnd,
    Spawn,
    Stop,
    ToolCall,
    TurnEnd,
)
from gatescope.sessions.excerpts import Keep, digest, excerpt
from gatescope.sessions.patches import patch_changes
from gatescope.sessions.paths import relative, resolve, within
from gatescope.rules.archetype import Archetype, Findings, Preset
from gatescope.rules.findings import Cite, Finding, cite, failed, passed, unproven
from gatescope.rules.params import Commands, Globs, Positive, Tools, Words
from gatescope.rules.retrievals import Retrievals
from gatescope.rules.caching import CacheWatch
from gatescope.workspace.view import Workspace
from gatescope.verdict import Verdict

__all__ = [
    "INVALID",
    "MAIN",
    "Action",
    "AnyAction",
    "Change",
    "Command",
    "Compaction",
    "Count",
    "Event",
    "Evidence",
    "Hook",
    "Injection",
    "Judgement",
    "Keep",
    "LogParser",
    "LogReader",
    "Logged",
    "Match",
    "McpCall",
    "Message",
    "MetricResult",
    "Model",
    "Name",
    "Number",
    "Opened",
    "Outcome",
    "Phrases",
    "PlanMode",
    "Problem",
    "Prompt",
    "Read",
    "Reply",
    "Request",
    "Result",
    "RowScore",
    "Rows",
    "Score",
    "ScoreEngine",
    "ScoreReader",
    "ScoreTable",
    "Search",
    "SessionEnd",
    "Sink",
    "Spawn",
    "Stop",
    "Thread",
    "ToolCall",
    "TurnEnd",
    "Verdict",
    "as_score",
    "checkpoint",
    "digest",
    "excerpt",
    "explain",
    "hookimpl",
    "is_workable",
    "nearest",
    "other_call",
    "patch_changes",
    "printable",
    "relative",
    "resolve",
    "within",
]
