"""Inspect AI logs, `.eval` and `.json`. A row is a sample, with its epochs reduced as the log says."""

from decimal import Decimal
from typing import Any

from gatescope.api import Evidence, Match, Problem, Score, ScoreReader, ScoreTable

from .phrases import Say
from .values import reduce, reducer_named, scores_of

_ZIP = b"PK\x03\x04"
Epochs = dict[int, dict[str, Score]]


class InspectReader(ScoreReader):
    """A row for each sample, and a column for each scorer."""

    name = "inspect"

    def recognise(self, file: Evidence) -> Match:
        if file.head.startswith(_ZIP):
            is_log = file.path.suffix.lower() == ".eval" or b"_journal/start.json" in file.head[:1024]
        else:
            is_log = {"eval", "plan"} <= file.first_record.keys()
        return Match.OWN if is_log else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        with file.walking(Say.NOT_INSPECT):
            if file.head.startswith(_ZIP):
                from .archive import unpack

                log = unpack(file)
            else:
                log = file.document()
            if not log.get("samples") and log.get("results"):
                raise Problem(Say.NO_SAMPLES(path=file.path))
            return _Log(log).table


class _Log:
    def __init__(self, log: dict[str, Any]) -> None:
        self.table = ScoreTable()
        config = log["eval"].get("config") or {}
        planned = (log["eval"].get("dataset") or {}).get("sample_ids") or []
        samples: dict[str, Epochs] = {str(id): {} for id in planned}
        labels = {}
        for sample in log.get("samples") or []:
            id = str(sample["id"])
            samples.setdefault(id, {})[sample.get("epoch", 1)] = _scores(sample)
            labels[id] = sample.get("metadata")
        self._epochs = max([int(config.get("epochs") or 1), *map(len, samples.values())])
        self._reducers = [str(name) for name in config.get("epochs_reducer") or ["mean"]]
        self._logged = {
            (metric, reduction.get("reducer") or self._reducers[0], str(sample["sample_id"])): score
            for reduction in log.get("reductions") or []
            for sample in reduction["samples"]
            for metric, score in scores_of(reduction["scorer"], sample.get("value")).items()
        }
        for id, epochs in samples.items():
            if not epochs:
                self.table.unreached.add(len(self.table))
            self.table.add(self._reduced(id, epochs), id=id, key=id, labels=labels.get(id))
        held, results = sum(map(len, samples.values())), log.get("results") or {}
        due = len(samples) * self._epochs
        if due < (results.get("total_samples") or 0) or (log.get("status") != "success" and not planned):
            self.table.doubts.append(Say.RUN_UNFINISHED())  # and no row stands for what is missing
        elif held < due:
            self.table.notes.append(Say.RUN_UNFINISHED())
        for reported in results.get("scores") or []:
            self._compare_with(reported)

    def _reduced(self, id: str, epochs: Epochs) -> dict[str, Score]:
        row: dict[str, Score] = {}
        for metric in dict.fromkeys(metric for scores in epochs.values() for metric in scores):
            values = [scores.get(metric) for scores in epochs.values()]
            if len(values) < self._epochs:
                values.append(None)
            for name in self._reducers:
                column = self._column(metric, name)
                if reducer := reducer_named(name):
                    row[column] = reduce(values, reducer)
                    if self._epochs > 1:
                        self.table.quotients.add(column)
                elif not isinstance(gap := reduce(values, max), Decimal):
                    row[column] = gap
                else:
                    row[column] = self._logged.get((metric, name, id))
                    if (metric, name, id) not in self._logged:
                        self.table.refused[column] = Say.REDUCER_UNKNOWN(reducer=name)
        return row

    def _column(self, metric: str, reducer: str | None) -> str:
        return metric if reducer in (None, self._reducers[0]) else f"{metric}/{reducer}"

    def _compare_with(self, reported: dict[str, Any]) -> None:
        """A task may give C, P and I other values, and the log shows that only in its totals."""
        name, scorer = reported["name"], reported.get("scorer") or reported["name"]
        column = self._column(name if name == scorer else f"{scorer}.{name}", reported.get("reducer"))
        metrics = reported.get("metrics") or {}
        mean = (metrics.get("accuracy") or metrics.get("mean") or {}).get("value")
        values = [score for score in self.table.column(column) if isinstance(score, Decimal)]
        if (
            not values
            or len(values) < len(self.table)
            or not isinstance(mean, Decimal)
            or not mean.is_finite()
        ):
            return
        if abs(sum(values) / Decimal(len(values)) - mean) > max(Decimal(1), abs(mean)) * Decimal("1e-6"):
            self.table.refused[column] = Say.NOT_THE_REPORTED_MEAN(reported=f"{mean:.6g}")


def _scores(sample: dict[str, Any]) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    for scorer, score in (sample.get("scores") or {}).items():
        scores |= scores_of(scorer, score.get("value"))
    return dict.fromkeys(scores) if sample.get("error") or sample.get("invalidation") else scores


PROVIDES = [InspectReader()]
