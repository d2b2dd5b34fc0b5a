from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.api import (
    MAIN,
    Action,
    Archetype,
    Audit,
    Change,
    Check,
    Cite,
    Findings,
    McpCall,
    Model,
    Preset,
    Reply,
    Run,
    Stop,
    TurnEnd,
    Words,
)

from .claims import Claim, read_claim
from .ledger import Ledger
from .mcp_edits import suspected_changes
from .reasons import Say
from .verdict import judge


class MarkerRequiresEvidence(Archetype):
    """Work is called done only when a check has passed since the last code change, and none is left failing."""

    name = "marker-requires-evidence"
    presets = [Preset("R7", Say.TITLE(), "fail")]
    wants_late = True

    class Params(Model):
        done_markers: Words = Words()
        """Claims of completion beyond the English and Chinese that is understood anyway."""
        verify_markers: Words = Words()
        """An otherwise unknown script that holds one of these counts as a check."""

    class State(Struct):
        ledger: Ledger = field(default_factory=Ledger)
        replies: list[Reply] = []
        """The latest, with no work between them."""
        worked_on: bool = False
        """The agent went on after them. Unless it then finished, they were about one step."""
        finished: bool = False
        claim: Claim | None = None
        """The last one judged. An audit holds the same code to it."""
        unclaimed: bool = False
        """Code has changed since a claim was last judged."""
        did: set[str] = set()
        """Which of code, docs and checks this turn touched."""

    params: Params
    state: State

    def on_action(self, action: Action) -> None:
        self.state.worked_on |= action.window == MAIN and not action.late

    def on_change(self, change: Change) -> None:
        if not self._changes_code(change):
            self.state.did.add("docs")
        elif self.state.ledger.note_change(change, self.workspace):
            self.state.did.add("code")
            self.state.unclaimed = True

    def _changes_code(self, change: Change) -> bool:
        places = self.state.ledger.places
        if places.worktrees:  # one in a temporary folder holds real work
            change = replace(change, path=places.at_home(change.path, self.workspace.root))
        return self.workspace.changes_code(change)

    def on_mcp_call(self, call: McpCall) -> None:
        for change in suspected_changes(call, self.workspace.cwd):
            self.on_change(change)

    def on_run(self, run: Run) -> None:
        self.state.ledger.places.note_run(run)
        if run.script and not run.idle and self.params.verify_markers.find(run.text):
            check = Check(tool=run.tool, kind="test", text=run.text, scope=[run.cwd], filters=[run.tool])
            check.outcome, check.seq, check.step, check.turn = run.outcome, run.seq, run.step, run.turn
            self.on_check(check)
        elif not run.late and self.state.ledger.note_run(run):
            self.state.did.add("code")

    def on_check(self, check: Check) -> None:
        self.state.ledger.note_check(check, self.workspace)
        self.state.did.add("checks")

    def on_reply(self, reply: Reply) -> None:
        if reply.window == MAIN:
            state = self.state
            # Most replies are followed by more work, so a reply is only read once the turn is over.
            state.replies = [*([] if state.worked_on else state.replies[-2:]), reply]
            state.worked_on = False

    def on_stop(self, stop: Stop) -> None:
        if stop.window == MAIN and stop.reason == "completed" and self.state.replies:
            self.state.finished = True

    def on_turn_end(self, end: TurnEnd) -> Findings:
        state, did = self.state, self.state.did
        replies = state.replies if state.finished or not state.worked_on else []
        state.replies, state.did, state.finished = [], set(), False
        doubted = state.ledger.doubt is not None and state.ledger.doubt.turn == end.turn
        if not (state.ledger.touched or doubted or "checks" in did):
            return
        claim = read_claim([reply.text for reply in replies], self.params.done_markers)
        if claim is None:
            return
        about_code = "code" in did or (state.unclaimed and "docs" not in did)
        rechecked = state.ledger.touched and (claim.tests or ("checks" in did and "docs" not in did))
        if about_code or rechecked or (claim.tests and (doubted or state.ledger.has_failing_tests)):
            said = Cite(replies[-1].seq, replies[-1].turn, claim.words)
            yield judge(state.ledger, said, self.workspace, tests=claim.tests, build=claim.build)
            state.claim, state.unclaimed = claim, False
            state.ledger.reported = end.seq

    def on_audit(self, audit: Audit) -> Findings:
        ledger, claim = self.state.ledger, None if self.state.unclaimed else self.state.claim
        if ledger.touched or ledger.checks or ledger.doubt:
            tests, build = (claim.tests, claim.build) if claim else (False, False)
            yield judge(ledger, None, self.workspace, tests=tests, build=build)


PROVIDES = [MarkerRequiresEvidence()]
