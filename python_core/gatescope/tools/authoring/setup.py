"""`setup`: from a fresh install to a workspace model."""

from collections.abc import Iterator

from pydantic import Field

from gatescope.authoring.agent_page import write_page
from gatescope.authoring.coverage import CoveredClause
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.setup import Setup, seeded, setup_of
from gatescope.base.messages import Message
from gatescope.base.phrases.authoring import Column, InstructionFiles, Steps
from gatescope.base.phrases.system import Doctor
from gatescope.base.validation import Model
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.authoring.common import repo_for, require_writes
from gatescope.tools.logs.common import store_for
from gatescope.tools.tables import table
from gatescope.tools.tool import Caller, PathText, ToolResult, tool

_ORDER = {"checked": 0, "uncovered": 1, "unmeasurable": 2}


class SetupArguments(Model):
    root: PathText | None = None
    id: str | None = Field(None, description="The id of the model, if one is seeded.")
    check: bool = Field(False, description="Write nothing, and fail unless every step is done.")
    limit: int = Field(20, ge=0, description="How many clauses the text shows. 0 is all.")


class SetupResult(Setup, ToolResult):
    """Where the setup stands, and what this call wrote."""

    seeded: bool
    page: str | None
    """Null if it was only checked."""
    limit: int = Field(exclude=True)

    @property
    def exit_code(self) -> int:
        return 0 if self.page or self.readiness.ready else 1

    def lines(self) -> Iterator[Message | str]:
        if self.seeded:
            yield InstructionFiles.SEEDED(path=self.model.path)
        for section in (self._clauses(), self._inventory()):
            if lines := list(section):
                yield from lines
                yield ""
        for step in self.readiness.steps:
            yield Doctor.CHECK(state=step.state.ljust(7), name=step.name, detail=step.detail)
            if step.fix:
                yield Doctor.FIX(fix=step.fix)
        for say, rules in (
            (Steps.IDLE, self.readiness.idle_rules),
            (Steps.DISABLED, self.readiness.disabled_rules),
        ):
            if rules:
                yield say(rules=", ".join(rules))
        if self.page:
            yield from ("", InstructionFiles.PAGE_WRITTEN(path=self.page))

    def _clauses(self) -> Iterator[Message]:
        covered = self.coverage
        yield (
            InstructionFiles.FILES(files=", ".join(self.files))
            if self.files
            else InstructionFiles.NO_INSTRUCTIONS(path=self.root)
        )
        yield from self.skipped
        if clauses := sorted(covered.clauses, key=lambda c: (_ORDER[c.state], not c.directive)):
            shown = clauses[: self.limit or None]
            rows = [(f"{c.file}:{c.line}", c.text, _state(c)) for c in shown]
            yield from table([Column.WHERE(), Column.CLAUSE(), Column.STATE()], rows, text=(0, 1, 2))
            if len(shown) < len(clauses):
                yield InstructionFiles.MORE_CLAUSES(count=len(clauses) - len(shown))
            yield InstructionFiles.COVERAGE(
                checked=covered.checked, unmeasurable=covered.unmeasurable, uncovered=covered.uncovered
            )
        if self.plain:
            yield InstructionFiles.PLAIN(count=self.plain)
        if covered.orphans:
            yield InstructionFiles.ORPHANS(rules=", ".join(covered.orphans))

    def _inventory(self) -> Iterator[Message]:
        headings = [Column[name]() for name in ("KIND", "NAME", "STATE", "CALLS", "ERRORS", "SOURCE")]
        rows = [
            (p.kind, f"{p.name} ({p.trigger})" if p.trigger else p.name, p.state, p.calls, p.errors, p.source)
            for p in self.inventory.parts
        ]
        yield from table(headings, rows, text=(0, 1, 2, 5)) if rows else ()
        yield from self.inventory.skipped


def _state(clause: CoveredClause) -> Message:
    if clause.rules:
        return (InstructionFiles.SECTION_CITED if clause.by_section else InstructionFiles.CHECKED)(
            rules=", ".join(clause.rules)
        )
    return InstructionFiles.UNMEASURABLE() if clause.state == "unmeasurable" else InstructionFiles.UNCOVERED()


@tool(group="authoring", read_only=False)
def setup(arguments: SetupArguments, caller: Caller) -> SetupResult:
    """Seed a model for the repo if it has none, write the hand-over page, and say where the setup stands."""
    model = before = ModelFile.of(repo_for(arguments.root, caller), named_model(caller.model), arguments.id)
    if not arguments.check:
        require_writes(caller)
        model = seeded(model)
    with store_for(caller) as db:
        found = setup_of(db, model)
    page = None if arguments.check else str(write_page(model, found, caller.language))
    return SetupResult(**dict(found), seeded=model is not before, page=page, limit=arguments.limit)
