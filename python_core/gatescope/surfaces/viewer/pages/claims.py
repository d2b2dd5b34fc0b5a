"""The claims of "done" that the log does not back."""

from gatescope.base.validation import Model
from gatescope.sessions.queries.claims import ClaimCounts, Claims
from gatescope.sessions.store.database import Database
from gatescope.surfaces.viewer.pages.cache import from_store
from gatescope.surfaces.viewer.pages.common import PAGE_SIZE, Choices, Findings, PageRequest, Paging


class ClaimList(Model):
    """A page of claims, with the counts of all."""

    counts: ClaimCounts
    findings: Findings
    """The gravest of each turn."""
    paging: Paging
    choices: Choices


@from_store
def claim_list(db: Database, ask: PageRequest) -> ClaimList:
    query = ask.query
    claims = Claims.of(db, query.scope(db))
    counts = claims.counts
    return ClaimList(
        counts=counts,
        findings=Findings.of(db, claims.findings(query.state, PAGE_SIZE, query.offset)),
        paging=Paging.of(
            query, getattr(counts, query.state) if query.state else counts.failed + counts.unproven
        ),
        choices=Choices.of(db),
    )
