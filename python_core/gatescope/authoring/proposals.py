"""Rules that await the person's approval. Nothing is judged by them until then."""

from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from gatescope.authoring.edits import RuleChange, put_rule
from gatescope.authoring.model_file import Document, ModelFile
from gatescope.authoring.sentence_rules.rules import Draft
from gatescope.base.folders import state_dir, writable_state, write_atomically
from gatescope.base.messages import Problem
from gatescope.base.phrases.proposals import Proposing
from gatescope.base.validation import Model
from gatescope.sessions.events.excerpts import digest

MOST_PROPOSALS = 100


class _ProposalFile(Model):
    schema_version: Literal["GatescopeProposalsV1"] = "GatescopeProposalsV1"
    rules: list[Draft]


def _path(model: ModelFile) -> Path:
    return state_dir() / "proposals" / f"{digest(model.repo.folder)}.json"


def proposed(model: ModelFile) -> dict[str, Draft]:
    """Those for this repo that its model lacks, by id. A damaged file holds none: they are soon drafted again."""
    try:
        drafts = _ProposalFile.model_validate_json(_path(model).read_bytes()).rules
    except (FileNotFoundError, ValidationError):
        return {}
    taken = {rule.id for rule in model.book.rules}
    return {draft.id: draft for draft in drafts if draft.id not in taken}


def propose(model: ModelFile, drafts: list[Draft]) -> None:
    """These take the place of the repo's earlier proposals."""
    if len(drafts) > MOST_PROPOSALS:
        raise Problem(Proposing.TOO_MANY_PROPOSALS(limit=MOST_PROPOSALS))
    writable_state("proposals")
    write_atomically(_path(model), _ProposalFile(rules=drafts).model_dump_json().encode())


def with_rules(model: ModelFile, drafts: list[Draft], *, write: bool = False) -> ModelFile:
    """The model with these rules added. A proposal never changes a rule, so it cannot loosen one."""
    taken = {rule.id for rule in model.book.rules}

    def add(document: Document) -> None:
        for draft in drafts:
            if draft.id in taken:
                raise Problem(Proposing.ID_TAKEN(rule=draft.id))
            put_rule(document, RuleChange(**dict(draft)))

    return model.changed(add, write=write)
