"""Checks a workspace model or a score policy, without judging anything by it."""

from pathlib import Path
from typing import Literal

from gatescope.authoring.work_items.convention import section_of
from gatescope.base.evidence import Evidence
from gatescope.base.messages import Message, Problem
from gatescope.scores.policy import read_policy
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.source import MAX_MODEL_BYTES, ModelSource

FileKind = Literal["model", "policy"]


def faults(path: Path) -> tuple[FileKind | None, list[Message]]:
    """What kind of file it is, if that can be told, and all that is wrong with it."""
    kind: FileKind | None = None
    try:
        file = Evidence.read(path, MAX_MODEL_BYTES)
        kind = "model" if path.suffix.lower() != ".toml" and _is_model(file.document()) else "policy"
        if kind == "policy":
            read_policy(file)
            return kind, []
        return kind, _model_faults(ModelSource.read(path, "named"))
    except Problem as problem:
        return kind, [problem.message]


def _is_model(document: object) -> bool:
    """A model's version is a number, and a policy's a name."""
    if not isinstance(document, dict):
        return True
    version = document.get("schema_version")
    return "workspace" in document or not (isinstance(version, str) and not version[:1].isdigit())


def _model_faults(source: ModelSource) -> list[Message]:
    """Stricter than judging, which passes over a rule that is switched off."""
    book = rulebook(source)
    found = [problem for rule in book.rules for problem in rule.problems]
    try:
        section_of(book.model)
    except Problem as problem:
        found.append(problem.message)
    return found
