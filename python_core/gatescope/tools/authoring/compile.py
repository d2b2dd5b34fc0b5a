"""`compile`: rules from a repo's instruction files."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from gatescope.authoring.drafting import Drafts
from gatescope.authoring.instructions import Clause, required_instructions
from gatescope.authoring.llm import Provider
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.preview import Preview, previews
from gatescope.authoring.sentence_rules.rules import Draft
from gatescope.base.folders import write_atomically
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.authoring import Editing, Llm
from gatescope.base.validation import Model
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.authoring.common import json_line, repo_for
from gatescope.tools.authoring.edit import preview_lines
from gatescope.tools.logs.common import store_for
from gatescope.tools.tool import Caller, PathText, ToolResult, tool

_FINDINGS_A_RULE = 2


class CompileArguments(Model):
    root: PathText | None = None
    id: str | None = None
    write: bool = False
    out: PathText | None = None
    force: bool = False
    provider: str | None = None
    llm: str | None = None
    consent: bool = False
    show_request: bool = False
    max_clauses: int = Field(400, ge=1)


class DraftedRule(Draft):
    """A draft, with what it would have found in the stored sessions."""

    preview: Preview

    def lines(self) -> Iterator[Message | str]:
        yield printable(f"{self.id} ({self.severity})  {self.canon}")
        yield f"  {printable(self.archetype)} {json_line(self.params)}"
        for line in preview_lines(self.preview, _FINDINGS_A_RULE) if self.preview.sessions else ():
            yield Editing.INDENTED(line=line)


class Compiled(ToolResult):
    """The rules that were drafted, and the clauses that are left."""

    rules: list[DraftedRule]
    unmeasurable: dict[str, str]
    """The reason, by clause."""
    left: list[Clause]
    request: str | None
    """What is, or would be, sent to the language model, if that was asked for."""
    sent: bool
    path: str | None
    """Where the model was saved."""
    notes: list[Message]

    def lines(self) -> Iterator[Message | str]:
        for rule in self.rules:
            yield from rule.lines()
        for clause, reason in self.unmeasurable.items():
            yield Editing.EXCUSE(clause=clause, reason=reason)
        if self.request:
            yield from (Llm.WOULD_SEND(), self.request, "")
        yield Editing.DRAFTED(rules=len(self.rules), rest=len(self.left))
        yield from self.notes
        if self.path or self.rules or self.unmeasurable:
            yield Editing.SAVED(path=self.path) if self.path else Editing.DRY_RUN()


@tool(group="authoring", read_only=False)
def compile_rules(arguments: CompileArguments, caller: Caller) -> Compiled:
    """Draft rules for the repo's uncovered clauses. For the command line only, since `out` names a file."""
    model = ModelFile.of(repo_for(arguments.root, caller), named_model(caller.model), arguments.id)
    instructions, out = required_instructions(model.repo), arguments.out and caller.resolve(arguments.out)
    # Before a language model is paid for, all that could stop the saving is known.
    if isinstance(out, Path) and out.exists() and not arguments.force:
        raise Problem(Editing.FILE_EXISTS(path=out))
    if arguments.write and not out:
        model.require_editable()
    drafts = Drafts(model, instructions)
    request = drafts.question(arguments.max_clauses) if drafts.rest else None
    notes = [*instructions.skipped, *(_consult(drafts, request, arguments) if request else ())]
    if model.is_borrowed:
        notes.append(Editing.MODEL_BORROWED(path=model.source.path))
    after = model.changed(drafts.add_to, write=arguments.write and not out)
    if isinstance(out, Path):
        _export(after, out)
    with store_for(caller) as db:
        found = previews(db, after, [rule.id for rule in drafts.rules])
    return Compiled(
        rules=[DraftedRule(**dict(rule), preview=found[rule.id]) for rule in drafts.rules],
        unmeasurable={clause.canon: reason for clause, reason in drafts.unmeasurable},
        left=drafts.rest,
        request=request if arguments.show_request else None,
        sent=drafts.sent,
        path=str(out) if out else after.source.path if arguments.write else None,
        notes=notes + drafts.dropped,
    )


def _export(model: ModelFile, out: Path) -> None:
    document = model.document()
    if out.parent.name == ".gatescope" and isinstance(document.get("workspace"), dict):
        document["workspace"].pop("roots", None)  # it applies wherever the repo is checked out
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, model.with_document(document).source.text.encode())


def _consult(drafts: Drafts, request: str, arguments: CompileArguments) -> Iterator[Message]:
    """Whatever goes wrong here, the plain rules stand."""
    try:
        provider = Provider.chosen(arguments.provider, arguments.llm)
        if len(drafts.rest) > arguments.max_clauses:
            yield Llm.CLAUSES_CUT(limit=arguments.max_clauses, total=len(drafts.rest))
        if arguments.consent:
            drafts.ask(provider, arguments.max_clauses)
        else:
            yield Llm.CONSENT_NEEDED(size=len(request), model=provider.model, host=provider.host)
    except Problem as problem:
        yield problem.message
