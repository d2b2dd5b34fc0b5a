"""From a score file to rows, through the reader that knows it best."""

from gatescope.base.evidence import MIB, Evidence
from gatescope.base.messages import Problem
from gatescope.base.phrases.scores import Scores
from gatescope.plugin_host.component import Match
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.contracts import ScoreReader
from gatescope.scores.table import ScoreTable

MAX_INPUT_BYTES = 2048 * MIB


def read_scores(
    file: Evidence, format: str | None, preferred: str | None = None
) -> tuple[ScoreReader, ScoreTable]:
    """Without a format the surest reader is used, and `preferred` settles a tie."""
    readers = {reader.name: reader for reader in installed().all(ScoreReader)}
    if format and format not in readers:
        raise Problem(Scores.FORMAT_UNKNOWN(name=format, names=", ".join(readers)))
    reader = readers[format] if format else _surest(readers, file, preferred)
    with blaming(reader):
        table = reader.read(file)
        if not isinstance(table, ScoreTable):
            raise TypeError
    return reader, table


def _surest(readers: dict[str, ScoreReader], file: Evidence, preferred: str | None) -> ScoreReader:
    file.first_record  # noqa: B018  Broken JSON is reported as such, not as an unknown format.
    matches = {name: _match(reader, file) for name, reader in readers.items()}
    best = max(matches.values(), default=Match.NO)
    names = [name for name, match in matches.items() if match is best]
    if best is Match.NO:
        if file.path.suffix.lower() in (".xlsb", ".numbers"):
            raise Problem(Scores.WORKBOOK(path=file.path))
        if file.path.suffix.lower() in (".gz", ".zip", ".zst", ".bz2", ".xz"):
            raise Problem(Scores.COMPRESSED(path=file.path))
        with file.text() as text:
            text.read(2**16)  # and so is another encoding
        if file.path.suffix.lower() in (".json", ".jsonl"):
            next(file.records(), None)  # or a comment or a code fence above the JSON
        raise Problem(Scores.FORMAT_UNRECOGNISED(path=file.path, names=", ".join(names)))
    if preferred in names:
        return readers[preferred]
    if len(names) > 1:
        raise Problem(Scores.FORMAT_AMBIGUOUS(path=file.path, names=", ".join(names)))
    return readers[names[0]]


def _match(reader: ScoreReader, file: Evidence) -> Match:
    try:
        with blaming(reader):
            return Match(reader.recognise(file))
    except Problem:
        return Match.NO  # one broken reader must not block every other format
