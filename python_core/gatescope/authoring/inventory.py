"""What the settings register, beside what the logs show."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from sqlite3 import Row
from typing import Literal

from gatescope.authoring.repo import shown_path
from gatescope.authoring.sessions import AMONG, keys
from gatescope.authoring.settings import Kind, Registered, Settings, hook_name
from gatescope.base.messages import Message, printable
from gatescope.base.validation import Model
from gatescope.sessions.events.excerpts import digest
from gatescope.sessions.store.database import Database

Attribution = Literal["exact", "event", "ambiguous"]

_NOT_ALWAYS_LOGGED = {("claude-code", "hook"), ("codex", "hook"), ("codex", "skill")}
"""Claude Code leaves out a hook's run that printed nothing, so silence proves no disuse."""
_SETTINGS_NOT_READ = {("dsh", "hook"), ("dsh", "mcp"), ("dsh", "subagent")}
_BUILT_IN_SUBAGENTS = {
    "general-purpose",
    "explore",
    "plan",
    "statusline-setup",
    "default",
    "explorer",
    "worker",
}


class InventoryItem(Model):
    """A hook, MCP server, skill or subagent, and how much it was used."""

    kind: Kind
    name: str
    state: Literal["active", "unused", "unregistered-call"] | None
    """Null if the logs, or the settings that are read, cannot tell."""
    agents: list[str]
    scope: Literal["project", "user", "built-in"] | None
    source: str | None
    """The file that registers it."""
    trigger: str | None
    attribution: Attribution | None
    """How a hook's runs are known to be its own: by command, by being alone on its event, or not at all."""
    calls: int
    sessions: int
    errors: int
    last_seen: datetime | None


class Inventory(Model):
    """The parts of an agent's harness, and why any settings could not be read."""

    parts: list[InventoryItem]
    skipped: list[Message]


@dataclass(frozen=True)
class _Use:
    kind: Kind
    name: str
    agent: str
    session: int
    calls: int
    errors: int
    last: float
    command: str = ""


def inventory(db: Database, settings: Settings, sessions: Sequence[Row]) -> Inventory:
    """Match what these sessions used to what the settings register. Either may lack the other."""
    found: dict[Registered, list[tuple[_Use, Attribution]]] = {entry: [] for entry in settings.entries}
    strangers: dict[tuple[Kind, str, str], list[_Use]] = defaultdict(list)
    known: dict[tuple[str, ...], tuple[list[Registered], Attribution]] = {}
    for use in _uses(db, sessions):
        if (key := (use.kind, use.name, use.agent, use.command)) not in known:
            known[key] = _owners(use, settings.entries)
        owners, attribution = known[key]
        for owner in owners:
            found[owner].append((use, attribution))
        if not owners and use.kind == "hook":
            name = hook_name(use.command) if use.command else use.name
            strangers["hook", name, use.name.partition(":")[0]].append(use)
        elif not owners and not use.name.startswith("/"):
            strangers[use.kind, use.name, ""].append(use)
    same_file: dict[tuple[object, ...], list[Registered]] = defaultdict(list)
    for e in found:
        same_file[e.kind, e.name, e.file, e.trigger, e.matcher, e.command_digest].append(e)
    parts = [
        _registered(entries, [use for entry in entries for use in found[entry]], settings)
        for entries in same_file.values()
    ]
    parts += [_stranger(*key, uses) for key, uses in strangers.items()]
    return Inventory(parts=sorted(parts, key=lambda p: (p.kind, p.name.lower())), skipped=settings.skipped)


