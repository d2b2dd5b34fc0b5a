"""promptfoo's CSV: the test's variables, then a block of columns for each "[provider] prompt"."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal

from gatescope.api import INVALID, Evidence, Problem, Score, ScoreTable, Sheet, parse_flag

from .phrases import Say
from .results import PromptfooResult, tabulate

_BLOCK = re.compile(r"\[(.+?)\]\s+(.*)", re.S)


def blocks(sheet: Sheet) -> dict[int, re.Match[str]]:
    """The position of each "[provider] prompt" heading, with its parts."""
    return {at: found for at, name in enumerate(sheet.header) if (found := _BLOCK.match(name))}


def read_sheet(file: Evidence) -> ScoreTable:
    """Read the CSV, whose scores are rounded. One whose columns were rearranged is refused."""
    sheet = Sheet(file)
    if not blocks(sheet):
        raise Problem(Say.NOT_PROMPTFOO(path=file.path))
    statuses = [at for at, name in enumerate(sheet.header) if name.lower() == "status"]
    if not statuses:
        raise Problem(Say.CSV_PACKED(path=file.path))
    if any(start + 1 not in statuses for start in blocks(sheet)):  # only its place ties a score to a system
        raise Problem(Say.CSV_REARRANGED(path=file.path))
    table = tabulate(list(_results(sheet)))
    above_one = {name for name in table.columns if any(map(_is_above_one, table.column(name)))}
    if "score" not in above_one:
        table.refused |= dict.fromkeys(above_one, Say.NAMED_SUMS())
    table.rounding = Decimal("0.005")
    table.notes.append(Say.CSV_ROUNDED())
    return table


def _is_above_one(score: Score) -> bool:
    return isinstance(score, Decimal) and score > 1


def _results(sheet: Sheet) -> Iterator[PromptfooResult]:
    systems = blocks(sheet)
    edges = [*systems, len(sheet.header)]
    for test, row in enumerate(sheet.rows()):
        pairs = list(zip(sheet.header, row, strict=True))
        variables = {name: cell for name, cell in pairs[: edges[0]] if name}
        description = next(
            (variables.pop(name) for name in list(variables) if name.lower() == "description"), ""
        )
        for column, (start, system) in enumerate(systems.items()):
            block = pairs[start + 1 : edges[column + 1]]
            cells = {name.lower(): cell.strip() for name, cell in block}
            status = cells.get("status", "")
            success: Score = INVALID if (flag := parse_flag(status)) is None else flag
            yield PromptfooResult(
                column=column,
                test=test,
                provider=system[1],
                prompt=system[2],
                description=description.strip(),
                variables=json.dumps(variables, sort_keys=True) if variables else "",
                errored=status.upper() in ("", "ERROR"),
                success=success,
                score=sheet.score(cells.get("score", "")),
                named={
                    n[7:].strip(): sheet.score(cell) for n, cell in block if n.lower().startswith("metric:")
                },
                asserted=cells.get("grader reason") != "No assertions",
            )
