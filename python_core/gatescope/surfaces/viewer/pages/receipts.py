"""Receipts, each with the verdict that it had and the one that it has now."""

from contextlib import suppress

from gatescope.messages import Message, Problem
from gatescope.models import Model
from gatescope.receipts import store
from gatescope.receipts.freshness import Inspector
from gatescope.receipts.receipt import Receipt
from gatescope.reports.selection import Selection
from gatescope.reports.sessions import titles
from gatescope.reports.verdicts import rulebooks
from gatescope.surfaces.viewer.pages.common import PAGE_SIZE, Ask, Paging, rule_titles, snapshot
from gatescope.surfaces.viewer.pages.spread import MOST_METRICS, Spread, spreads
from gatescope.tools.status import Status, StatusArguments, gate_status, status_of
from gatescope.tools.tool import Caller
from gatescope.verdict import Verdict

_MOST_FILES_WATCHED = 5


class ReceiptList(Model):
    items: list[Status]
    """A damaged receipt has no `kind`."""
    sessions: dict[str, str]
    paging: Paging


def receipt_list(ask: Ask) -> ReceiptList:
    runs, inspector, items = _newest_first(), Inspector(), []
    for run in runs[ask.query.offset :][:PAGE_SIZE]:
        try:
            items.append(status_of(store.load(run), inspector))
        except Problem:
            items.append(_status(run))
    with snapshot() as db:
        named = titles(db, (item.session.id for item in items if item.session))
    return ReceiptList(items=items, sessions=named, paging=Paging.of(ask.query, len(runs)))


def unsettled() -> list[Status]:
    """Of the score files that were checked last, those whose latest check is no PASS now."""
    latest: dict[str, Receipt] = {}
    for run in _newest_first()[:PAGE_SIZE]:
        with suppress(Problem):
            if "input" in (receipt := store.load(run)).files and len(latest) < _MOST_FILES_WATCHED:
                latest.setdefault(receipt.files["input"].path, receipt)
    inspector = Inspector()
    found = (status_of(receipt, inspector) for receipt in latest.values())
    return [status for status in found if status.verdict is not Verdict.PASS]


def _newest_first() -> list[str]:
    """A run's folder is written once, so its time orders the runs without opening any."""
    return sorted(store.run_ids(), key=lambda run: -store.receipt_path(run).parent.stat().st_mtime_ns)


def _status(run: str) -> Status:
    return gate_status.run(StatusArguments(run_id=run), Caller())


class ReceiptPage(Model):
    status: Status
    historical_reasons: list[Message]
    spreads: list[Spread | None]
    """One for each of the status's first metrics. Null where its rows cannot be told from what was kept."""
    sessions: dict[str, str]
    rules: dict[str, Message]


def receipt_page(ask: Ask) -> ReceiptPage:
    status = _status(run := store.find(ask.subject))
    receipt = store.load(run) if status.kind else None
    with snapshot() as db:
        named = titles(db, [status.session.id] if status.session else [])
        rules = rule_titles(rulebooks(db, Selection()).values()) if status.session else {}
    return ReceiptPage(
        status=status,
        historical_reasons=receipt.judgement.reasons if receipt else [],
        spreads=spreads(receipt)
        if receipt and status.integrity == "VALID"
        else [None] * len(status.metrics[:MOST_METRICS]),
        sessions=named,
        rules=rules,
    )
