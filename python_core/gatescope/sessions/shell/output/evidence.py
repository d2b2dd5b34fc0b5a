"""What a command's output says of each of its programs, before the exit status is looked at."""

from functools import cached_property

from gatescope.sessions.events.excerpts import how_cut
from gatescope.sessions.events.types import Command, Outcome
from gatescope.sessions.shell.output.accounts import Account, git_said, runner_account
from gatescope.sessions.shell.output.sections import Sections
from gatescope.sessions.shell.output.task_accounts import task_account
from gatescope.sessions.shell.output.view import ProgramOutput, views_of
from gatescope.sessions.shell.plan import Plan
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.tree import Node, Pipeline


class OutputEvidence:
    """Reads the output only when asked, since most commands hold no check."""

    def __init__(self, plan: Plan, command: Command) -> None:
        self._plan, self._command = plan, command
        self._accounts: dict[Program, Account] = {}
        self._seen: dict[Program, list[ProgramOutput]] = {}
        self._ended = command.outcome in (Outcome.PASSED, Outcome.FAILED) and command.size is not None

    def statuses(self) -> dict[Node, bool]:
        """Whether each statement succeeded whose `$?` was echoed."""
        return self._sections.statuses() if self._plan.marked else {}

    def ran(self, node: Node) -> bool | None:
        """Whether a branch was taken, if it begins with an echo or with a check that prints a summary."""
        first = node.stages[0] if isinstance(node, Pipeline) else node
        program = self._plan.by_node.get(first)
        if program and program.checks:
            return self.account(program).spoke or None
        return self._sections.ran(node) if self._plan.echoes else None

    def succeeded(self, program: Program) -> bool | None:
        """What the output says of the status of a check, a commit or a push."""
        if program.checks:
            return self.account(program).succeeded
        return git_said(self.view(program)) if program.git_verb else None

    def shows_it_ran(self, program: Program) -> bool:
        return self.account(program).spoke if program.checks else bool(self.succeeded(program))

    def output_of(self, program: Program) -> str:
        """What it may have printed. The output is divided only for a check, a commit or a push."""
        if program.checks or program.git_verb:
            return "\n".join(line.shown for line in self.view(program).lines)
        return "" if program.hidden else self._command.output

    def account(self, program: Program) -> Account:
        """Of a program with checks. Where its output shows twice, the more telling part counts."""
        if program not in self._accounts:
            read = runner_account if program.checks[-1].runner.summary else task_account
            self._accounts[program] = min(map(read, self._views(program)), key=Account.rank)
        return self._accounts[program]

    def view(self, program: Program) -> ProgramOutput:
        return self._views(program)[0]

    def _views(self, program: Program) -> list[ProgramOutput]:
        if program not in self._seen:
            blind = self._cut == "blind"
            self._seen[program] = views_of(
                program, self._plan, self._sections, ended=self._ended, blind=blind
            )
        return self._seen[program]

    @cached_property
    def _cut(self) -> str:
        return how_cut(self._command.output)

    @cached_property
    def _sections(self) -> Sections:
        return Sections(self._plan, self._command.output, whole=self._ended and not self._cut)
