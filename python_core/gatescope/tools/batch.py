"""`batch`: one gate on many files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from gatescope.base.cancellation import Cancelled, checkpoint
from gatescope.base.evidence import Evidence
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.answers import Answer, Housekeeping
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.receipts.expectation import Share
from gatescope.scores.policy import MAX_POLICY_BYTES, read_policy
from gatescope.tools.check import gate_check
from gatescope.tools.replay import gate_replay, in_veriscope
from gatescope.tools.tool import Caller, PathText, VerdictResult, next_step, tool

MAX_FILES = 200
_SCORE_SUFFIXES = {".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".eval", ".xml", ".info", ".lcov", ""}
_SCORE_SUFFIXES |= {".xlsx", ".xlsm", ".xls", ".ods"}


class BatchArguments(Model):
    paths: list[PathText] | None = Field(None, min_length=1, max_length=MAX_FILES)
    dir: PathText | None = Field(None, description="A folder, instead of paths.")
    policy_path: PathText | None = None
    format: str | None = None
    baseline: PathText | None = None
    faith: Share | None = None
    ctx: Share | None = None

    @model_validator(mode="after")
    def _is_one_kind_of_batch(self) -> Self:
        if (self.paths is None) == (self.dir is None):
            raise Problem(Housekeeping.PATHS_OR_DIR())
        if self.policy_path and (self.faith, self.ctx) != (None, None):
            raise Problem(Housekeeping.THRESHOLDS_WITH_POLICY())
        if self.format and not self.policy_path:
            raise Problem(Housekeeping.FORMAT_WITHOUT_POLICY())
        return self


class BatchItem(Model):
    """One file's verdict. It has no run if the file was refused."""

    path: str
    verdict: Verdict
    run_id: str | None
    reason_codes: list[str]
    reason: Message | None
    refused: bool


class Batch(VerdictResult):
    """The gravest verdict of all the files. A file that was not reached counts as REVIEW."""

    counts: dict[str, int] = {}
    items: list[BatchItem] = []
    unprocessed: list[str] = []
    skipped: list[str] = []

    def lines(self) -> Iterator[Message | str]:
        yield from super().lines()
        for item in self.items:
            reason = "" if item.verdict is Verdict.PASS else item.reason or ""
            yield Housekeeping.BATCH_ROW(
                verdict=item.verdict.ljust(6), path=item.path, run=(item.run_id or "-")[:8], reason=reason
            )
        if self.skipped:
            yield Answer.NOTE(note=Housekeeping.BATCH_SKIPPED(names=", ".join(self.skipped)))


@tool(group="scores", read_only=False)
def gate_batch(arguments: BatchArguments, caller: Caller) -> Batch:
    """Run gate_check (with policy_path) or else gate_replay on several files. Each gets a receipt."""
    if arguments.policy_path:
        read_policy(Evidence.read(caller.resolve(arguments.policy_path), MAX_POLICY_BYTES))  # fail once
    paths, skipped = (arguments.paths, []) if arguments.paths else _in_folder(arguments, caller)
    common = arguments.model_dump(exclude={"paths", "dir"}, exclude_none=True)
    gate, key = (gate_check, "archive_path") if arguments.policy_path else (gate_replay, "result_path")
    items: list[BatchItem] = []
    try:
        for path in paths:
            caller.progress("judging", len(items), len(paths))
            checkpoint()
            result = gate(common | {key: path}, caller)
            facts = {name: getattr(result, name) for name in ("verdict", "run_id", "reason_codes", "refused")}
            items.append(BatchItem(path=path, reason=next(iter(result.reasons), None), **facts))
        caller.progress("judging", len(items), len(paths))
    except (Cancelled, KeyboardInterrupt):
        pass  # what was judged is reported, and the rest counts against a PASS
    return _batch(items, paths[len(items) :], skipped)


def _in_folder(arguments: BatchArguments, caller: Caller) -> tuple[list[str], list[str]]:
    resolve = (caller if arguments.policy_path else in_veriscope(caller)).resolve
    folder = resolve(str(arguments.dir))
    if not folder.is_dir():
        raise Problem(Housekeeping.NOT_A_FOLDER(path=folder))
    others = {resolve(path).resolve() for path in (arguments.policy_path, arguments.baseline) if path}
    files = sorted(path for path in folder.iterdir() if not path.is_dir() and path.resolve() not in others)
    suffixes = _SCORE_SUFFIXES if arguments.policy_path else {".json"}
    paths = [str(path) for path in files if _is_named_like_scores(path, suffixes)]
    if not 0 < len(paths) <= MAX_FILES:
        raise Problem(
            (Housekeeping.BATCH_TOO_LARGE if paths else Housekeeping.BATCH_EMPTY)(
                path=folder, limit=MAX_FILES
            )
        )
    return paths, [path.name for path in files if not _is_named_like_scores(path, suffixes)][:MAX_FILES]


def _is_named_like_scores(path: Path, suffixes: set[str]) -> bool:
    """DeepEval writes both `.latest_test_run.json` and names without a suffix. `.gitkeep` is neither."""
    return path.suffix.lower() in suffixes and bool(path.suffix or not path.name.startswith("."))


def _batch(items: list[BatchItem], unprocessed: list[str], skipped: list[str]) -> Batch:
    tally = Counter("error" if item.refused else item.verdict.lower() for item in items)
    verdict = Verdict.overall([item.verdict for item in items] + [Verdict.REVIEW for _ in unprocessed])
    reasons = [Housekeeping.BATCH_CANCELLED(count=len(unprocessed))] if unprocessed else []
    reasons.append(
        Housekeeping.BATCH_COUNTS(
            passed=tally["pass"], failed=tally["fail"], review=tally["review"], error=tally["error"]
        )
    )
    counts = {outcome: tally[outcome] for outcome in ("pass", "fail", "review", "error")}
    return Batch(
        verdict=verdict,
        reasons=reasons,
        next_step=next_step(verdict),
        counts=counts,
        items=items,
        unprocessed=unprocessed,
        skipped=skipped,
    )
