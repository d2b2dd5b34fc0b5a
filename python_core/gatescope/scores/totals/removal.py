"""Takes the totals out of a table."""

from collections.abc import Callable, Collection, Sequence

from gatescope.base.messages import Message
from gatescope.base.phrases.scores import Sheets
from gatescope.scores.table import Ambiguity, ScoreTable
from gatescope.scores.totals.guess import Totals
from gatescope.scores.totals.names import RowNames, Texts
from gatescope.scores.totals.search import find_totals


def totals_in(table: ScoreTable, names: Sequence[Texts] = ()) -> Totals:
    """Find a table's totals, going by its scores and by any text that names its rows."""
    texts = [*names, *map(table.text, table.labels)]
    scores = [table.column(name) for name in table.metrics if name not in table.systems]
    return find_totals(scores, RowNames(texts or [[None] * len(table)]))


def without_totals(
    table: ScoreTable, names: Sequence[Texts] = (), line_of: Callable[[int], object] | None = None
) -> ScoreTable:
    """The table less the rows that sum up others, with a note. Rows that may be cases leave an ambiguity.

    `names` are columns of text that name the rows, the ids first. `line_of` finds a row in the file.
    """

    def place(rows: Collection[int]) -> Message:
        phrase, where = (Sheets.AT_LINE, line_of) if line_of else (Sheets.AT_ROW, lambda row: row + 1)
        return phrase(numbers=", ".join(str(where(row)) for row in sorted(rows)))

    totals = totals_in(table, names)
    if totals.certain:
        table.notes.append(Sheets.TOTALS_LEFT_OUT(place=place(totals.certain)))
    cases = table.without(totals.certain | totals.doubtful)
    if totals.doubtful:
        why = Sheets.TOTAL_UNCLEAR(place=place(totals.doubtful))
        cases.ambiguities = [*cases.ambiguities, Ambiguity(why, table.without(totals.certain))]
        cases.notes = [*cases.notes, Sheets.TOTALS_GUESSED(place=place(totals.doubtful))]
    return cases
