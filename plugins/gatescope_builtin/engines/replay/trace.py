"""Whether the quotations in an earlier judge's hallucination trace occur literally in the row's contexts."""

import json
from typing import Any

from gatescope.api import Rows, Trace

from .archive import Archive


def check_trace(archive: Archive) -> Trace | None:
    """Count the quotations that are found and not found. None if no row has a trace."""
    traced = [position for position, row in enumerate(archive.rows) if row.get("hallucination_trace")]
    found = unreadable = 0
    absent: list[int] = []
    for position in traced:
        row = archive.rows[position]
        try:
            quotations = _quotations(row["hallucination_trace"])
        except (ValueError, AttributeError, KeyError, TypeError, RecursionError):
            unreadable += 1
            continue
        contexts = _texts(row.get("contexts"))
        for quotation in quotations:
            if any(quotation in context for context in contexts):
                found += 1
            else:
                absent.append(position)
    rows = Rows.at(list(dict.fromkeys(absent)), archive.ids)
    return (
        Trace(found=found, not_found=len(absent), unreadable=unreadable, rows_not_found=rows)
        if traced
        else None
    )


def _quotations(trace: Any) -> list[str]:
    statements = (json.loads(trace) if isinstance(trace, str) else trace)["statements"]
    return [text for statement in statements for text in _texts(statement.get("evidence"))]


def _texts(value: object) -> list[str]:
    return [
        text
        for text in (value if isinstance(value, list) else [value])
        if isinstance(text, str) and text.strip()
    ]
