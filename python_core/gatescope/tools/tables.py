"""Rows as aligned text, in both languages."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from rich.cells import cell_len

from gatescope.base.messages import Message, printable
from gatescope.base.phrases.reports import Heading

Cell = Message | str | int | None


class Priced(Protocol):
    """Anything with a cost: a session, a subagent or a group of requests."""

    @property
    def cost(self) -> float | None: ...

    @property
    def unpriced_requests(self) -> int: ...


def dollars(spend: Priced | None) -> Message | str:
    """With `≥` if some requests have no known price."""
    if spend is None or spend.cost is None:
        return Heading.UNPRICED()
    return f"{'≥' * bool(spend.unpriced_requests)}${spend.cost:,.2f}"


def percent(share: float | None) -> str | None:
    """Only all is 100%."""
    return None if share is None else f"{min(share, 0.99) if share < 1 else share:.0%}"


def table(
    headings: Sequence[Message | str], rows: Iterable[Sequence[Cell]], text: Sequence[int] = (0,)
) -> Iterator[Message]:
    """The columns at the positions in `text` are flush left, and the rest flush right."""
    cells = [headings, *rows]
    left = {position % len(headings) for position in text}
    english, chinese = (
        _aligned([[_shown(cell, zh) for cell in row] for row in cells], left) for zh in (False, True)
    )
    return (Message("ROW", en, zh) for en, zh in zip(english, chinese, strict=True))


def _shown(cell: Cell, chinese: bool) -> str:
    if isinstance(cell, Message):
        return cell.zh if chinese else cell.en
    return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else printable(cell, 70)


def _aligned(rows: list[list[str]], left: set[int]) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(
            cell + gaps[at] if at in left else gaps[at] + cell for at, cell in enumerate(row)
        ).rstrip()
