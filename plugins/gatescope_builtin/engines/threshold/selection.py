"""Which rows a rule is about: `where`, `group_by`, and the guard against pooling systems."""

import json
import unicodedata
from collections.abc import Iterable, Sequence

from gatescope.api import Message, Problem, ScoreTable, as_label, nearest, parse_score

from .phrases import Choice
from .policy import Where

_MOST_VALUES_SHOWN = 8


class Selector:
    """Picks a table's rows by their labels."""

    def __init__(self, table: ScoreTable) -> None:
        self._table = table
        self._labels: dict[str, list[str]] = {}

    def _label(self, name: str) -> list[str]:
        if name not in self._labels:
            self._labels[name] = self._table.label(name)
        return self._labels[name]

    def _require(self, name: str) -> None:
        if not any(self._label(name)):
            near = nearest(name, self._table.labels)
            raise Problem(Choice.LABEL_UNKNOWN(name=name, names=near or ", ".join(self._table.labels) or "-"))

    def select(self, where: Where, rows: Sequence[int]) -> Sequence[int]:
        """The rows that `where` keeps. A label or value that no row has is a Problem."""
        for name, values in where.items():
            self._require(name)
            label, wanted = self._label(name), set[str]()
            present = {value: _plain(value) for value in {label[row] for row in rows}}
            for value in values:
                if not (meant := _meant(_plain(value), present)):
                    raise Problem(Choice.NO_ROWS_SELECTED(name=name, value=value, values=_spelt(present)))
                wanted |= meant
            rows = [row for row in rows if label[row] in wanted or row in self._table.unreached]
        return rows

    def unlabelled(self, where: Where, rows: Sequence[int]) -> Iterable[Message]:
        """Say how many rows lack a label that `where` goes by."""
        for name, values in where.items():
            label, unreached = self._label(name), self._table.unreached
            if "" not in values and (count := sum(not label[row] for row in rows if row not in unreached)):
                yield Choice.ROWS_UNLABELLED(count=count, name=name)

    def groups(self, labels: list[str], rows: Sequence[int]) -> dict[tuple[str, ...], Sequence[int]]:
        for name in labels:
            self._require(name)
        return self._table.groups(labels, rows)

    def pooling(self, rows: Sequence[int], chosen: Iterable[str]) -> Message | None:
        """Listing several values in `where` is how a policy asks for them to be pooled."""
        labels = {name: self._label(name) for name in self._table.systems if name not in chosen}
        found = {name: sorted({label[row] for row in rows}) for name, label in labels.items()}
        mixed = {name: values for name, values in found.items() if len(values) > 1}
        if not mixed:
            return None
        return Choice.SYSTEMS_POOLED(
            systems="; ".join(f"{name}: {_spelt(values)}" for name, values in mixed.items()),
            where=json.dumps({name: values[0] for name, values in mixed.items()}, ensure_ascii=False),
            group_by=json.dumps(list(mixed), ensure_ascii=False),
        )


def _plain(value: str) -> str:
    """A row typed as "Positive." must not slip out of a gate on "positive", nor one with an unseen character."""
    seen = filter(str.isprintable, " ".join(unicodedata.normalize("NFKC", value).split()))
    return "".join(seen).casefold().rstrip(".。")


def _meant(value: str, present: dict[str, str]) -> set[str]:
    """The labels with this spelling. Failing that, a whole number also means 7.0 and 007."""
    same = {label for label, plain in present.items() if plain == value}
    if same or not value.isdecimal():
        return same
    return {label for label in present if as_label(parse_score(label)) == value}


def _spelt(values: Iterable[str]) -> str:
    distinct = sorted(set(values))
    listed = ", ".join(f"'{value}'" for value in distinct[:_MOST_VALUES_SHOWN])
    return listed + (", …" if len(distinct) > _MOST_VALUES_SHOWN else "")
