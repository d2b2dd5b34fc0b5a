"""Where a repo's setup stands, and the first step of it."""

from gatescope.authoring.coverage import Coverage
from gatescope.authoring.drafting import Drafts
from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.inventory import Inventory, inventory
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.readiness import Readiness, readiness
from gatescope.authoring.sessions import sessions_under
from gatescope.authoring.settings import Settings
from gatescope.base.messages import Message, printable
from gatescope.base.validation import Model
from gatescope.sessions.queries.verdicts import AppliedModel
from gatescope.sessions.store.database import Database


class Setup(Model):
    """A repo's model, instructions and harness in one view, for `setup` and for the viewer."""

    root: str
    workspace_id: str
    model: AppliedModel
    editable: bool
    files: list[str]
    """The instruction files."""
    coverage: Coverage
    plain: int
    """How many uncovered clauses `compile` can turn into rules without an LLM."""
    drafts: dict[str, list[str]]
    """The ids of those rules, by the clause that each would cite."""
    inventory: Inventory
    readiness: Readiness
    skipped: list[Message]


def seeded(model: ModelFile) -> ModelFile:
    """The repo's model, which is written now if there was none."""
    return model if model.exists else model.changed(lambda document: None, write=True)


def setup_of(db: Database, model: ModelFile) -> Setup:
    """Writes nothing. `db` must have been brought up to date since the model last changed."""
    instructions, settings = read_instructions(model.repo), Settings(model.repo.root)
    sessions, drafts = sessions_under(db, model.roots), Drafts(model, instructions)
    return Setup(
        root=printable(model.repo.root, 4096),
        workspace_id=model.id,
        model=AppliedModel.of(model.book),
        editable=model.editable,
        files=instructions.files,
        coverage=drafts.coverage,
        plain=len({draft.canon for draft in drafts.rules}),
        drafts={
            draft.canon: [d.id for d in drafts.rules if d.canon == draft.canon] for draft in drafts.rules
        },
        inventory=inventory(db, settings, sessions),
        readiness=readiness(db, model, settings, sessions),
        skipped=instructions.skipped,
    )
