"""Ragas results, as `result.to_pandas().to_json(orient="records")` writes them."""

from gatescope.api import Evidence, Match, Phrases, Problem, ScoreReader, ScoreTable, as_score

QUESTION_COLUMNS = {"user_input", "question"}


class Why(Phrases):
    NOT_RECORDS = (
        "{path} is not a UTF-8 JSON array of records. Export it with to_json(orient='records').",
        "{path} 不是由记录组成的 UTF-8 JSON 数组。请用 to_json(orient='records') 导出。",
    )
    ROW_NOT_OBJECT = "{path}: row {row} is not a JSON object.", "{path}：第 {row} 行不是 JSON 对象。"


class RagasRecordsReader(ScoreReader):
    name = "ragas-records-v1"

    def recognise(self, file: Evidence) -> Match:
        if not file.opening.startswith("["):
            return Match.NO
        return Match.OWN if QUESTION_COLUMNS & file.first_record.keys() else Match.GENERIC

    def read(self, file: Evidence) -> ScoreTable:
        if not file.opening.startswith("["):
            raise Problem(Why.NOT_RECORDS(path=file.path))
        table = ScoreTable()
        for record in file.records():
            if not isinstance(record, dict):
                raise Problem(Why.ROW_NOT_OBJECT(path=file.path, row=len(table) + 1))
            table.add({column: as_score(value) for column, value in record.items()})
        return table


PROVIDES = [RagasRecordsReader()]
