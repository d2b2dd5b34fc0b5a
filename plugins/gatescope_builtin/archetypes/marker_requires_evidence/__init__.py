"""Verify before done. It asks three questions of the ledger, each in a file of its own:

was the work checked (work.py), is each statement true (statements.py), and does a failure stand (failures.py)?
"""

from collections.abc import Sequence

from msgspec import Struct, field
from pydantic import Field

from gatescope.api import (
    MAIN,
    Action,
    Archetype,
    Audit,
    Change,
    Check,
    Cite,
    Command,
    FinalReply,
    Finding,
    Findings,
    McpCall,
    Model,
    Opened,
    Preset,
    Prompt,
    Read,
    Run,
    Spawn,
    Statement,
    ToolCall,
    Verdict,
    Words,
    printable,
)

from .claim import Claim
from .ledger import Ledger
from .phrases import Say
from .statements import judge_statements
from .work import judge_work


class MarkerRequiresEvidence(Archetype):
    """Changed code is checked before the turn ends, and what the reply says of checks is true."""

    name = "marker-requires-evidence"
    presets = [Preset("R7", Say.TITLE(), "fail")]
    topic = "claims"
    wants_late = True

    class Params(Model):
        done_markers: Words = Field(
            Words(), description="More words that call an earlier turn's open work done."
        )
        verify_markers: Words = Field(
            Words(), description="A script whose command holds one of these is a check."
        )

    class State(Struct):
        ledger: Ledger = field(default_factory=Ledger)
        judged: int = 0
        proven: int = 0
        """Up to where the work has had its verdict, and up to where that was a PASS."""
        said: list[Statement] = []
        """What was last said of the code. An audit holds the same code to it."""

    params: Params
    state: State

    def before(self, call: Sequence[Action]) -> Findings:
        return ()

    def on_prompt(self, prompt: Prompt) -> None:
        if prompt.window == MAIN and not prompt.midturn:
            self.state.ledger.note_prompt(prompt)

    def on_change(self, change: Change) -> None:
        self.state.ledger.note_change(change, self.workspace)

    def on_read(self, read: Read) -> None:
        self.state.ledger.note_read(read)

    def on_command(self, command: Command) -> None:
        self.state.ledger.note_command(command)

    def on_run(self, run: Run) -> None:
        self.state.ledger.note_run(run, self.workspace)
        if run.script and not run.idle and self.params.verify_markers.find(run.text):
            check = Check(tool=run.tool, kind="test", text=run.text, scope=[run.cwd], filters=[run.tool])
            check.outcome, check.seq, check.step, check.turn = run.outcome, run.seq, run.step + 1, run.turn
            self.on_check(check)

    def on_check(self, check: Check) -> None:
        self.state.ledger.note_check(check)

    def on_spawn(self, spawn: Spawn) -> None:
        self.state.ledger.note_spawn(spawn)

    def on_opened(self, opened: Opened) -> None:
        self.state.ledger.note_opened(opened)

    def on_mcp_call(self, call: McpCall) -> None:
        self.state.ledger.note_call(call)

    def on_tool_call(self, call: ToolCall) -> None:
        self.state.ledger.note_call(call)

    def on_final_reply(self, reply: FinalReply) -> Findings:
        state = self.state
        done = reply.says("work", "holds") or reply.says("change", "holds")
        words = Cite(done.seq, reply.turn, done.text) if done else _opening(reply)
        is_called_done = bool(done or self.params.done_markers.find(reply.text))
        claim = Claim(state.ledger, self.workspace, reply.statements, self._since(is_called_done), words)
        work = None if reply.says("work", "fails") else judge_work(claim)
        if work and claim.since < state.judged and not _is_news(work, state.ledger.turn_began):
            work = None
        if work:
            state.judged = reply.seq
            state.proven = reply.seq if work.verdict is Verdict.PASS else state.proven
        if any(each.subject != "work" or each.stance != "holds" for each in reply.statements):
            state.said = reply.statements
        return _in_order(work, judge_statements(claim, beside_work=work is not None))

    def _since(self, is_called_done: bool) -> int:
        """Where the work in question began. A turn takes up earlier work by checking it, or by only calling it done."""
        state, ledger = self.state, self.state.ledger
        began = ledger.turn_began
        if ledger.attempts.since(began):
            return min(state.judged if ledger.edits.since(began) else state.proven, began)
        return min(state.judged, began) if is_called_done and ledger.acted < began else began

    def on_audit(self, audit: Audit) -> Findings:
        ledger, said = self.state.ledger, self.state.said
        last_edit = max((edit.cite.seq for edit in ledger.edits.since(0)), default=0)
        claim = Claim(ledger, self.workspace, [each for each in said if each.seq > last_edit], 0, None)
        work = judge_work(claim)
        return _in_order(work, judge_statements(claim, beside_work=work is not None))


def _opening(reply: FinalReply) -> Cite:
    return Cite(
        reply.seq, reply.turn, printable(reply.text.strip().partition("\n")[0].replace("**", ""), 200)
    )


def _is_news(finding: Finding, turn_began: int) -> bool:
    """Work that had its verdict gets another only for a check of this turn. The last evidence is the reply."""
    return any(step.seq > turn_began for step in finding.evidence[:-1])


def _in_order(work: Finding | None, statements: list[Finding]) -> list[Finding]:
    """Among equally grave findings the first is the headline, and a false statement makes the best one."""
    false = [each for each in statements if each.verdict is Verdict.FAIL]
    return [*false, *filter(None, [work]), *(each for each in statements if each.verdict is not Verdict.FAIL)]


PROVIDES = [MarkerRequiresEvidence()]
