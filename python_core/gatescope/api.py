"""All that a plugin imports. The built-in plugins use nothing else.

A plugin's module declares the version that it was written for, as `GATESCOPE_API = 1`. Within a version,
names, optional parameters and fields with defaults are added, and nothing is removed or changes its meaning.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gatescope.base.cancellation import checkpoint
from gatescope.base.evidence import MIB, Evidence
from gatescope.base.judgement import Comparison, Judgement, MetricResult, Rows, RowScore, RuleResult, Trace
from gatescope.base.messages import Message, Phrases, Problem, printable
from gatescope.base.redaction.detection import Secret, find_secrets
from gatescope.base.redaction.masking import masked
from gatescope.base.strict_xml import xml_elements
from gatescope.base.validation import Model, explain, nearest
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.component import Match
from gatescope.plugin_host.hookspecs import API_VERSION, hookimpl
from gatescope.scores.contracts import Name, Number, ReplayEngine, ScoreEngine, ScoreReader, is_workable
from gatescope.scores.sheet import Sheet, is_sheet
from gatescope.scores.table import (
    INVALID,
    Ambiguity,
    Operator,
    Score,
    ScoreTable,
    as_flag,
    as_label,
    as_score,
    parse_flag,
    parse_score,
)
from gatescope.scores.totals.removal import without_totals
from gatescope.sessions.audit.contracts import SessionEngine
from gatescope.sessions.events.excerpts import GAP, Keep, digest, excerpt, is_cut
from gatescope.sessions.events.patches import diff_sides, patch_changes
from gatescope.sessions.events.paths import relative, resolve, within
from gatescope.sessions.events.types import (
    MAIN,
    Action,
    AnyAction,
    Audit,
    Change,
    Check,
    CheckKind,
    Command,
    Commit,
    Compaction,
    Event,
    FinalReply,
    GitMessage,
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
    Statement,
    Stop,
    ToolCall,
    TurnEnd,
)
from gatescope.sessions.logs.calls import exited, is_document, other_call, shell_call, stated_result
from gatescope.sessions.logs.contracts import Count, LogParser, LogReader, Sink, Thread
from gatescope.sessions.logs.hooks import HookEvent, HookProtocol, PendingCall
from gatescope.sessions.logs.lines import lines_in
from gatescope.sessions.logs.open_calls import OpenCalls, ToolKind
from gatescope.sessions.logs.sources import LogFile, LogSource, Rewritten
from gatescope.sessions.shell.shortening import shorten_output

# What only rules need is imported at its first use, so that a score gate starts without it.
_DEFERRED = {
    "sessions.rules.archetype": ["Archetype", "Findings", "Preset"],
    "sessions.rules.prompt_cache": ["CacheWatch"],
    "sessions.rules.findings": ["Cite", "Finding", "cite", "failed", "passed", "unproven"],
    "sessions.rules.narrowing": ["Narrowing"],
    "sessions.rules.params": ["Commands", "Globs", "Positive", "Regexes", "Tools", "Words"],
    "sessions.rules.retrievals": ["Retrievals"],
    "sessions.shell.tree": ["UNKNOWN"],
    "sessions.workspace.view": ["Workspace"],
}

if TYPE_CHECKING:
    from gatescope.sessions.rules.archetype import Archetype, Findings, Preset
    from gatescope.sessions.rules.findings import Cite, Finding, cite, failed, passed, unproven
    from gatescope.sessions.rules.narrowing import Narrowing
    from gatescope.sessions.rules.params import Commands, Globs, Positive, Regexes, Tools, Words
    from gatescope.sessions.rules.prompt_cache import CacheWatch
    from gatescope.sessions.rules.retrievals import Retrievals
    from gatescope.sessions.shell.tree import UNKNOWN
    from gatescope.sessions.workspace.view import Workspace
else:

    def __getattr__(name: str) -> object:
        for module, names in _DEFERRED.items():
            if name in names:
                return getattr(import_module(f"gatescope.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "API_VERSION",
    "GAP",
    "INVALID",
    "MAIN",
    "MIB",
    "UNKNOWN",
    "Action",
    "Ambiguity",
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
    "Commit",
    "Compaction",
    "Comparison",
    "Count",
    "Event",
    "Evidence",
    "FinalReply",
    "Finding",
    "Findings",
    "GitMessage",
    "Globs",
    "Hook",
    "HookEvent",
    "HookProtocol",
    "Injection",
    "Judgement",
    "Keep",
    "LogFile",
    "LogParser",
    "LogReader",
    "LogSource",
    "Logged",
    "Match",
    "McpCall",
    "Message",
    "MetricResult",
    "Model",
    "Name",
    "Narrowing",
    "Number",
    "OpenCalls",
    "Opened",
    "Operator",
    "Outcome",
    "PendingCall",
    "Phrases",
    "PlanMode",
    "Positive",
    "Preset",
    "Problem",
    "Prompt",
    "Read",
    "Regexes",
    "ReplayEngine",
    "Reply",
    "Request",
    "Result",
    "Retrievals",
    "Rewritten",
    "RowScore",
    "Rows",
    "RuleResult",
    "Run",
    "Score",
    "ScoreEngine",
    "ScoreReader",
    "ScoreTable",
    "Search",
    "Secret",
    "SessionEnd",
    "SessionEngine",
    "Sheet",
    "Sink",
    "Spawn",
    "Statement",
    "Stop",
    "Thread",
    "ToolCall",
    "ToolKind",
    "Tools",
    "Trace",
    "TurnEnd",
    "Verdict",
    "Words",
    "Workspace",
    "as_flag",
    "as_label",
    "as_score",
    "checkpoint",
    "cite",
    "diff_sides",
    "digest",
    "excerpt",
    "exited",
    "explain",
    "failed",
    "find_secrets",
    "hookimpl",
    "is_cut",
    "is_document",
    "is_sheet",
    "is_workable",
    "lines_in",
    "masked",
    "nearest",
    "other_call",
    "parse_flag",
    "parse_score",
    "passed",
    "patch_changes",
    "printable",
    "relative",
    "resolve",
    "shell_call",
    "shorten_output",
    "stated_result",
    "unproven",
    "within",
    "without_totals",
    "xml_elements",
]
