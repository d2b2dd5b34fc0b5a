import base64
import hashlib
import json
import shutil
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key

from gatescope.base.messages import Problem
from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.receipts.attestation import envelope, keys
from gatescope.receipts.recompute import recompute
from scores.samples import cases, check, gate, outcome, write


@pytest.fixture
def send(gatescope, tmp_path, monkeypatch):
    """Signs a run, then moves to another machine: other folders, other file names, no key of its own."""

    def move(run):
        assert gatescope("export", run, "--format", "attestation", "--output", "signed").code == 0
        there = tmp_path / "there"
        (there / "files").mkdir(parents=True)
        (there / "signer.pem").write_text(gatescope("key").text)
        shutil.move("signed", there)
        for file in tmp_path.glob("*.json"):
            file.rename(there / "files" / f"{file.stem}.copy")
        monkeypatch.chdir(there)
        monkeypatch.setenv("GATESCOPE_STATE_DIR", str(there / "state"))
        monkeypatch.setenv("GATESCOPE_CONFIG_DIR", str(there / "config"))
        return lambda *files: gatescope("verify", "signed", *files, "--key", "signer.pem", "--json").json

    return move


def payload():
    return base64.b64decode(json.loads(Path("signed").read_bytes())["payload"])


@pytest.mark.parametrize("kind", ["scores", "replay"])
def test_another_machine_checks_the_signature_and_recomputes_the_verdict(run_of, send, kind):
    verify = send(run_of(kind))
    assert (outcome(verify()), verify()["recomputed"]) == (("PASS", "SIGNATURE_ONLY"), False)
    assert (outcome(verify("files"))[:2], verify("files")["recomputed"]) == (
        ("PASS", "VERDICT_RECOMPUTED"),
        True,
    )
    assert not Path("state").exists()


def test_an_audit_is_signed_and_says_that_it_cannot_be_recomputed(run_of, send):
    answer = send(run_of("session"))("files")
    assert (outcome(answer), answer["recomputed"]) == (("PASS", "AUDIT_SIGNED"), False)
    assert json.loads(payload())["subject"]


def test_it_is_a_standard_envelope_and_holds_no_path(run_of, send, tmp_path):
    send(run_of("scores"))
    signature = base64.b64decode(json.loads(Path("signed").read_bytes())["signatures"][0]["sig"])
    signed = f"DSSEv1 28 application/vnd.in-toto+json {len(payload())} ".encode() + payload()
    load_pem_public_key(Path("signer.pem").read_bytes()).verify(signature, signed)
    statement, digest = (
        json.loads(payload()),
        hashlib.sha256(Path("files/scores.copy").read_bytes()).hexdigest(),
    )
    assert statement["_type"] == "https://in-toto.io/Statement/v1"
    assert {"name": "scores.json", "digest": {"sha256": digest}} in statement["subject"]
    assert tmp_path.name.encode() not in payload()


def test_other_files_are_review(run_of, send):
    verify = send(run_of("scores"))
    write("files/policy.copy", gate({"threshold": 0}))
    assert outcome(verify("files")) == ("REVIEW", "FILE_NOT_GIVEN")


def test_a_fail_stays_a_fail_and_an_edit_or_a_lying_signer_makes_no_pass(gatescope, send):
    verify = send(check(gatescope, cases(0), gate())["run_id"])
    assert verify()["verdict"] == verify("files")["verdict"] == "FAIL"
    lie = payload().replace(b'"FAIL"', b'"PASS"')
    write("signed", json.loads(Path("signed").read_bytes()) | {"payload": base64.b64encode(lie).decode()})
    assert outcome(verify()) == ("REVIEW", "SIGNATURE_INVALID")
    Path("signed").write_bytes(envelope.sign(lie, keys.signing_key()))
    assert outcome(verify()) == ("REVIEW", "SIGNATURE_INVALID")
    write("signer.pem", gatescope("key").text)
    assert outcome(verify("files"))[:2] == ("FAIL", "VERDICT_DIFFERS")


def test_a_stranger_needs_the_public_key(gatescope, run_of, send):
    send(run_of("scores"))
    assert outcome(gatescope("verify", "signed", "--json").json) == ("REVIEW", "KEY_NEEDED")
    assert outcome(gatescope("verify", "signed", "--key", "signed", "--json").json) == (
        "REVIEW",
        "PUBLIC_KEY_INVALID",
    )
    assert outcome(gatescope("verify", "files/policy.copy", "--key", "signer.pem", "--json").json) == (
        "REVIEW",
        "NOT_AN_ATTESTATION",
    )


def test_neither_a_forged_nor_a_stale_receipt_is_signed(gatescope):
    run = check(gatescope, cases(0), gate())["run_id"]
    receipt, sign = store.load(run), ("export", run, "--format", "attestation", "--json")
    forged = receipt.model_copy(
        update={"judgement": receipt.judgement.model_copy(update={"verdict": Verdict.PASS})}
    )
    store.receipt_path(run).write_bytes(forged.to_bytes())
    assert recompute(forged).verdict is Verdict.FAIL
    assert outcome(gatescope(*sign).json) == ("REVIEW", "VERDICT_DIFFERS")
    write("scores.json", cases(1))
    assert outcome(gatescope(*sign).json) == ("REVIEW", "NOT_CURRENT")
    with pytest.raises(Problem, match="has changed"):
        recompute(forged)


def test_the_key_is_made_once_and_one_that_is_named_is_never_made_or_shown(gatescope, home, monkeypatch):
    assert gatescope("key").text == gatescope("key").text
    (key,) = (home / "config").iterdir()
    for value, code in [
        (str(home / "absent.pem"), "FILE_NOT_FOUND"),
        (key.read_text(), "KEY_VARIABLE_INVALID"),
    ]:
        monkeypatch.setenv("GATESCOPE_SIGNING_KEY", value)
        answer = gatescope("key", "--json")
        assert (outcome(answer.json), "PRIVATE" in answer.text) == (("REVIEW", code), False)
