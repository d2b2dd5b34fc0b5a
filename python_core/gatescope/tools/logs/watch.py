"""Follows the logs, and tells what is new in the verdicts."""

from collections.abc import Iterator
from pathlib import Path

from gatescope.base.messages import Message
from gatescope.base.phrases.reports import Reports
from gatescope.sessions.ingest.update import update
from gatescope.sessions.ingest.watching import changes
from gatescope.sessions.logs.discovery import default_folders
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.verdicts import RuleVerdict, lapses
from gatescope.sessions.store.database import opened
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.tool import ToolResult


class NewFindings(ToolResult):
    """The findings that one change of the logs brought."""

    findings: list[RuleVerdict]

    def lines(self) -> Iterator[Message | str]:
        for each in self.findings:
            yield Reports.FINDING(
                verdict=each.verdict, rule=f"{each.rule} {each.session}", turn=each.turn, reason=each.reason
            )


def news(paths: list[Path], model: Path | None) -> Iterator[NewFindings]:
    """The findings that are no PASS: first all that are stored, and then each time those not yet told."""
    told: set[tuple[object, ...]] = set()
    for count, _ in enumerate(changes(paths or default_folders())):
        with opened() as db:
            present = [path for path in paths if not count or path.exists()]
            judged = update(db, present, named_model(model), keep_models=True).judged
            found = lapses(db, Selection(), -1) if judged or not count else []
        marked = {
            (f.session, f.rule, f.turn, f.reason_code, *(cited.seq for cited in f.evidence)): f for f in found
        }
        yield NewFindings(findings=[finding for mark, finding in marked.items() if mark not in told])
        told.update(marked)
