"""`export`: runs as a file for people, for CI or for another machine."""

import uuid
from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from gatescope.base.folders import writable_state, write_atomically
from gatescope.base.messages import Language, Message, Problem
from gatescope.base.phrases.answers import Housekeeping
from gatescope.base.phrases.receipts import Attesting
from gatescope.base.redaction import masked
from gatescope.base.validation import Model
from gatescope.receipts import store
from gatescope.receipts.exports import ExportedRun
from gatescope.receipts.exports.junit import junit
from gatescope.receipts.exports.markdown import markdown
from gatescope.receipts.exports.pull_request import pull_request
from gatescope.receipts.exports.share import share
from gatescope.receipts.freshness import FreshnessChecker
from gatescope.receipts.integrity import masked_copy
from gatescope.receipts.recompute import recompute
from gatescope.tools.tool import Caller, ToolResult, tool

Format = Literal["json", "md", "pr", "share", "junit", "attestation"]
_SUFFIXES = {
    "json": "json",
    "md": "md",
    "pr": "pr.md",
    "share": "share.json",
    "junit": "xml",
    "attestation": "intoto.json",
}


class ExportArguments(Model):
    run_id: str | None = None
    run_ids: list[str] | None = Field(None, min_length=1, max_length=50)
    format: Format

    @model_validator(mode="after")
    def _names_runs_once(self) -> Self:
        if (self.run_id is None) == (self.run_ids is None):
            raise Problem(Housekeeping.RUN_OR_RUNS())
        return self


class Export(ToolResult):
    """The file that was written, in the state folder."""

    path: str
    format: Format
    run_ids: list[str]

    def lines(self) -> Iterator[Message | str]:
        yield Housekeeping.EXPORTED(path=self.path)


@tool(group="scores", read_only=False)
def gate_export(arguments: ExportArguments, caller: Caller) -> Export:
    """Write runs to a new file and give its path. `pr` is a pull request comment; `share` has no paths or
    row text; `attestation` is signed."""
    run_ids = list(dict.fromkeys(map(store.find, arguments.run_ids or [str(arguments.run_id)])))
    checker = FreshnessChecker()
    runs = [ExportedRun(receipt, checker.current_verdict(receipt)) for receipt in map(store.load, run_ids)]
    data = _render(masked(runs), arguments.format, caller.language)
    name = f"{run_ids[0]}-{uuid.uuid4().hex[:8]}"  # so that `forget` finds it
    path = writable_state("exports") / f"{name}.{_SUFFIXES[arguments.format]}"
    write_atomically(path, data)
    return Export(path=str(path), format=arguments.format, run_ids=run_ids)


def _render(runs: list[ExportedRun], format: Format, language: Language) -> bytes:
    match format:
        case "json":
            ids = [run.receipt.run_id for run in runs]
            stored = [masked_copy(store.receipt_path(run_id).read_bytes()) for run_id in ids]
            return (
                stored[0] if len(stored) == 1 else b"[\n" + b",\n".join(map(bytes.strip, stored)) + b"\n]\n"
            )
        case "md":
            return markdown(runs, language)
        case "pr":
            return pull_request(runs, language)
        case "share":
            return share(runs)
        case "junit":
            return junit(runs, language)
        case "attestation":
            return _attestation(runs)


def _attestation(runs: list[ExportedRun]) -> bytes:
    """Anyone who can write to the state folder can forge a receipt, so the files are judged again first."""
    from gatescope.receipts.attestation import envelope, keys, statement  # cryptography is slow to import

    for run in runs:
        receipt, claimed = run.receipt, run.receipt.judgement.verdict
        if run.current.changes:
            raise Problem(Attesting.NOT_CURRENT(run=receipt.run_id, cause=run.current.reasons[0]))
        if not receipt.is_audit and (found := recompute(store.load(receipt.run_id)).verdict) is not claimed:
            raise Problem(Attesting.VERDICT_DIFFERS(run=receipt.run_id, claimed=claimed, found=found))
    return envelope.sign(statement.write_statement([run.receipt for run in runs]), keys.signing_key())
