"""All that a plugin imports. The built-in plugins use nothing else."""

from gatescope.cancellation import checkpoint
from gatescope.component import Match
from gatescope.evidence import Evidence
from gatescope.hookspecs import hookimpl
from gatescope.judgement import Judgement, MetricResult, Rows, RowScore
from gatescope.logs.calls import other_call
from gatescope.logs.contracts import Count, LogParser, LogReader, Sink, Thread
from gatescope.messages import Message, Phrases, Problem, printable
from gatescope.models import Model, explain, nearest
from gatescope.scores.contracts import Name, Number, ScoreEngine, ScoreReader, is_workable
from gatescope.scores.table import INVALID, Score, ScoreTable, as_score
from gatescope.sessions.events import (
    MAIN,
    Action,
    AnyAction,
    Change,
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
from gatescope.verdict import Verdict

__all__ = ['checkpoint', 'Match', 'Evidence', 'hookimpl', 'Judgement', 'MetricResult', 'Rows', 'RowScore', 'other_call', 'Count', 'LogParser', 'LogReader', 'Sink', 'Thread', 'Message', 'Phrases', 'Problem', 'printable', 'Model', 'explain', 'nearest', 'Name', 'Number', 'ScoreEngine', 'ScoreReader', 'is_workable', 'INVALID', 'Score', 'ScoreTable', 'as_score', 'MAIN', 'Action', 'AnyAction', 'Change', 'Command', 'Compaction', 'Event', 'Hook', 'Injection', 'Logged', 'McpCall', 'Opened', 'Outcome', 'PlanMode', 'Prompt', 'Read', 'Reply', 'Request', 'Result', 'Search', 'SessionEnd', 'Spawn', 'Stop', 'ToolCall', 'TurnEnd', 'Keep', 'digest', 'excerpt', 'patch_changes', 'relative', 'resolve', 'within', 'Verdict']
