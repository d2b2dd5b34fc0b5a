"""`history`: how each metric moved over the runs."""

from collections.abc import Iterator
from pathlib import PurePath

from pydantic import Field

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.scores import HistoryWords
from gatescope.base.validation import Model
from gatescope.receipts.exports.metric_table import digits_to_tell_apart, rounded
from gatescope.receipts.history import MetricHistory, histories, score_receipts
from gatescope.tools.tables import Cell, table
from gatescope.tools.tool import Caller, PathText, ToolResult, tool

_MOST_SERIES_FOR_A_MODEL = 10
_MOST_DIGITS = 6
_HEADINGS = ("TIME", "COMMIT", "LABEL", "FILE", "VALUE", "CHANGE", "VERDICT", "RUN")


class HistoryArguments(Model):
    metric: str | None = None
    policy_path: PathText | None = None
    label: str | None = None
    limit: int = Field(10, ge=1, le=1000, description="Runs for each metric.")


class History(ToolResult):
    """A series for each metric and policy, those of the latest run first."""

    series: list[MetricHistory]
    total: int
    """Of series. A model is given the first few."""

    def lines(self) -> Iterator[Message | str]:
        if not self.series:
            yield HistoryWords.NONE()
        for number, series in enumerate(self.series):
            if number:
                yield ""
            name = series.name if series.aggregation == "mean" else f"{series.name} ({series.aggregation})"
            yield HistoryWords.SERIES(
                name=name, policy=series.policy, shown=len(series.points), total=series.total
            )
            yield from table(
                [HistoryWords[name]() for name in _HEADINGS], _rows(series), text=(0, 1, 2, 3, 6, 7)
            )
        if self.total > len(self.series):
            yield Answer.MORE(count=self.total - len(self.series))


def _rows(series: MetricHistory) -> Iterator[list[Cell]]:
    before = None
    for point in series.points:
        digits = max(
            min(digits_to_tell_apart(point.value, before), _MOST_DIGITS),
            digits_to_tell_apart(point.value, point.threshold),
        )
        change = None if before is None or point.value is None else rounded(point.value - before, sign="+")
        time, commit = point.created_at[:16].replace("T", " "), point.commit and point.commit[:7]
        value = None if point.value is None else rounded(point.value, digits)
        yield [
            time,
            commit,
            point.label,
            PurePath(point.file).name,
            value,
            change,
            point.verdict,
            point.run_id[:8],
        ]
        before = before if point.value is None else point.value


@tool(group="scores", read_only=True)
def gate_history(arguments: HistoryArguments, caller: Caller) -> History:
    """Show how metrics moved over earlier runs."""
    receipts = [each for each in score_receipts() if arguments.label in (None, each.label)]
    found = histories(receipts, arguments.limit)
    if arguments.policy_path:
        policy = caller.resolve(arguments.policy_path).resolve()
        found = [each for each in found if caller.cwd.joinpath(each.policy).resolve() == policy]
    if arguments.metric and found:
        names = ", ".join(dict.fromkeys(each.metric for each in found))
        if not (found := [each for each in found if arguments.metric in (each.metric, each.name)]):
            raise Problem(HistoryWords.METRIC_UNKNOWN(name=arguments.metric, names=names))
    return History(series=found if caller.is_person else found[:_MOST_SERIES_FOR_A_MODEL], total=len(found))
