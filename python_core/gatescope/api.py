"""All that a plugin imports. The built-in plugins use nothing else."""

from gatescope.audit.contracts import SessionEngine
from gatescope.cancellation import checkpoint
from gatescope.component import Match
from gatescope.hookspecs import hookimpl
from gatescope.judgement import RuleResult
from gatescope.logs.calls import is_document, other_call
from gatescope.logs.contracts import Count, LogParser, LogReader, Sink, Thread
from gatescope.messages import Message, Phrases, Problem, printable
from gatescope.models import Model, explain, nearest
from gatescope.rules.archetype import Archetype, Findings, Preset
from gatescope.rules.caching import CacheWatch
from gatescope.rules.findings import Cite, Finding, cite, failed, passed, unproven
from gatescope.rules.params import Commands, Globs, Positive, Tools, Words
from gatescope.rules.retrievals import Retrievals
from gatescope.scores import public as _scores
from gatescope.scores.public import *  # noqa: F403
from gatescope.sessions.events import (
    MAIN,
    Action,
    AnyAction,
    Audit,
    Change,
    Check,
    CheckKind,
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
    Run,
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
from gatescope.shell.tree import UNKNOWN
from gatescope.verdict import Verdict
from gatescope.workspace.view import Workspace

__all__ = [
    "MAIN",
    "UNKNOWN",
    "Action",
    "AnyAction",
    "Archetype",
    "Audit",
    "CacheWatch",
    "Change",
    "Check",
    "CheckKind",
    "Cite",
    "Command",
    "Commands",
    "Compaction",
    "Count",
    "Event",
    "Finding",
    "Findings",
    "Globs",
    "Hook",
    "Injection",
    "Keep",
    "LogParser",
    "LogReader",
    "Logged",
    "Match",
    "McpCall",
    "Message",
    "Model",
    "Opened",
    "Outcome",
    "Phrases",
    "PlanMode",
    "Positive",
    "Preset",
    "Problem",
    "Prompt",
    "Read",
    "Reply",
    "Request",
    "Result",
    "Retrievals",
    "RuleResult",
    "Run",
    "Search",
    "SessionEnd",
    "SessionEngine",
    "Sink",
    "Spawn",
    "Stop",
    "Thread",
    "ToolCall",
    "Tools",
    "TurnEnd",
    "Verdict",
    "Words",
    "Workspace",
    "checkpoint",
    "cite",
    "digest",
    "excerpt",
    "explain",
    "failed",
    "hookimpl",
    "is_document",
    "nearest",
    "other_call",
    "passed",
    "patch_changes",
    "printable",
    "relative",
    "resolve",
    "unproven",
    "within",
]
__all__ += _scores.__all__