def _uses(db: Database, sessions: Sequence[Row]) -> Iterator[_Use]:
    joined = f"t JOIN sessions s ON s.key = t.session WHERE s.key {AMONG}"
    counts = "source, session, count(*), sum(outcome = 'failed'), max(time)"
    queries = [
        f"""SELECT uses, name, {counts} FROM calls {joined}
            AND uses != '' AND name != '' AND NOT copied GROUP BY 1, 2, 4""",
        f"SELECT 'hook', name, {counts}, command FROM hooks {joined} GROUP BY 2, 4, command",
        # A skill that a person starts is no call, but a prompt: `/name`.
        f"""SELECT 'skill', substr(prompt, 1, instr(replace(prompt, x'0a', ' ') || ' ', ' ') - 1), source, session,
                   count(*), 0, max(time) FROM turns {joined} AND prompt LIKE '/%' AND NOT copied GROUP BY 2, 4""",
    ]
    return (_Use(*row) for query in queries for row in db.execute(query, keys(sessions)))


def _owners(use: _Use, entries: list[Registered]) -> tuple[list[Registered], Attribution]:
    candidates = [entry for entry in entries if (entry.kind, entry.agent) == (use.kind, use.agent)]
    if use.kind != "hook":
        same = [entry for entry in candidates if _spelling(entry.name) == _spelling(use.name)]
        # Some versions call `commands/db/migrate.md` by its last part alone.
        short = [
            entry for entry in candidates if _spelling(entry.name.rpartition(":")[2]) == _spelling(use.name)
        ]
        return (same[:1], "exact") if same else (short, "exact" if len(short) == 1 else "ambiguous")
    trigger, _, subject = use.name.partition(":")
    candidates = [entry for entry in candidates if entry.trigger == trigger and _fits(entry.matcher, subject)]
    if not use.command:
        return candidates, "event" if len(candidates) == 1 else "ambiguous"
    same = [entry for entry in candidates if entry.command_digest == digest(use.command)]
    # The log may have the command with its variables filled in.
    script = hook_name(use.command)
    same = same or [entry for entry in candidates if entry.name == script and "." in script]
    return same, "exact"


def _spelling(name: str) -> str:
    """Agents replace what a tool's name may not hold."""
    return re.sub(r"\W", "_", name.removeprefix("/")).lower()


def _fits(matcher: str, subject: str) -> bool:
    try:
        return matcher in ("", "*") or not subject or bool(re.search(matcher, subject))
    except re.error:
        return matcher == subject


def _registered(
    entries: list[Registered], uses: list[tuple[_Use, Attribution]], settings: Settings
) -> InventoryItem:
    entry, sure = entries[0], [use for use, attribution in uses if attribution != "ambiguous"]
    unknowable = bool(uses) or all((each.agent, each.kind) in _NOT_ALWAYS_LOGGED for each in entries)
    attributions = {attribution for _, attribution in uses if entry.kind == "hook"}
    return _counted(
        sure,
        kind=entry.kind,
        name=printable(entry.name),
        state="active" if sure else None if unknowable else "unused",
        agents=sorted({each.agent for each in entries}),
        scope=entry.scope,
        source=shown_path(entry.file, settings.root),
        trigger=printable(f"{entry.trigger} {entry.matcher}".strip()) or None,
        attribution=next((best for best in ("exact", "event", "ambiguous") if best in attributions), None),
    )


def _stranger(kind: Kind, name: str, trigger: str, uses: list[_Use]) -> InventoryItem:
    built_in = kind == "subagent" and name.lower() in _BUILT_IN_SUBAGENTS
    unknowable = all((use.agent, kind) in _SETTINGS_NOT_READ for use in uses)
    return _counted(
        uses,
        kind=kind,
        name=printable(name),
        state="active" if built_in else None if unknowable else "unregistered-call",
        agents=sorted({use.agent for use in uses}),
        scope="built-in" if built_in else None,
        source=None,
        trigger=printable(trigger) or None,
        attribution=None,
    )


def _counted(uses: list[_Use], **facts: object) -> InventoryItem:
    last = max((use.last or 0 for use in uses), default=0)
    counts = {
        "calls": sum(use.calls for use in uses),
        "sessions": len({use.session for use in uses}),
        "errors": sum(use.errors for use in uses),
        "last_seen": datetime.fromtimestamp(last, UTC) if last else None,
    }
    return InventoryItem.model_validate(facts | counts)
