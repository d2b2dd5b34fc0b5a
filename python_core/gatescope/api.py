"""All that a plugin imports. The built-in plugins use nothing else."""

from gatescope.cancellation import checkpoint
from gatescope.component import Match
from gatescope.hookspecs import hookimpl
from gatescope.logs.calls import is_document, other_call
from gatescope.logs.contracts import Count, LogParser, LogReader, Sink, Thread
from gatescope.messages import Message, Phrases, Problem, printable
from gatescope.models import Model, explain, nearest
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
from gatescope.scores import public as _scores
from gatescope.scores.public import *  # noqa: F403
from gatescope.verdict import Verdict

__all__ = ['Action', 'AnyAction', 'Archetype', 'Audit', 'CacheWatch', 'Change', 'Check', 'CheckKind', 'Cite', 'Command', 'Commands', 'Compaction', 'Count', 'Event', 'Finding', 'Findings', 'Globs', 'Hook', 'Injection', 'Keep', 'LogParser', 'LogReader', 'Logged', 'MAIN', 'Match', 'McpCall', 'Message', 'Model', 'Opened', 'Outcome', 'Phrases', 'PlanMode', 'Positive', 'Preset', 'Problem', 'Prompt', 'Read', 'Reply', 'Request', 'Result', 'Retrievals', 'Run', 'Search', 'SessionEnd', 'Sink', 'Spawn', 'Stop', 'Thread', 'ToolCall', 'Tools', 'TurnEnd', 'Verdict', 'Words', 'Workspace', 'checkpoint', 'cite', 'digest', 'excerpt', 'explain', 'failed', 'hookimpl', 'is_document', 'nearest', 'other_call', 'passed', 'patch_changes', 'printable', 'relative', 'resolve', 'unproven', 'within']
__all__ += _scores.__all__
