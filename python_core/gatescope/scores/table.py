"""The rows that every score reader produces."""

import copy
import hashlib
import json
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from typing import Final, Literal, TypeVar

from gatescope.base.cancellation import checkpoint
from gatescope.base.judgement import MOST_ROWS_NAMED, Rows
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.scores import Scores
from gatescope.base.redaction import masked

MAX_ROWS = 5_000_000
MAX_CELLS = 100_000_000
MAX_GROUPS = 1000
_LONGEST_LABEL = 128
_LONGEST_TITLE = 64
_LONGEST_KEY_KEPT = 256
_NUMERAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?")
_NOTHING = {"", "-", "nan", "na", "n/a", "#n/a", "<na>", "null", "none"}

T = TypeVar("T")
Operator = Literal["gte", "lte"]


class _Invalid(Enum):
    INVALID = "invalid"


INVALID: Final = _Invalid.INVALID
Score = Decimal | Literal[_Invalid.INVALID] | None
"""A finite number exactly as written, None if it is missing, or INVALID if something else stood there."""

_FLAGS = {True: Decimal(1), False: Decimal(0)}
_FLAG_WORDS = dict.fromkeys(("true", "yes", "pass", "passed"), _FLAGS[True])
_FLAG_WORDS |= dict.fromkeys(("false", "no", "fail", "failed"), _FLAGS[False])


def as_score(value: object) -> Score:
    """Read a JSON value as a score. NaN is how tools write a failed measurement, so it is missing."""
    if type(value) is Decimal:
        return value if value.is_finite() else None if value.is_nan() else INVALID
    return None if value is None else INVALID


def as_flag(value: object) -> Score:
    """Like `as_score`, for a format in which true and false stand for 1 and 0."""
    return _FLAGS[value] if type(value) is bool else as_score(value)


def parse_flag(word: str) -> Decimal | None:
    """1 for true, yes or pass, and 0 for their opposites."""
    return _FLAG_WORDS.get(word.strip().lower())


def parse_score(text: str) -> Score:
    """Read a score from a format that has only text."""
    return _parse_score(text.strip()) if len(text) <= 1100 else INVALID


@lru_cache(maxsize=4096)
def _parse_score(text: str) -> Score:
    if _NUMERAL.fullmatch(text):
        number = Decimal(text)
        return number if number.adjusted() < 308 else INVALID
    return None if text.lower() in _NOTHING else INVALID


def as_label(value: object) -> str | None:
    """A scalar as a policy would spell it, or None for anything that is no label."""
    if type(value) is str:
        return value.strip() if len(value) <= _LONGEST_LABEL else None
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is int or (type(value) is Decimal and value.is_finite() and abs(value.adjusted()) < 30):
        text = format(Decimal(value), "f")
        return text.rstrip("0").rstrip(".") if "." in text else text
    return None


@dataclass(frozen=True)
class Ambiguity:
    """Another way to read the same file. A verdict stands only if that reading does not contradict it."""

    why: Message
    """What is unclear, and how to settle it."""
    other: "ScoreTable"


