"""Works back from a command's one exit status to the fate of each program in it."""

from enum import IntEnum, auto

from msgspec import Struct

from gatescope.sessions.shell.effects import HARMLESS
from gatescope.sessions.shell.output.evidence import OutputEvidence
from gatescope.sessions.shell.plan import Plan
from gatescope.sessions.shell.tree import Block, Chain, Node, Pipeline, ShellStatement, Simple


class ExitStatus(IntEnum):
    """What can be told of one program's exit status."""

    OK = auto()
    BAD = auto()
    SUSPECT = auto()
    """It, or something beside it, failed."""
    UNKNOWN = auto()


OK, BAD, SUSPECT, UNKNOWN = ExitStatus


class ProgramOutcome(Struct, frozen=True):
    """How one program of a command ended, and whether it is known to have run."""

    status: ExitStatus
    certain: bool
    """It surely ran."""


def fates(plan: Plan, status: ExitStatus, evidence: OutputEvidence) -> dict[Node, ProgramOutcome]:
    """What surely did not run is left out."""
    flow = _Flow(plan, evidence)
    flow.settle(plan.root, UNKNOWN if plan.garbled else status, True)
    return flow.fates


def _flipped(status: ExitStatus) -> ExitStatus:
    return {OK: BAD, BAD: OK}.get(status, UNKNOWN)


def _shared(status: ExitStatus) -> ExitStatus:
    """What a failure says of one of its several possible causes."""
    return SUSPECT if status in (BAD, SUSPECT) else status


class _Flow:
    def __init__(self, plan: Plan, evidence: OutputEvidence) -> None:
        self._plan, self._evidence = plan, evidence
        self._told = {node: OK if passed else BAD for node, passed in evidence.statuses().items()}
        self._expected: dict[Node, ExitStatus] = {}
        self._tested = 0
        """Above zero inside a condition, where `set -e` does nothing."""
        self.fates: dict[Node, ProgramOutcome] = {}

    def settle(self, node: Node, status: ExitStatus, certain: bool) -> None:
        if status not in (OK, BAD) and node in self._told:
            status, certain = self._told[node], True
        self.fates[node] = ProgramOutcome(status, certain)
        for inner in node.substitutions:
            self.settle(inner, UNKNOWN, certain)
        if isinstance(node, Chain):
            self._chain(node, status, certain)
        elif isinstance(node, Pipeline):
            self._pipeline(node, _flipped(status) if node.negated else status, certain)
        elif isinstance(node, Block):
            self._block(node, UNKNOWN if node.optional else status, certain and not node.optional)
        elif isinstance(node, Simple):
            program = self._plan.by_node.get(node)
            status = status if program is None or program.keeps_status else UNKNOWN
            self.fates[node] = ProgramOutcome(status, certain)
            if node.body:
                self.settle(node.body, status, certain)

    def _pipeline(self, pipeline: Pipeline, status: ExitStatus, certain: bool) -> None:
        if not pipeline.pipefail:
            for stage in pipeline.stages:
                self.settle(stage, status if stage is pipeline.stages[-1] else UNKNOWN, certain)
            return
        suspects = [stage for stage in pipeline.stages if self._expect(stage) is not OK]
        for stage in pipeline.stages:
            own = (
                status
                if suspects == [stage]
                else _shared(status)
                if status is OK or stage in suspects
                else UNKNOWN
            )
            self.settle(stage, own, certain)

    def _chain(self, chain: Chain, status: ExitStatus, certain: bool) -> None:
        goes_on = OK if chain.operator == "&&" else BAD
        stops = _flipped(goes_on)
        taken = (status is goes_on and certain) or self._evidence.ran(chain.right)
        left, right = self._expect(chain.left), self._expect(chain.right)
        if status is goes_on or taken:
            left = goes_on
        elif (taken is False and certain) or (status is stops and right is goes_on):
            left = stops if left is not goes_on or taken is False else UNKNOWN
        doubt = _shared(status) if chain.operator == "&&" else UNKNOWN
        self._tested += 1
        self.settle(chain.left, doubt if left is UNKNOWN else left, certain)
        self._tested -= 1
        if left is goes_on:
            self.settle(chain.right, status, certain or bool(taken))
        elif left is not stops:
            self.settle(chain.right, doubt, False)

    def _block(self, block: Block, status: ExitStatus, certain: bool) -> None:
        if not block.statements:
            return
        *earlier, last = block.statements
        handed_on = self._handed_on(last.node)
        if handed_on and status in (OK, BAD):
            self._told[handed_on] = status
        for statement in earlier:
            if not self._ends_on_failure(statement):
                self.settle(statement.node, UNKNOWN, certain)
                if self._may_quit(statement.node):
                    status, certain = UNKNOWN, False
                continue
            expected = OK if status is OK else self._expect(statement.node)
            self.settle(statement.node, _shared(status) if expected is UNKNOWN else expected, certain)
            if expected is BAD:
                return
            if expected is UNKNOWN:
                status, certain = _shared(status), False
        self.settle(last.node, UNKNOWN if last.background else status, certain)

    def _handed_on(self, node: Node) -> Node | None:
        """The statement whose saved status `exit $code` passes on."""
        return self._plan.marked.get(self._exit(node) or "")

    def _ends_on_failure(self, statement: ShellStatement) -> bool:
        node = statement.node
        if statement.background:
            return False
        if isinstance(node, Chain):
            return node.operator == "||" and self._exit(node.right) not in (None, "0")
        return statement.errexit and not self._tested and not (isinstance(node, Pipeline) and node.negated)

    def _exit(self, node: Node) -> str | None:
        """The argument of the `exit` that this ends with."""
        while isinstance(node, Block) and node.statements and not node.subshell:
            node = node.statements[-1].node
        return "".join(node.words[1:]) if isinstance(node, Simple) and node.words[:1] == ["exit"] else None

    def _may_quit(self, node: Node) -> bool:
        if isinstance(node, Chain):
            return self._may_quit(node.left) or self._may_quit(node.right)
        return self._exit(node) is not None

    def _expect(self, node: Node) -> ExitStatus:
        """Its status, had it run, going by the output and by what seldom fails."""
        if node not in self._expected:
            self._expected[node] = self._told.get(node) or self._presume(node)
        return self._expected[node]

    def _presume(self, node: Node) -> ExitStatus:
        if isinstance(node, Chain):
            left, right = self._expect(node.left), self._expect(node.right)
            stops = BAD if node.operator == "&&" else OK
            if left is UNKNOWN:  # `a || true` is OK, which says nothing of `a`
                return stops if right is stops else UNKNOWN
            return stops if left is stops else right
        if isinstance(node, Pipeline):
            each = {self._expect(stage) for stage in node.stages[0 if node.pipefail else -1 :]}
            status = BAD if BAD in each else OK if each == {OK} else UNKNOWN
            return _flipped(status) if node.negated else status
        if isinstance(node, Block):
            if node.optional or any(self._ends_on_failure(statement) for statement in node.statements[:-1]):
                return UNKNOWN
            return self._expect(node.statements[-1].node) if node.statements else OK
        assert isinstance(node, Simple)
        program = self._plan.by_node.get(node)
        if node.body:
            return self._expect(node.body)
        if program and (program.checks or program.git_verb):
            return {True: OK, False: BAD, None: UNKNOWN}[self._evidence.succeeded(program)]
        if node.words == ["false"] or self._exit(node) not in (None, "0"):
            return BAD
        return OK if not node.words or (program and program.name in HARMLESS) else UNKNOWN
