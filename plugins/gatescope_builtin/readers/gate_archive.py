"""GateArchiveV1: VeriScope's tool-neutral archive of rows with ids and scores."""

from decimal import Decimal
from typing import Any, Literal

from pydantic import ValidationError

from gatescope.api import (
    Evidence,
    Match,
    Model,
    Name,
    Phrases,
    Problem,
    ScoreReader,
    ScoreTable,
    as_score,
    explain,
    without_totals,
)


class Say(Phrases):
    ARCHIVE_INVALID = (
        "{path} is not a valid GateArchiveV1. {detail}.",
        "{path} 不是有效的 GateArchiveV1。{detail}。",
    )
    DUPLICATE_ROW_ID = (
        "{path}: rows[{index}] has the id of an earlier row.",
        "{path}：rows[{index}] 的 id 与前面的行重复。",
    )
    NOT_FINITE = (
        "{path}: rows[{index}] holds NaN or Infinity, which are not allowed. Write null for a missing score.",
        "{path}：rows[{index}] 含有此格式不允许的 NaN 或 Infinity。缺失的分数请写 null。",
    )


class ArchiveSource(Model):
    producer: Name
    version: str | None = None


class Row(Model):
    id: Name
    scores: dict[Name, Any]


class ArchiveDocument(Model):
    """The whole file."""

    schema_version: Literal["GateArchiveV1"]
    source: ArchiveSource
    rows: list[Row]


class GateArchiveReader(ScoreReader):
    """Refuses an archive that strays from its schema, or repeats a row's id."""

    name = "gate-archive-v1"

    def recognise(self, file: Evidence) -> Match:
        version = file.first_record.get("schema_version")
        return Match.OWN if str(version).startswith("GateArchive") else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        try:
            archive = ArchiveDocument.model_validate(file.document())
        except ValidationError as error:
            raise Problem(Say.ARCHIVE_INVALID(path=file.path, detail=explain(error))) from None
        table, seen = ScoreTable(), set()
        for index, row in enumerate(archive.rows):
            if row.id in seen:
                raise Problem(Say.DUPLICATE_ROW_ID(path=file.path, index=index))
            if any(isinstance(value, Decimal) and not value.is_finite() for value in row.scores.values()):
                raise Problem(Say.NOT_FINITE(path=file.path, index=index))
            seen.add(row.id)
            table.add(
                {metric: as_score(value) for metric, value in row.scores.items()}, id=row.id, key=row.id
            )
        return without_totals(table, [table.ids])


PROVIDES = [GateArchiveReader()]
