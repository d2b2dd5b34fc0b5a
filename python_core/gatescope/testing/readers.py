"""The contracts of score readers and log readers."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

import msgspec

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from gatescope.plugin_host.component import Match
from gatescope.plugin_host.registry import vet
from gatescope.scores.contracts import ScoreReader
from gatescope.scores.table import INVALID, ScoreTable
from gatescope.sessions.events.codec import encode, pack, unpack
from gatescope.sessions.events.types import Action, Logged, Prompt, Request, Result
from gatescope.sessions.logs.contracts import LogReader, Sink
from gatescope.sessions.logs.source import Lines
from gatescope.testing.plugins import built_ins, require
from gatescope.testing.samples import FOREIGN_RECORDS, foreign_files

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
    _outranks(_sureness(reader, own), {other.name: _sureness(other, own) for other in rivals})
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


def _outranks(own: Match, others: dict[str, Match]) -> None:
    require(own, "It does not recognise the file.")
    rivals = [name for name, match in others.items() if match >= own]
    require(not rivals, f"These are as sure of the file, so users would have to choose: {', '.join(rivals)}.")


def _as_windows_saves(file: Evidence) -> Iterator[Evidence]:
    with suppress(UnicodeDecodeError):
        if "\0" not in (text := file.data.decode("utf-8-sig")):
            yield Evidence(file.path, BOM_UTF8 + text.replace("\r\n", "\n").replace("\n", "\r\n").encode())


def read_events(reader: LogReader, file: File) -> list[Logged]:
    """The events that the reader finds in a log. `Session().add(*events)` can judge them."""
    return _parsed(reader, Path(file), resume=False).events


def check_log_reader(reader: LogReader, file: File) -> None:
    """Read a sound log of your agent.

    The reader must be surer of it than any built-in, and claim no foreign record. It must name the thread, give
    ids to prompts, requests and calls, and emit the same events when it is stopped and resumed at every line.
    """
    vet(reader)
    path = Path(file)
    records = [json.loads(line) for line in _lines(path)]
    first = next((record for record in records if reader.recognise(record)), records[0])
    rivals = [other for other in built_ins().all(LogReader) if other.name != reader.name]
    _outranks(Match(reader.recognise(first)), {other.name: other.recognise(first) for other in rivals})
    require(path.name.lower().endswith(tuple(reader.suffixes)), "The file's name has none of its `suffixes`.")
    for foreign in FOREIGN_RECORDS:
        require(Match(reader.recognise(foreign)) is not Match.OWN, f"It claims the record {foreign}.")
    places = [*reader.folders(), *reader.companions(path)]
    require(all(isinstance(place, Path) for place in places), "`folders` and `companions` must list Paths.")

    whole = _parsed(reader, path, resume=False)
    require(whole.events, "It finds no events.")
    require(not whole.faults, f"It reports faults in a sound log: {list(whole.faults)}")
    named = (event for event in unpack(pack(whole.events)) if isinstance(event, Prompt | Request | Action))
    require(all(event.id for event in named), "A prompt, request or call has no id.")
    calls = {event.id for event in whole.events if isinstance(event, Action)}
    require(all(e.id in calls for e in whole.events if type(e) is Result), "A Result has the id of no call.")
    resumed = _parsed(reader, path, resume=True)
    require(resumed.events == whole.events, "Its parser remembers something outside its fields.")


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        lines = Lines(file, str(path))
        while line := lines.read()[0]:
            if line.strip():
                yield line


def _parsed(reader: LogReader, path: Path, *, resume: bool) -> Sink:
    parser = reader.parser(path)
    out = Sink(parser.thread)
    for line in _lines(path):
        parser.feed(line, out)
        if resume:
            parser = msgspec.msgpack.decode(encode(parser), type=type(parser))
    require(parser.thread.id, "Its parser never sets `thread.id`, so no session is stored.")
    return out
