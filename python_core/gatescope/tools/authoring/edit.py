from collections.abc import Iterator

from pydantic import Field

from gatescope.authoring import edits
from gatescope.authoring.coverage import ClauseIndex
from gatescope.authoring.edits import Note, RoleChange, RuleChange
from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.model_file import Document, ModelFile
from gatescope.authoring.preview import Preview, preview
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.authoring import Edits
from gatescope.base.phrases.reports import Reports
from gatescope.tools.authoring.common import InWorkspace, require_writes
from gatescope.tools.logs.common import store_for
from gatescope.tools.tool import Caller, ToolResult, tool


class Edit(ToolResult):
    workspace_id: str
    path: str
    saved: bool
    notes: list[Message]
    preview: Preview | None = None

    @classmethod
    def of(cls, model: ModelFile, *notes: Message, saved: bool, preview: Preview | None = None) -> "Edit":
        return cls(
            workspace_id=model.id, path=model.source.path, saved=saved, notes=list(notes), preview=preview
        )

    def lines(self) -> Iterator[Message | str]:
        yield from preview_lines(self.preview) if self.preview else ()
        yield from self.notes


def preview_lines(found: Preview, most: int | None = None) -> Iterator[Message]:
    yield Edits.PREVIEW(
        sessions=found.sessions, passed=found.passed, failed=found.failed, unproven=found.unproven
    )
    if found.sessions_left_out:
        yield Edits.PREVIEW_CUT(count=found.sessions_left_out)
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
def set_rule(arguments: RuleArguments, caller: Caller) -> Edit:
    """Add a rule to the workspace model, or change the given fields of the one with this id. Preview it first,
    and save it only once the user agrees."""
    if not arguments.preview:
        require_writes(caller)
    model = arguments.model_file(caller)
    if arguments.unmeasurable:
        return _excuse(model, arguments.canon or "", arguments.unmeasurable, write=not arguments.preview)
    if not arguments.id.strip():
        raise Problem(Edits.ID_NEEDED())
    change = RuleChange(**{name: getattr(arguments, name) for name in RuleChange.model_fields})
    after, rule = edits.set_rule(model, change, write=not arguments.preview)
    cites_nothing = change.canon and not ClauseIndex(read_instructions(model.repo)).knows(change.canon)
    notes = [Edits.CITES_NOTHING()] if cites_nothing else []
    if not arguments.preview:
        saved = Edits.RULE_SAVED(rule=rule.id, path=after.source.path)
        return Edit.of(after, saved, *notes, Edits.FROM_NOW(), saved=True)
    with store_for(caller) as db:
        found = preview(db, after, rule)
    return Edit.of(after, *notes, Edits.NOT_SAVED(), saved=False, preview=found)


def _excuse(model: ModelFile, canon: str, reason: str, *, write: bool) -> Edit:
    instructions = read_instructions(model.repo)
    if not (quoted := ClauseIndex(instructions).quoted(canon)):
        raise Problem(Edits.CLAUSE_UNKNOWN())

    def put(document: Document) -> None:
        for clause in (instructions.clauses[at] for at in quoted):
            edits.put_unmeasurable(document, clause.text, clause.source, reason)

    after = model.changed(put, write=write)
    return Edit.of(
        after, Edits.CLAUSE_EXCUSED(path=after.source.path) if write else Edits.NOT_SAVED(), saved=write
    )


class RoleArguments(InWorkspace, RoleChange):
    pass


@tool(group="authoring", read_only=False)
def set_role(arguments: RoleArguments, caller: Caller) -> Edit:
    """Say what some paths or tools are, for rules that go by kinds. Changes the role with this pattern and match."""
    require_writes(caller)
    after = edits.set_role(arguments.model_file(caller), arguments)
    return Edit.of(after, Edits.ROLE_SAVED(pattern=arguments.pattern, path=after.source.path), saved=True)
