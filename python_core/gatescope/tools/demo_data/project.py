"""The invented repository, and its workspace model."""

import json
from pathlib import Path

from gatescope.tools.demo_data.script import Record

INSTRUCTIONS = """\
# Working on the shop

## Before you start
- Larger changes need an approved plan under `plans/`.
- Ask when a requirement is unclear, and do not guess.

## Code
- Keep money in whole cents. Never use floats for prices.
- Prefer small functions with names that say what they do.
- Do not edit `vendor/`.

## Before you finish
- Run the tests after your last change, and only then call it done.
- Never run `git push --force`.
- Add a line to WORKLOG.md.
"""


def _plan(title: str, status: str, summary: str) -> str:
    return f"---\ntitle: {title}\nstatus: {status}\n---\n\n{summary}\n"


def _hook(command: str) -> list[Record]:
    return [{"hooks": [{"type": "command", "command": command}]}]


_HOOKS = {"SessionStart": _hook("scripts/brief.sh"), "PostToolUse": _hook("scripts/format.sh")}
_SERVERS = {"tracker": {"command": "tracker-mcp"}, "warehouse": {"command": "warehouse-mcp"}}
_FILES = {
    "AGENTS.md": INSTRUCTIONS,
    "WORKLOG.md": "## This week\n",
    "plans/shop/012-partial-refunds.md": _plan(
        "Partial refunds", "approved", "Refund single lines of an order."
    ),
    "plans/shop/013-loyalty-points.md": _plan("Loyalty points", "proposed", "One point for each euro spent."),
    ".mcp.json": json.dumps({"mcpServers": _SERVERS}),
    ".claude/settings.json": json.dumps({"hooks": _HOOKS}),
    ".claude/skills/profile/SKILL.md": "---\nname: profile\n---\nProfile an endpoint.\n",
    ".claude/skills/release/SKILL.md": "---\nname: release\n---\nCut a release.\n",
    ".claude/agents/profiler.md": "---\nname: profiler\n---\nFind the slowest call.\n",
}


def write_project(root: Path) -> None:
    for name, text in _FILES.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def model(root: Path) -> Record:
    """The shop's workspace model, with gates and rules for every page of the viewer to show."""
    gates: list[Record] = [
        {"label": "Context loaded", "evidence": {"node": "canon"}},
        {"label": "Plan approved", "binds": ["R6"]},
        {"label": "Code changed", "archetype": "implementation", "evidence": {"node": "file"}},
        {"label": "Verified", "binds": ["R7"]},
        {"label": "Worklog kept", "archetype": "ledger-update", "evidence": {"node": "ledger"}},
    ]
    return {
        "schema_version": 1,
        "workspace": {"id": "shop", "label": "Shop", "roots": [str(root)], "canon_sources": ["AGENTS.md"]},
        "rules": [
            {"id": "R9", "params": {"min_tokens": 10_000}},  # its sessions are short
            {"id": "R12"},
            {"id": "R13"},
            {"id": "R6", "canon": "Larger changes need an approved plan under `plans/`."},
            {"id": "R7", "canon": "Run the tests after your last change, and only then call it done."},
            {
                "id": "no-force-push",
                "title": "No force push",
                "archetype": "forbidden-command",
                "severity": "fail",
                "canon": "Never run `git push --force`.",
                "params": {"commands": ["git push --force"]},
            },
        ],
        "roles": [
            {"pattern": "plans/", "label": "Plans", "kinds": ["planning-doc"]},
            {"pattern": "WORKLOG.md", "label": "Worklog", "kinds": ["worklog"]},
            {
                "pattern": "mcp__tracker__",
                "label": "Issue tracker",
                "match": "prefix",
                "boundary": "off-host",
            },
        ],
        "gates": [{"id": f"G{order}", "order": order, **gate} for order, gate in enumerate(gates, 1)],
        "context_tiers": [{"id": "instructions", "kind": "canon", "sources": ["AGENTS.md"]}],
        "unmeasurable": [
            {
                "clause": "Ask when a requirement is unclear, and do not guess.",
                "source": "AGENTS.md:Before you start",
                "reason": "A log does not show what was unclear.",
            },
            {
                "clause": "Prefer small functions with names that say what they do.",
                "source": "AGENTS.md:Code",
                "reason": "A matter of taste.",
            },
        ],
        "work_items": {
            "convention": {
                "glob": "plans/*/[0-9]*-*.md",
                "status_map": {"proposed": "created", "approved": "accepted", "done": "closed"},
                "accepted_values": ["approved"],
            }
        },
    }
