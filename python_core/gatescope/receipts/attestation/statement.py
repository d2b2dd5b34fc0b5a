"""What is signed. Files are known by their hashes, so nothing in it depends on one machine's paths."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from gatescope.base.judgement import MetricResult
from gatescope.base.messages import Problem, printable
from gatescope.base.phrases.receipts import Attesting
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.component import Identity
from gatescope.plugin_host.decision import is_evidence
from gatescope.receipts.receipt import Receipt

_STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
_PREDICATE_TYPE = "urn:gatescope:verdict:v1"


class AttestedFile(Model):
    """A bound file without its folder."""

    name: str
    size: int
    sha256: str


class AttestedRange(Model):
    """The audited commits, by their full ids."""

    base: str | None
    tip: str
    allow_unrecorded: bool


class AttestedRun(Model):
    """All of a receipt that another machine needs to judge the same files again."""

    run_id: str
    created_at: str
    kind: str
    verdict: Verdict
    reason_codes: list[str]
    metrics: list[MetricResult]
    files: dict[str, AttestedFile]
    audited: dict[str, str]
    """For an audit: the SHA-256 of its workspace model and of its findings."""
    commits: AttestedRange | None = None
    """For an audit of commits: which ones."""
    settings: dict[str, float]
    used_script: bool
    versions: dict[str, str]
    judges: list[Identity]
    core_version: int
    gatescope_version: str

    @classmethod
    def of(cls, receipt: Receipt) -> "AttestedRun":
        files = {
            role: AttestedFile(name=printable(Path(file.path).name), size=file.size, sha256=file.sha256)
            for role, file in receipt.files.items()
        }
        copied = cls.model_fields.keys() & Receipt.model_fields.keys() - {"files"}
        return cls(
            **{name: getattr(receipt, name) for name in copied},
            verdict=receipt.judgement.verdict,
            reason_codes=list(dict.fromkeys(reason.code for reason in receipt.judgement.reasons)),
            metrics=receipt.judgement.metrics,
            files=files,
            audited=receipt.snapshots if receipt.is_audit else {},
            commits=receipt.range and AttestedRange.model_validate(receipt.range, from_attributes=True),
            used_script=bool(receipt.environment),
        )


class Predicate(Model):
    """The part of an in-toto statement whose form Gatescope defines."""

    runs: list[AttestedRun] = Field(min_length=1)


def write_statement(receipts: Sequence[Receipt]) -> bytes:
    """An in-toto statement whose subjects are the evidence and the commits of these runs."""
    predicate = Predicate(runs=[AttestedRun.of(receipt) for receipt in receipts])
    subjects: dict[str, str] = {}
    for run in predicate.runs:
        subjects |= {sha256: role for role, sha256 in run.audited.items()}
        subjects |= {file.sha256: file.name for role, file in run.files.items() if is_evidence(role)}
    tips = dict.fromkeys(run.commits.tip for run in predicate.runs if run.commits)
    statement = {
        "_type": _STATEMENT_TYPE,
        "subject": [
            *({"name": "commit", "digest": {"gitCommit": tip}} for tip in tips),
            *({"name": name, "digest": {"sha256": sha256}} for sha256, name in subjects.items()),
        ],
        "predicateType": _PREDICATE_TYPE,
        "predicate": predicate.model_dump(mode="json"),
    }
    return json.dumps(statement).encode()


def read_statement(payload: bytes, path: Path) -> list[AttestedRun]:
    """The runs in a signed payload. `path` only names the file in an error."""
    try:
        statement = json.loads(payload)
        if (statement["_type"], statement["predicateType"]) != (_STATEMENT_TYPE, _PREDICATE_TYPE):
            raise ValueError
        return Predicate.model_validate(statement["predicate"]).runs
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Problem(Attesting.NOT_AN_ATTESTATION(path=path)) from None
