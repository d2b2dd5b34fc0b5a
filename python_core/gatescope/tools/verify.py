"""`verify`: an attestation's signature and, given its files, its verdicts."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from gatescope.base.evidence import MIB, Evidence, file_sha256
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.receipts import Attesting
from gatescope.base.validation import Model
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import is_evidence
from gatescope.receipts.attestation.statement import AttestedRange, AttestedRun, read_statement
from gatescope.receipts.recompute import rejudge
from gatescope.scores.reading import MAX_INPUT_BYTES
from gatescope.tools.tool import Caller, PathText, VerdictResult, next_step, tool

_MAX_ATTESTATION_BYTES = 256 * MIB


class VerifyArguments(Model):
    path: PathText
    key: PathText | None = Field(None, description="The signer's public key.")
    files: list[PathText] = Field([], description="Files or folders to recompute from.")


class VerifiedRun(Model):
    """The verdict that was signed for a run, beside the one that holds after checking."""

    run_id: str
    kind: str
    attested_verdict: Verdict
    verdict: Verdict
    recomputed: bool
    commits: AttestedRange | None
    reasons: list[Message]


class Verification(VerdictResult):
    """The gravest verdict of an attestation's runs, and how far they could be checked."""

    signature_valid: bool = False
    key_id: str | None = None
    recomputed: bool = False
    """True if every run was judged again from its files."""
    runs: list[VerifiedRun] = []


@tool(group="scores", read_only=True)
def gate_verify(arguments: VerifyArguments, caller: Caller) -> Verification:
    """Check an attestation's signature and, given its files, its verdict."""
    from gatescope.receipts.attestation import envelope, keys  # cryptography is slow to import

    file = Evidence.read(caller.resolve(arguments.path), _MAX_ATTESTATION_BYTES)
    if not arguments.key and not keys.signing_key_path().is_file():
        raise Problem(Attesting.KEY_NEEDED())
    key = keys.public_key(caller.resolve(arguments.key)) if arguments.key else keys.signing_key().public_key()
    attested = read_statement(envelope.signed_payload(file, key), file.path)
    given = list(_files([caller.resolve(path) for path in arguments.files])) if arguments.files else None
    runs = [_verify(run, given) for run in attested]
    verdict = Verdict.overall(run.verdict for run in runs)
    return Verification(
        verdict=verdict,
        reasons=[
            reason
            for run in sorted(runs, key=lambda run: run.verdict is not verdict)
            for reason in run.reasons
        ],
        next_step=next_step(verdict),
        signature_valid=True,
        key_id=keys.key_id(key),
        recomputed=all(run.recomputed for run in runs),
        runs=runs,
    )


def _files(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from filter(Path.is_file, sorted(path.iterdir()))
        else:
            yield path


def _verify(run: AttestedRun, given: list[Path] | None) -> VerifiedRun:
    verdict, recomputed, facts = run.verdict, False, {"run": run.run_id[:8], "verdict": run.verdict}
    if run.kind in ("session", "commits"):
        reasons = [Attesting.AUDIT_SIGNED(**facts)]
        if run.commits:
            reasons.append(Attesting.COMMITS_SIGNED(base=run.commits.base or "", tip=run.commits.tip))
    elif given is None:
        reasons = [Attesting.SIGNATURE_ONLY(**facts)]
    else:
        try:
            files = {role: _find(run, role, given) for role in run.files if is_evidence(role)}
            hashes = {role: file.sha256 for role, file in run.files.items()}
            found = rejudge(run.kind, files, hashes, run.judges, run.settings, run.used_script)
            recomputed, reasons = True, [Attesting.VERDICT_RECOMPUTED(**facts)]
            if found.verdict is not run.verdict:
                reasons = [
                    Attesting.VERDICT_DIFFERS(run=facts["run"], claimed=run.verdict, found=found.verdict)
                ]
            verdict = Verdict.overall([run.verdict, found.verdict])
            reasons += found.reasons
        except Problem as problem:
            verdict, reasons = Verdict.overall([run.verdict, Verdict.REVIEW]), [problem.message]
    return VerifiedRun(
        run_id=run.run_id,
        kind=run.kind,
        attested_verdict=run.verdict,
        verdict=verdict,
        recomputed=recomputed,
        commits=run.commits,
        reasons=reasons,
    )


def _find(run: AttestedRun, role: str, given: list[Path]) -> Evidence:
    """By content. The suffix takes part in recognising a format, so a renamed file gets its own back."""
    wanted = run.files[role]
    for path in given:
        if path.stat().st_size == wanted.size and file_sha256(path) == wanted.sha256:
            name = None if run.used_script else Path(wanted.name).name  # a script opens the path itself
            file = Evidence.read(path, MAX_INPUT_BYTES, name=name)
            if file.sha256 == wanted.sha256:
                return file
    raise Problem(Attesting.FILE_NOT_GIVEN(run=run.run_id[:8], role=role, name=wanted.name))
