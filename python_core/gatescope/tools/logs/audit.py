"""`audit`: whether a session's work may be called done."""

from collections.abc import Iterator

from pydantic import Field

from gatescope.base.messages import Message
from gatescope.base.phrases.rules import Audits, Models
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.audit.gate import judge_session, model_of
from gatescope.sessions.ingest.current import Need, current_store
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.queries.verdicts import AppliedModel
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.pins import pin
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.gate_result import GateResult, conclude
from gatescope.tools.logs.common import session_meant
from gatescope.tools.tool import Caller, tool


class AuditArguments(Model):
    session_id: str | None = Field(None, description="Default: this session.")


class Audited(GateResult):
    """An audit's verdict, with the session and the workspace model that it is about."""

    session_id: str | None = None
    model: AppliedModel | None = None

    def lines(self) -> Iterator[Message | str]:
        yield from super().lines()
        if self.model:
            yield Models.APPLIED(model=self.model.path or Models.PRESETS())


@tool(group="sessions", read_only=False)
def session_audit(arguments: AuditArguments, caller: Caller) -> Audited:
    """Check from the session's log whether its work may be called done, and write a receipt. Call it after
    the last change has been tested. Answers PASS, FAIL or REVIEW."""
    named = named_model(caller.model)
    wanted = session_meant(arguments.session_id, caller)
    with current_store(None, caller.progress, Need(wanted)) as db:
        session = find_session(db, wanted)
        if session["id"] == caller.session_id:
            pin(session["id"], session["cwd"])
        model = named or model_of(db, session)
        result = conclude(judge_session(db, session, model, caller.session_engine), caller)
    step = Audits.MEND() if result.verdict is Verdict.FAIL else result.next_step
    return Audited(
        **dict(result) | {"next_step": step}, session_id=session["id"], model=AppliedModel.of(rulebook(model))
    )
