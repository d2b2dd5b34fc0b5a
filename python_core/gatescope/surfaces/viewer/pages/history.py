"""Each metric over its runs."""

from gatescope.base.validation import Model
from gatescope.receipts.history import MetricHistory, histories, score_receipts
from gatescope.surfaces.viewer.pages.common import PAGE_SIZE, PageRequest, Paging

MOST_POINTS = 60


class HistoryPage(Model):
    """A page of metrics, each with its latest runs."""

    series: list[MetricHistory]
    paging: Paging


def history(ask: PageRequest) -> HistoryPage:
    found = histories(score_receipts(), MOST_POINTS)
    return HistoryPage(series=found[ask.query.offset :][:PAGE_SIZE], paging=Paging.of(ask.query, len(found)))
