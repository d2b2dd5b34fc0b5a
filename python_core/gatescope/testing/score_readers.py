"""The contract of a score reader."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from gatescope.plugin_host.component import Match
from gatescope.plugin_host.registry import vet
from gatescope.scores.contracts import ScoreReader
from gatescope.scores.table import INVALID, ScoreTable
from gatescope.testing.plugins import built_ins, require, require_surest
from gatescope.testing.samples import foreign_files

File = str | Path
_CUTS = 16


def read_scores(reader: ScoreReader, file: File) -> ScoreTable:
    """The rows that the reader finds in a file."""
    return reader.read(Evidence(Path(file), Path(file).read_bytes()))


def check_score_reader(reader: ScoreReader, file: File) -> None:
    """Read a sound file of your format, and others.

    The reader must be surer of it than any built-in, and claim no foreign file. A BOM and CRLF must make no
    difference to text. On a foreign or truncated file, it may raise Problem and nothing else.
    """
    vet(reader)
    own = Evidence(Path(file), Path(file).read_bytes())
    rivals = [other for other in built_ins().all(ScoreReader) if other.name != reader.name]
    require_surest(_sureness(reader, own), {other.name: _sureness(other, own) for other in rivals})
    table = reader.read(own)
    require(isinstance(table, ScoreTable) and len(table), "It finds no rows.")
    scores = (score for metric in table.columns for score in table.column(metric))
    require(
        all(s is None or s is INVALID or (type(s) is Decimal and s.is_finite()) for s in scores),
        "A score is no finite Decimal. Make scores with `as_score` or `parse_score`.",
    )
    for resaved in _as_windows_saves(own):
        same = _sureness(reader, resaved) and reader.read(resaved).to_json() == table.to_json()
        require(same, "A BOM or CRLF changes its answer. Use the file's `text`, `records` or `document`.")
    for foreign in foreign_files():
        require(_sureness(reader, foreign) is not Match.OWN, f"It claims {foreign.path}: {foreign.data!r}")
    cut = [Evidence(own.path, own.data[: own.size * part // _CUTS]) for part in range(1, _CUTS)]
    for damaged in (*foreign_files(), *cut):
        _sureness(reader, damaged)
        with suppress(Problem):
            reader.read(damaged)


def _sureness(reader: ScoreReader, file: Evidence) -> Match:
    try:
        return Match(reader.recognise(file))
    except Problem:
        return Match.NO


def _as_windows_saves(file: Evidence) -> Iterator[Evidence]:
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := file.data.decode("utf-8-sig")):
            yield Evidence(file.path, BOM_UTF8 + text.replace("\r\n", "\n").replace("\n", "\r\n").encode())
