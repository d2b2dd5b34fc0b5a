"""`set_rule` and `set_role`: one change to a workspace model."""

from collections.abc import Iterator

from pydantic import Field

from gatescope.authoring import edits
from gatescope.authoring.coverage import ClauseIndex
from gatescope.authoring.edits import Note, RoleChange, RuleChange
from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.model_file import Document, ModelFile
from gatescope.authoring.preview import Preview, preview
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.authoring import Editing
from gatescope.base.phrases.reports import Reports
from gatescope.tools.authoring.common import InWorkspace, require_writes
from gatescope.tools.logs.common import store_for
from gatescope.tools.tool import Caller, ToolResult, tool


class EditResult(ToolResult):
    """Whether a change was saved. If not, it may come with a preview or a patch."""

    workspace_id: str
    path: str
    saved: bool
    notes: list[Message]
    preview: Preview | None = None
    patch: str | None = None
    """For a model that is committed in the repo: the change, to be applied with `git apply`."""

    @classmethod
    def of(
        cls, model: ModelFile, *notes: Message, saved: bool, preview: Preview | None = None
    ) -> "EditResult":
        return cls(
            workspace_id=model.id, path=model.source.path, saved=saved, notes=list(notes), preview=preview
        )

    @classmethod
    def unsaved(
        cls, before: ModelFile, after: ModelFile, *notes: Message, preview: Preview | None = None
    ) -> "EditResult":
        """The answer to a preview, or to a change of a committed model, which gets a patch."""
        if not before.is_committed:
            return cls.of(after, *notes, Editing.NOT_SAVED(), saved=False, preview=preview)
        told = cls.of(after, *notes, Editing.AS_PATCH(), saved=False, preview=preview)
        return told.model_copy(update={"patch": before.patch_to(after)})

    def lines(self) -> Iterator[Message | str]:
        yield from preview_lines(self.preview) if self.preview else ()
        yield from self.notes
        if self.patch:
            yield self.patch


def preview_lines(found: Preview, most: int | None = None) -> Iterator[Message]:
    """A preview's counts, and then at most this many of its findings."""
    yield Editing.PREVIEW(
        sessions=found.sessions, passed=found.passed, failed=found.failed, unproven=found.unproven
    )
    if found.sessions_left_out:
        yield Editing.PREVIEW_CUT(count=found.sessions_left_out)
    for each in found.findings[:most]:
        rule = f"{each.rule} {each.session}"
        yield Reports.FINDING(verdict=each.verdict, rule=rule, turn=each.turn, reason=each.reason)


class RuleArguments(InWorkspace, RuleChange):
    id: str = Field("", max_length=128)
    preview: bool = Field(
        False, description="Save nothing. Show what it would have found in stored sessions."
    )
    unmeasurable: Note | None = Field(None, description="Instead of a rule: why no log can confirm `canon`.")


@tool(group="authoring", read_only=False)
def set_rule(arguments: RuleArguments, caller: Caller) -> EditResult:
    """Add a rule to the workspace model, or change the given fields of the one with this id. Preview it first,
    and save it only once the user agrees."""
    model = arguments.model_file(caller)
    if write := not (arguments.preview or model.is_committed):
        require_writes(caller)
    if arguments.unmeasurable:
        return _excuse(model, arguments.canon or "", arguments.unmeasurable, write=write)
    if not arguments.id.strip():
        raise Problem(Editing.ID_NEEDED())
    change = RuleChange(**{name: getattr(arguments, name) for name in RuleChange.model_fields})
    after, rule = edits.set_rule(model, change, write=write)
    cites_nothing = change.canon and not ClauseIndex(read_instructions(model.repo)).knows(change.canon)
    notes = [Editing.CITES_NOTHING()] if cites_nothing else []
    if write:
        saved = Editing.RULE_SAVED(rule=rule.id, path=after.source.path)
        return EditResult.of(after, saved, *notes, Editing.FROM_NOW(), saved=True)
    with store_for(caller) as db:
        found = preview(db, after, rule)
    return EditResult.unsaved(model, after, *notes, preview=found)


def _excuse(model: ModelFile, canon: str, reason: str, *, write: bool) -> EditResult:
    instructions = read_instructions(model.repo)
    if not (quoted := ClauseIndex(instructions).quoted(canon)):
        raise Problem(Editing.CLAUSE_UNKNOWN())

    def put(document: Document) -> None:
        for clause in (instructions.clauses[at] for at in quoted):
            edits.put_unmeasurable(document, clause.text, clause.source, reason)

    after = model.changed(put, write=write)
    return (
        EditResult.of(after, Editing.CLAUSE_EXCUSED(path=after.source.path), saved=True)
        if write
        else EditResult.unsaved(model, after)
    )


class RoleArguments(InWorkspace, RoleChange):
    pass


@tool(group="authoring", read_only=False)
def set_role(arguments: RoleArguments, caller: Caller) -> EditResult:
    """Say what some paths or tools are, for rules that go by kinds. Changes the role with this pattern and match."""
    if (model := arguments.model_file(caller)).is_committed:
        return EditResult.unsaved(model, edits.set_role(model, arguments, write=False))
    require_writes(caller)
    after = edits.set_role(model, arguments)
    return EditResult.of(
        after, Editing.ROLE_SAVED(pattern=arguments.pattern, path=after.source.path), saved=True
    )
