"""`audit --commits`: each commit of a range, by the sessions that made it."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from gatescope.base.messages import Message
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.commits import CommitColumns, Commits
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.sessions.audit.commits.gate import RangeAudit, judge_commits
from gatescope.sessions.ingest.current import current_store
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.gate_result import GateResult, conclude
from gatescope.tools.tables import table
from gatescope.tools.tool import Caller, tool

_MOST_ROWS = 40


class CommitAuditArguments(Model):
    range: str = Field(min_length=1, max_length=1000, description="Such as main..HEAD.")
    allow_unrecorded: bool = Field(False, description="List code that no session wrote, and let it pass.")


class CommitsAudited(GateResult):
    """A range's verdict. Its text has a table of the commits."""

    def lines(self) -> Iterator[Message | str]:
        headline, *rest = super().lines()
        yield from (headline, *self._table(), *rest)

    def _table(self) -> Iterable[Message]:
        newest = self.commits[::-1]
        if len(newest) > _MOST_ROWS:
            newest.sort(
                key=lambda each: (each.verdict is not Verdict.FAIL, each.verdict is not Verdict.REVIEW)
            )
        rows = [
            (
                each.verdict,
                each.sha[:7],
                " ".join(session[:8] for session in each.sessions) or None,
                each.subject,
            )
            for each in newest[:_MOST_ROWS]
        ]
        if rows:
            headings = (
                CommitColumns.VERDICT,
                CommitColumns.COMMIT,
                CommitColumns.SESSIONS,
                CommitColumns.SUBJECT,
            )
            yield from table([heading() for heading in headings], rows, text=range(len(headings)))
        if len(newest) > _MOST_ROWS:
            yield Answer.MORE_LINES(count=len(newest) - _MOST_ROWS)


@tool(group="sessions", read_only=False)
def commit_audit(arguments: CommitAuditArguments, caller: Caller) -> CommitsAudited:
    """Judge each commit of a git range by the sessions that made it, and write a receipt."""
    named = named_model(caller.model)
    with current_store(None, caller.progress) as db:
        request = RangeAudit(
            caller.resolve(".").resolve(),
            arguments.range,
            arguments.allow_unrecorded,
            named,
            caller.session_engine,
        )
        decision = judge_commits(db, request, caller.progress)
    result = conclude(decision, caller)
    steps = {Verdict.FAIL: Commits.MEND(), Verdict.REVIEW: Commits.SUPPLY()} if result.run_id else {}
    return CommitsAudited(**dict(result) | {"next_step": steps.get(result.verdict, result.next_step)})
