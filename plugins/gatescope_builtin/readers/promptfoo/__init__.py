"""promptfoo results in JSON, JSON Lines or CSV."""

import json
import re
from typing import Any

from gatescope.api import (
    Evidence,
    Match,
    ScoreReader,
    ScoreTable,
    Sheet,
    as_flag,
    as_score,
    is_sheet,
)

from .named import named_scores, unexplained_sums
from .phrases import Say
from .results import PromptfooResult, tabulate
from .sheet import blocks, read_sheet

_ERRORED = 2


def _run(file: Evidence) -> dict[str, Any] | None:
    run = file.first_record.get("results")
    run = run if isinstance(run, dict) else file.first_record
    return (
        run if isinstance(run.get("results"), list) and run.keys() & {"stats", "prompts", "version"} else None
    )


class PromptfooReader(ScoreReader):
    """A row for each test under each prompt and provider. Those two tell its systems apart."""

    name = "promptfoo"

    def recognise(self, file: Evidence) -> Match:
        if is_sheet(file):
            sheet = Sheet(file)
            marked = "status" in map(str.lower, sheet.header) or re.search(
                r"\[(PASS|FAIL|ERROR)\]", file.opening
            )
            return Match.OWN if marked and blocks(sheet) else Match.NO
        is_result = {"promptIdx", "success"} <= file.first_record.keys()
        return Match.OWN if is_result or _run(file) else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        if is_sheet(file):
            return read_sheet(file)
        run = _run(file) if file.is_one_object else None
        columns: dict[str, int] = {}
        with file.walking(Say.NOT_PROMPTFOO):
            table = tabulate([_result(row, columns) for row in (run["results"] if run else file.records())])
            stats = (run or {}).get("stats") or {}
            counted = sum(int(stats.get(outcome, 0)) for outcome in ("successes", "failures", "errors"))
            table.refused |= dict.fromkeys(unexplained_sums(run) if run else (), Say.NAMED_SUMS())
        table.quotients = set(table.columns) - {"success", "score"}
        if counted > len(table):
            table.doubts.append(Say.RESULTS_LOST(counted=counted, held=len(table)))
        return table


def _result(row: dict[str, Any], columns: dict[str, int]) -> PromptfooResult:
    case, grading = row.get("testCase") or {}, row.get("gradingResult") or {}
    provider = str(row["provider"].get("label") or row["provider"]["id"])
    prompt = str(row["prompt"].get("label") or row["prompt"].get("raw", ""))
    variables = case.get("vars") or row.get("vars")
    parts = grading.get("componentResults") or []
    # `error` is also set when an assertion fails. Files without `failureReason` then have a grading.
    errored = row.get("failureReason") == _ERRORED or bool(
        row.get("error") and not grading and not row.get("failureReason")
    )
    return PromptfooResult(
        column=int(row.get("promptIdx", columns.setdefault(f"{provider}\n{prompt}", len(columns)))),
        test=int(row.get("testIdx", 0)),
        provider=provider,
        prompt=prompt,
        description=str(case.get("description") or ""),
        variables=json.dumps(variables, sort_keys=True, default=str) if variables else "",
        errored=errored or any((part.get("metadata") or {}).get("graderError") for part in parts if part),
        success=as_flag(row.get("success")),
        score=as_score(row.get("score")),
        named=named_scores(row),
        asserted=grading.get("reason") != "No assertions",
        labels=dict(case.get("metadata") or {}),
    )


PROVIDES = [PromptfooReader()]
