"""Receipts, each with the verdict that it had and the one that it has now."""

from gatescope.base.messages import Message, Problem
from gatescope.base.validation import Model
from gatescope.receipts import store
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import titles
from gatescope.sessions.queries.verdicts import rulebooks
from gatescope.surfaces.viewer.pages import receipt_cache
from gatescope.surfaces.viewer.pages.common import PAGE_SIZE, PageRequest, Paging, rule_titles, snapshot
from gatescope.surfaces.viewer.pages.score_distribution import MOST_METRICS, Distribution, distributions
from gatescope.tools.status import Status, StatusArguments, gate_status, status_of
from gatescope.tools.tool import Caller


class ReceiptList(Model):
    """A page of runs, with the titles of the sessions that they audited."""

    items: list[Status]
    """A damaged receipt has no `kind`."""
    sessions: dict[str, str]
    paging: Paging


def receipt_list(ask: PageRequest) -> ReceiptList:
    runs, checker, items = receipt_cache.newest_first(), FreshnessChecker(), []
    for run in runs[ask.query.offset :][:PAGE_SIZE]:
        receipt_cache.entry(run)  # so that its files are followed
        try:
            items.append(status_of(store.load(run), checker))
        except Problem:
            items.append(_status(run))
    with snapshot() as db:
        named = titles(db, (item.session.id for item in items if item.session))
    return ReceiptList(items=items, sessions=named, paging=Paging.of(ask.query, len(runs)))


def _status(run: str) -> Status:
    return gate_status.run(StatusArguments(run_id=run), Caller())


class ReceiptPage(Model):
    """One run: its verdict then and now, and how its scores were distributed."""

    status: Status
    historical_reasons: list[Message]
    distributions: list[Distribution | None]
    """One for each of the status's first metrics. Null where its rows cannot be told from what was kept."""
    sessions: dict[str, str]
    rules: dict[str, Message]


def receipt_page(ask: PageRequest) -> ReceiptPage:
    status = _status(run := store.find(ask.subject))
    receipt_cache.entry(run)  # so that its files are followed
    receipt = store.load(run) if status.kind else None
    with snapshot() as db:
        named = titles(db, receipt.audited_sessions if receipt else ())
        rules = rule_titles(rulebooks(db, Selection()).values()) if status.session else {}
    return ReceiptPage(
        status=status,
        historical_reasons=receipt.judgement.reasons if receipt else [],
        distributions=distributions(receipt)
        if receipt and status.integrity == "VALID"
        else [None] * len(status.metrics[:MOST_METRICS]),
        sessions=named,
        rules=rules,
    )
