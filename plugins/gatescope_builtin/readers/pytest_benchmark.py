"""pytest-benchmark's JSON, from `--benchmark-json` or `--benchmark-save`. Times are in seconds."""

from collections import Counter

from gatescope.api import (
    Evidence,
    Match,
    Operator,
    Phrases,
    ScoreReader,
    ScoreTable,
    as_label,
    as_score,
    digest,
)

_BETTER: dict[str, Operator] = {"min": "lte", "median": "lte", "mean": "lte", "max": "lte", "ops": "gte"}


class Say(Phrases):
    NOT_BENCHMARKS = "{path} is not a pytest-benchmark report.", "{path} 不是 pytest-benchmark 的报告。"


class PytestBenchmarkReader(ScoreReader):
    """Each benchmark is a system, since a mean of unlike timings would hide the quick ones."""

    name = "pytest-benchmark"

    def recognise(self, file: Evidence) -> Match:
        return Match.OWN if {"machine_info", "benchmarks"} <= file.first_record.keys() else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        table = ScoreTable()
        table.is_summary, table.systems, table.directions = True, ["benchmark"], dict(_BETTER)
        with file.walking(Say.NOT_BENCHMARKS):
            benchmarks = file.document()["benchmarks"]
            uses = Counter(each["name"] for each in benchmarks)
            for each in benchmarks:
                name = str(each["name" if uses[each["name"]] == 1 else "fullname"])
                table.add(
                    {metric: as_score(each["stats"].get(metric)) for metric in _BETTER},
                    id=name,
                    key=str(each["fullname"]),
                    labels={
                        "benchmark": as_label(name) or f"{name[:96]}...{digest(name)[:8]}",
                        "group": each.get("group"),
                    },
                )
        return table


PROVIDES = [PytestBenchmarkReader()]