class ScoreTable:
    """Rows of named scores. A row that lacks a metric has a missing score for it.

    The attributes after `ids` hold what a reader knows beyond the numbers. All are optional.
    """

    def __init__(self) -> None:
        self.ids: list[str] = []
        self.titles: list[str | None] = []
        """What to call each row whose id is only a position, such as its question."""
        self.is_exhaustive = False
        """The rows are all there is, as in a test suite, and no sample of what could be asked."""
        self.is_summary = False
        """Each row holds a system's finished figures, and no case."""
        self.weights: dict[str, list[int]] = {}
        """By metric, how much each row counts in the mean, such as a file's lines."""
        self.systems: list[str] = []
        """Labels that tell systems apart, such as the provider. Their rows are never pooled unasked."""
        self.flags: set[str] = set()
        """Metrics that are 1 for a pass and 0 for a failure."""
        self.directions: dict[str, Operator] = {}
        """Which way is better, where the file's own success flags show it."""
        self.refused: dict[str, Message] = {}
        """Metrics that are no mean of their rows, and why."""
        self.unmeasured: dict[str, set[int]] = {}
        """By metric, the rows whose written score rests on no measurement. A gate takes them as missing."""
        self.unreached: set[int] = set()
        """Rows that were planned but never run. Their labels are unknown, so no filter leaves them out."""
        self.quotients: set[str] = set()
        """Metrics whose scores the reader worked out by division, to 40 digits."""
        self.rounding = Decimal(0)
        """How far a written score may lie from the measured one."""
        self.doubts: list[Message] = []
        """Signs that the file is not the whole run. Any of them rules out a PASS."""
        self.ambiguities: list[Ambiguity] = []
        self.notes: list[Message] = []
        self._keys: list[bytes | None] = []
        self._undigested: list[str | None] = []
        self._scores: dict[str, list[Score]] = {}
        self._labels: dict[str, list[str | None]] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def add(
        self,
        scores: Mapping[str, Score],
        *,
        id: str | None = None,
        key: str | None = None,
        labels: Mapping[str, object] | None = None,
    ) -> None:
        """Append a row. Without an id it is named by position: `row-1`, `row-2`, ...

        `key` is what the same case is called in another run. Rows that share one are repeats.
        """
        position = len(self.ids)
        self.ids.append(f"row-{position + 1}" if id is None else id)
        self.keys.append(_digest(key))
        for name, score in scores.items():
            self._filled(self._scores, name, position).append(score)
        for name, value in (labels or {}).items():
            if text := as_label(value):
                self._filled(self._labels, name, position).append(text)
        if position % 1024 == 0 or position == MAX_ROWS:
            self._check_size()

    def extend(
        self,
        scores: Mapping[str, Sequence[Score]],
        *,
        ids: Sequence[str | None],
        keys: Sequence[str | None],
        labels: Mapping[str, Sequence[object]],
    ) -> None:
        """Like `add` for several rows, and faster. Each sequence has one item for each row."""
        if any(len(column) != len(ids) for column in (keys, *scores.values(), *labels.values())):
            raise ValueError("the columns differ in length")
        start = len(self.ids)
        self.ids += [f"row-{number}" if id is None else id for number, id in enumerate(ids, start + 1)]
        self._undigested += keys
        if max(map(len, filter(None, keys)), default=0) > _LONGEST_KEY_KEPT:
            self._digest_keys()
        for name, column in scores.items():
            self._filled(self._scores, name, start).extend(column)
        for name, values in labels.items():
            if any(texts := [as_label(value) or None for value in values]):
                self._filled(self._labels, name, start).extend(texts)
        self._check_size()

    def _filled(self, columns: dict[str, list[T | None]], name: str, length: int) -> list[T | None]:
        """The column, with gaps up to this length."""
        column = columns.get(name)
        if column is None:
            column = columns[name] = []
            self._check_size()
        if len(column) < length:
            column.extend([None] * (length - len(column)))
        return column

    def _check_size(self) -> None:
        checkpoint()
        if len(self) > MAX_ROWS:
            raise Problem(Scores.TOO_MANY_ROWS(limit=f"{MAX_ROWS:,}"))
        if len(self) * max(len(self._scores), len(self._labels)) > MAX_CELLS:
            raise Problem(Scores.TOO_MANY_CELLS(limit=f"{MAX_CELLS:,}"))

    @property
    def keys(self) -> list[bytes | None]:
        """A digest of each row's key. Only a baseline needs them."""
        if self._undigested:
            self._digest_keys()
        return self._keys

    @keys.setter
    def keys(self, keys: list[bytes | None]) -> None:
        self._keys, self._undigested = keys, []

    def _digest_keys(self) -> None:
        self._keys += map(_digest, self._undigested)
        self._undigested.clear()

    def named(self, rows: Sequence[int]) -> Rows:
        """What to call some rows in a sentence."""
        return Rows.at(rows, self.ids).model_copy(
            update={"ids": list(map(self._name, rows[:MOST_ROWS_NAMED]))}
        )

    def _name(self, row: int) -> str:
        """It is masked before it is cut, since half a secret is no longer recognised."""
        title = self.titles[row] if self.titles else None
        return printable(masked(title), _LONGEST_TITLE) if title else printable(masked(self.ids[row]))

    @property
    def columns(self) -> list[str]:
        """The names of all columns that scores were given for, also those that turn out to be text."""
        return list(self._scores)

    @property
    def metrics(self) -> list[str]:
        """The columns that hold a number, or nothing at all. The others are text."""
        return [
            name
            for name, column in self._scores.items()
            if name in self.refused or Decimal in map(type, column) or INVALID not in column
        ]

    @property
    def labels(self) -> list[str]:
        """The names of the columns that hold text."""
        return list(self._labels)

    def column(self, metric: str) -> list[Score]:
        """One score for each row."""
        column = self._scores.get(metric, [])
        return column + [None] * (len(self) - len(column))

    def label(self, name: str) -> list[str]:
        """One value for each row, empty where it has none. A column of numbers serves as a label too."""
        cells = zip(self.text(name), self.column(name), strict=True)
        return [text or as_label(score) or "" for text, score in cells]

    def text(self, name: str) -> list[str | None]:
        """Like `label`, for the cells that hold text."""
        texts = self._labels.get(name, [])
        return texts + [None] * (len(self) - len(texts))

    def without(self, rows: Collection[int]) -> "ScoreTable":
        """A table of the other rows, which keep their ids."""
        if not rows:
            return self
        kept = [row for row in range(len(self)) if row not in rows]

        def picked(column: Sequence[T]) -> list[T]:
            return [column[row] for row in kept]

        def moved(old: set[int]) -> set[int]:
            return {new for new, row in enumerate(kept) if row in old}

        keys, other = picked(self.keys), copy.copy(self)
        other.ids, other.keys, other.unreached = picked(self.ids), keys, moved(self.unreached)
        other.titles = picked(self.titles) if self.titles else []
        other.weights = {name: picked(weights) for name, weights in self.weights.items()}
        other.unmeasured = {name: moved(old) for name, old in self.unmeasured.items()}
        other._scores = {name: picked(self.column(name)) for name in self._scores}
        other._labels = {name: texts for name in self._labels if any(texts := picked(self.text(name)))}
        return other

    def relabelled(self, labels: Mapping[str, Sequence[str]]) -> "ScoreTable":
        """The same rows, with other values for some labels."""
        other = copy.copy(self)
        other._labels = self._labels | {name: list(values) for name, values in labels.items()}
        return other

    def groups(self, labels: Sequence[str], rows: Sequence[int]) -> dict[tuple[str, ...], Sequence[int]]:
        """Split rows by their values for some labels."""
        if not labels:
            return {(): rows}
        columns = [self.label(name) for name in labels]
        groups: dict[tuple[str, ...], list[int]] = {}
        for row in rows:
            groups.setdefault(tuple(column[row] for column in columns), []).append(row)
            if len(groups) > MAX_GROUPS:
                raise Problem(Scores.TOO_MANY_GROUPS(labels=", ".join(labels), limit=f"{MAX_GROUPS:,}"))
        return dict(sorted(groups.items()))

    def to_json(self) -> bytes:
        """The ids and scores alone: numbers as text, null for missing, false for invalid."""
        scores = {
            metric: [None if s is None else s is not INVALID and str(s) for s in self.column(metric)]
            for metric in self.metrics
        }
        return json.dumps({"schema_version": "GatescopeScoresV1", "ids": self.ids, "scores": scores}).encode()


def _digest(key: str | None) -> bytes | None:
    """Keys are often whole questions, which need not stay in memory. Spacing and line ends do not count."""
    if not key:
        return None
    return hashlib.blake2b(" ".join(key.split()).encode(), digest_size=12).digest()
