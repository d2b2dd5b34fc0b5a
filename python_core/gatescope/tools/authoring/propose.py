"""Setup in one step: Gatescope drafts the plain rules, the agent the rest, and the person approves."""

from collections.abc import Iterator

from pydantic import Field

from gatescope.authoring.drafting import Drafts
from gatescope.authoring.edits import Note
from gatescope.authoring.guide import archetype_guides, common_params
from gatescope.authoring.instructions import Clause, required_instructions
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.preview import previews
from gatescope.authoring.proposals import MOST_PROPOSALS, propose, proposed, with_rules
from gatescope.authoring.sentence_rules.rules import Draft
from gatescope.base.messages import Message, Problem, as_text
from gatescope.base.phrases.authoring import Editing
from gatescope.base.phrases.proposals import Proposing
from gatescope.base.validation import Model
from gatescope.sessions.workspace.model import Id, Severity
from gatescope.tools.authoring.common import InWorkspace, json_line
from gatescope.tools.authoring.compile import DraftedRule
from gatescope.tools.logs.common import store_for
from gatescope.tools.tool import Caller, ToolResult, tool

_MOST_CLAUSES = 200


class Proposals(ToolResult):
    """The rules that wait for the person, each with its preview."""

    rules: list[DraftedRule]
    """All that await approval."""
    notes: list[Message]
    brief: str | None = None
    """What the host is to send to the agent, if clauses are left for it."""

    def lines(self) -> Iterator[Message | str]:
        for rule in self.rules:
            yield from rule.lines()
        yield from self.notes
        if self.rules or not self.brief:
            yield Proposing.AWAITING() if self.rules else Proposing.NONE_PROPOSED()


def _previewed(model: ModelFile, drafts: list[Draft], caller: Caller) -> list[DraftedRule]:
    with store_for(caller) as db:
        found = previews(db, with_rules(model, drafts), [draft.id for draft in drafts])
    propose(model, drafts)
    return [DraftedRule(**dict(draft), preview=found[draft.id]) for draft in drafts]


class BeginArguments(InWorkspace):
    tool_prefix: str = ""


@tool(group="host", read_only=False)
def begin_setup(arguments: BeginArguments, caller: Caller) -> Proposals:
    """Propose the plain rules, and brief the agent on the clauses that are left."""
    model = arguments.model_file(caller)
    instructions = required_instructions(model.repo)
    drafts, notes = Drafts(model, instructions), list(instructions.skipped)
    rules, rest = _previewed(model, drafts.rules[:MOST_PROPOSALS], caller), drafts.rest[:_MOST_CLAUSES]
    if rest:
        notes.append(Proposing.HANDED_OVER(count=len(rest)))
    if len(drafts.rest) > len(rest):
        notes.append(Proposing.CLAUSES_LEFT(count=len(drafts.rest) - len(rest)))
    brief = as_text(_brief(arguments.tool_prefix, rest), caller.language) if rest else None
    return Proposals(rules=rules, notes=notes, brief=brief)


def _brief(prefix: str, clauses: list[Clause]) -> Iterator[Message | str]:
    yield from (Proposing.TASK(tool=prefix + propose_rules.name), "", Proposing.ARCHETYPES())
    yield from (json_line(guide.model_dump(exclude={"package"})) for guide in archetype_guides())
    yield from (json_line(common_params()), "", Proposing.CLAUSES())
    yield from (json_line({"under": clause.heading, "canon": clause.canon}) for clause in clauses)


class ProposedRule(Model):
    id: Id
    archetype: str
    params: dict[str, object] = {}
    severity: Severity = Field("warn", description="Only fail blocks.")
    canon: Note = Field(description="The clause that it checks.")


class ProposeArguments(InWorkspace):
    rules: list[ProposedRule] = Field(max_length=MOST_PROPOSALS)


@tool(group="authoring", read_only=False)
def propose_rules(arguments: ProposeArguments, caller: Caller) -> Proposals:
    """Propose new rules for the user to approve, and preview them on stored sessions. The workspace model is
    not changed. A proposal replaces an earlier one with its id."""
    model, notes = arguments.model_file(caller), []
    drafts = proposed(model)
    for rule in arguments.rules:
        draft = Draft(**dict(rule), title=rule.canon.split(": ", 1)[-1][:200])
        try:
            with_rules(model, [draft])
            drafts[draft.id] = draft
        except Problem as problem:
            notes.append(Proposing.REFUSED(rule=rule.id, why=problem.message))
    return Proposals(rules=_previewed(model, list(drafts.values()), caller), notes=notes)


class ApproveArguments(InWorkspace):
    ids: list[str] = []


class Approved(ToolResult):
    """The rules that were added to the model, or the patch that would add them."""

    ids: list[str]
    path: str
    patch: str | None = None
    """For `git apply`, if the model is committed: Gatescope never writes into a repo."""

    def lines(self) -> Iterator[Message | str]:
        if self.patch:
            yield from (Editing.AS_PATCH(), self.patch)
        else:
            yield Proposing.APPROVED(path=self.path, ids=", ".join(self.ids))


@tool(group="host", read_only=False)
def approve_rules(arguments: ApproveArguments, caller: Caller) -> Approved:
    """Add proposed rules to the model: all of them, or those with these ids."""
    model = arguments.model_file(caller)
    waiting = proposed(model)
    if not waiting:
        raise Problem(Proposing.NONE_PROPOSED())
    if unknown := [each for each in arguments.ids if each not in waiting]:
        raise Problem(Proposing.NOT_PROPOSED(rule=unknown[0], ids=", ".join(waiting)))
    chosen = [waiting.pop(each) for each in dict.fromkeys(arguments.ids or waiting)]
    ids, after = [draft.id for draft in chosen], with_rules(model, chosen, write=not model.is_committed)
    if model.is_committed:
        return Approved(ids=ids, path=after.source.path, patch=model.patch_to(after))
    propose(model, list(waiting.values()))
    return Approved(ids=ids, path=after.source.path)
