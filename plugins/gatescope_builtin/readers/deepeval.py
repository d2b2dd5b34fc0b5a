"""DeepEval test runs: `.deepeval/.latest_test_run.json`, or a file in DEEPEVAL_RESULTS_FOLDER."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from gatescope.api import (
    INVALID,
    Evidence,
    Match,
    Operator,
    Phrases,
    Problem,
    Score,
    ScoreReader,
    ScoreTable,
    as_flag,
    as_score,
)

_LISTS = ("testCases", "conversationalTestCases")
_POSITIONAL_NAME = re.compile(r"(conversational_)?test_case_\d+")


class Say(Phrases):
    NOT_DEEPEVAL = "{path} is not a DeepEval test run.", "{path} 不是 DeepEval 的测试运行记录。"
    CASES_LOST = (
        "The run counts {counted} test cases, but the file holds {held}.",
        "该运行统计了 {counted} 个用例，但文件中只有 {held} 个。",
    )
    FLAGS_DISAGREE = (
        "its success flags treat a high score as good in some cases and as bad in others.",
        "其成功标记在一些用例中以高分为好，在另一些用例中以高分为差。",
    )


def _run(file: Evidence) -> dict[str, Any] | None:
    run = file.first_record.get("testRunData", file.first_record)
    return run if isinstance(run, dict) and any(isinstance(run.get(key), list) for key in _LISTS) else None


class DeepEvalReader(ScoreReader):
    """A row for each test case, and a column for each metric."""

    name = "deepeval"

    def recognise(self, file: Evidence) -> Match:
        return Match.NO if _run(file) is None else Match.OWN

    def read(self, file: Evidence) -> ScoreTable:
        if (run := _run(file)) is None or not file.is_one_object:
            raise Problem(Say.NOT_DEEPEVAL(path=file.path))
        with file.walking(Say.NOT_DEEPEVAL):
            cases = [case for key in _LISTS for case in run.get(key) or []]
            table = _table(cases)
            counted = sum(int(run.get(outcome) or 0) for outcome in ("testPassed", "testFailed"))
        if counted > len(cases):
            table.doubts.append(Say.CASES_LOST(counted=counted, held=len(cases)))
        return table


def _table(cases: list[dict[str, Any]]) -> ScoreTable:
    table = ScoreTable()
    table.flags.add("success")
    entries = [list(_results(case)) for case in cases]
    uses = Counter(name for metrics in entries for name in {entry["name"] for entry in metrics})
    usual = {name for name, count in uses.items() if 2 * count > len(cases)}
    for case, metrics in zip(cases, entries, strict=True):
        scores: dict[str, Score] = {}
        for entry in metrics:
            name, score = str(entry["name"]), None if entry.get("error") else as_flag(entry.get("score"))
            scores[name] = score if scores.get(name, score) == score else INVALID
            _learn_direction(table, name, score, entry)
        # A skipped metric leaves the case's flag true, and an errored one makes it false.
        errors = [entry for entry in metrics if entry.get("error")]
        failed = any(entry.get("success") is False and entry not in errors for entry in metrics)
        failed |= case.get("success") is False and not errors  # by a kind of result that is not read here
        if not failed and (not scores or None in scores.values() or not usual <= scores.keys()):
            table.unmeasured.setdefault("success", set()).add(len(table))
        own_name = not _POSITIONAL_NAME.fullmatch(name := str(case.get("name") or "test_case_0"))
        asked = case.get("input") or case.get("scenario") or (case.get("turns") or [{}])[0].get("content")
        table.titles.append(None if own_name else str(asked or ""))
        table.add(
            {"success": as_flag(case.get("success"))} | scores,
            id=name if case.get("name") else None,
            key=name if own_name else str(asked or ""),
            labels=(case.get("additionalMetadata") or case.get("metadata") or {})
            | {"tags": ",".join(sorted(case.get("tags") or []))},
        )
    return table


def _results(case: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """All that decides a case, each in the shape of a metric's entry."""
    own = case.get("metricsData") or []
    yield from own
    for entry in case.get("classifications") or []:
        if entry.get("error") or entry.get("success") is not None:  # without an expected label it is no test
            yield entry | {"score": entry.get("success")}
    if expectations := case.get("expectationsData"):
        yield {"name": "Expectations", "score": expectations.get("success")} | expectations
    trace, names = case.get("trace") or {}, {entry["name"] for entry in own}
    yield from (entry for entry in trace.get("metricsData") or [] if entry["name"] not in names)
    spans = [span for key, listed in trace.items() if key.endswith("Spans") for span in listed or []]
    calls: dict[str, list[dict[str, Any]]] = {}
    for span in spans:
        for entry in span.get("metricsData") or []:
            calls.setdefault(f"{span.get('name') or 'span'}.{entry['name']}", []).append(entry)
    for name, entries in calls.items():
        yield max(entries, key=_badness) | {"name": name}


def _badness(entry: dict[str, Any]) -> tuple[bool, bool, Decimal]:
    """A component may run several times in a case, and its worst call counts."""
    errored, failed = bool(entry.get("error")), entry.get("success") is False
    margin = abs((entry.get("score") or Decimal(0)) - (entry.get("threshold") or 0))
    return failed and not errored, errored, margin if failed else -margin


def _learn_direction(table: ScoreTable, metric: str, score: Score, entry: dict[str, Any]) -> None:
    """DeepEval 4 reversed Hallucination, Bias, Toxicity and Misuse, and a run does not state its version."""
    threshold, success = as_score(entry.get("threshold")), entry.get("success")
    if (
        isinstance(score, Decimal)
        and isinstance(threshold, Decimal)
        and isinstance(success, bool)
        and score != threshold
    ):
        better: Operator = "gte" if (score > threshold) == success else "lte"
        if table.directions.setdefault(metric, better) != better:
            table.refused[metric] = Say.FLAGS_DISAGREE()


PROVIDES = [DeepEvalReader()]
