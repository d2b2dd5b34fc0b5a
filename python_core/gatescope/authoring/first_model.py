"""A first model for a repo, from what is on disk. The presets apply beside it, so it has no rules yet."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from gatescope.authoring.instructions import Instructions
from gatescope.authoring.markdown import front_matter
from gatescope.authoring.repo import Repo, read_text
from gatescope.authoring.settings import MEMORY, Settings
from gatescope.authoring.work_items.convention import USUAL_STATUSES
from gatescope.base.messages import Problem
from gatescope.plugin_host.registry import installed
from gatescope.sessions.rules.archetype import Archetype, Topic
from gatescope.sessions.workspace.files import is_source
from gatescope.sessions.workspace.model import Role

_LEDGERS = {"state.yaml": "state", "worklog.md": "worklog"}
_FRONTEND = {".tsx", ".jsx", ".vue", ".svelte", ".astro", ".html", ".css", ".scss", ".less"}
_PLANS = re.compile(r"(?:docs/)?plans/(?=.*\.md$)")
_PLANS_SAMPLED = 20


def scanned_roles(repo: Repo, instructions: Instructions, settings: Settings) -> list[Role]:
    """The particular come first, since the first role that matches a path wins."""
    return list({role.pattern: role for role in _roles(repo, instructions, settings)}.values())


def _roles(repo: Repo, instructions: Instructions, settings: Settings) -> Iterator[Role]:
    for file in instructions.files:
        yield Role(pattern=file, match="prefix", label=file, node="canon", kinds=["canon"])
    for name in (PurePosixPath(file).name for file in repo.files):
        if kind := _LEDGERS.get(name.lower()):
            yield Role(pattern=name, label=name, node="ledger", kinds=[kind])
    if settings.has_memory or any(PurePosixPath(file).name == MEMORY for file in repo.files):
        yield Role(pattern=MEMORY, label=MEMORY, node="memory", kinds=["memory"])
    if plans := _plans_folder(repo):
        yield Role(pattern=plans, match="prefix", label=plans, node="plans", kinds=["planning-doc"])
    for suffix in sorted({PurePosixPath(file).suffix for file in repo.files if is_source(file)}):
        kinds = ["frontend", "source"] if suffix in _FRONTEND else ["source"]
        yield Role(pattern=f"*{suffix}", match="glob", label=f"*{suffix}", node="file", kinds=kinds)
    for name in sorted({entry.name for entry in settings.entries if entry.kind == "mcp"}):
        yield Role(pattern=f"mcp__{name}__", match="prefix", label=name, node="mcp", kinds=["mcp"])


def seed_model(
    repo: Repo, workspace_id: str, instructions: Instructions, settings: Settings
) -> dict[str, Any]:
    """The JSON of a new model, with the roles, gates and context tiers that the repo's files suggest."""
    roles = scanned_roles(repo, instructions, settings)
    tiers = list(_tiers(instructions, settings))
    convention = _convention(repo)
    return {
        "schema_version": 1,
        "workspace": {
            "id": workspace_id,
            "label": repo.root.name,
            "roots": [repo.folder],
            "canon_sources": instructions.files,
            "compiled_at": datetime.now(UTC).isoformat(timespec="seconds"),
            "compiler": "preset",
        },
        "rules": [],
        "roles": [role.model_dump(exclude_unset=True) for role in roles],
        "gates": _gates({role.node for role in roles}),
        "unmeasurable": [],
        "context_tiers": tiers,
    } | ({"work_items": {"convention": convention}} if convention else {})


def _tiers(instructions: Instructions, settings: Settings) -> Iterator[dict[str, Any]]:
    if loaded := [file for file in instructions.files if not file.lower().endswith("contributing.md")]:
        yield {"id": "canon", "kind": "canon", "sources": loaded, "node": "canon"}
    if settings.has_memory:
        yield {"id": "memory", "kind": "memory", "sources": [MEMORY], "node": "memory"}
    if any(entry.trigger == "SessionStart" for entry in settings.entries):
        yield {"id": "session-brief", "kind": "session-brief", "sources": ["SessionStart"], "node": "hooks"}


def _gates(nodes: set[str | None]) -> list[dict[str, Any]]:
    """A gate's label is its archetype, which needs no translation."""
    gates: list[tuple[bool, str, dict[str, Any]]] = [
        ("canon" in nodes, "context-load", {"evidence": {"node": "canon"}}),
        ("plans" in nodes, "plan-before-code", {"binds": _presets_about("planning")}),
        (True, "implementation", {"evidence": {"node": "file"}}),
        (True, "verify-before-done", {"binds": _presets_about("claims")}),
        ("ledger" in nodes, "ledger-update", {"evidence": {"node": "ledger"}}),
    ]
    return [
        {"id": f"G{order}", "label": archetype, "order": order, "archetype": archetype, **proof}
        for order, (wanted, archetype, proof) in enumerate(gates, 1)
        if wanted
    ]


def _presets_about(topic: Topic) -> list[str]:
    return [
        preset.id for each in installed().all(Archetype) if each.topic == topic for preset in each.presets
    ]


def _plans_folder(repo: Repo) -> str:
    return next((found[0] for file in repo.files if (found := _PLANS.match(file))), "")


def _convention(repo: Repo) -> dict[str, Any] | None:
    folder = _plans_folder(repo)
    plans = [file for file in repo.files if folder and file.startswith(folder) and file.endswith(".md")]
    for file in plans[:_PLANS_SAMPLED]:
        with suppress(Problem):
            if front_matter(read_text(repo.root / file))[0].get("status", "").lower() in USUAL_STATUSES:
                return {"glob": f"{folder}**/*.md", "exclude": ["README.md"]}
    return None
