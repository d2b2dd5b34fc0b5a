"""A state folder that is full or read-only. Bubblewrap mounts real ones, even for root."""

import json
import resource
import shutil
import subprocess
import sys

import pytest

from support.logs import Claude

CHECK = ("--policy", "policy.json")


def run(*arguments, within=(), **options):
    command = [*within, sys.executable, "-m", "gatescope", *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr and "INTERNAL_ERROR" not in done.stdout
    return done.returncode, json.loads(done.stdout)


@pytest.fixture
def mounted(state):
    if not shutil.which("bwrap") or subprocess.run(["bwrap", "--ro-bind", "/", "/", "true"]).returncode:
        pytest.skip("needs bubblewrap, on a system that lets it make namespaces")
    state.mkdir(exist_ok=True)
    return lambda *mount: ["bwrap", "--dev-bind", "/", "/", *mount, state]


def test_on_a_full_disk_nothing_passes_and_a_fail_stands(files, unchecked, mounted):
    full = mounted("--size", "4096", "--tmpfs")
    answers = [run("check", name, *CHECK, within=full) for name in ("good.json", "bad.json")]
    assert [code for code, _ in answers] == [2, 1]
    assert all("RECEIPT_NOT_SAVED" in answer["reason_codes"] for _, answer in answers)
    assert run("ingest", "logs", within=full)[1]["reason_codes"] == ["STORE_UNUSABLE"]
    assert not run("doctor", within=full)[1]["ready"]


def test_a_read_only_folder_gives_no_new_pass_and_still_answers_for_old_ones(
    gatescope, files, unchecked, mounted, state
):
    earlier = gatescope("check", "good.json", *CHECK, "--json").json["run_id"]
    gatescope("ingest", "logs")
    read_only = mounted("--ro-bind", state)
    assert run("status", earlier, within=read_only)[0] == 0
    assert [run("check", name, *CHECK, within=read_only)[0] for name in ("good.json", "bad.json")] == [2, 1]
    assert run("audit", unchecked.id, within=read_only)[1]["reason_codes"] == ["STORE_UNUSABLE"]


def test_an_ingest_that_runs_out_of_room_loses_nothing_and_can_be_finished(gatescope, unchecked, tmp_path):
    gatescope("ingest", "logs")
    (tmp_path / "logs" / unchecked.name).unlink()
    for _ in range(30):
        log = Claude()
        for _ in range(20):
            log.user().edit().say()
        log.save(tmp_path / "logs")
    for room in (40_000, 300_000):
        limit = resource.RLIMIT_FSIZE, (room, room)
        code, answer = run("ingest", "logs", preexec_fn=lambda limit=limit: resource.setrlimit(*limit))
        assert (code, answer["reason_codes"]) == (2, ["STORE_UNUSABLE"])
    assert gatescope("ingest", "logs", "--json").json["totals"]["turns"] == 602
    assert gatescope("audit", unchecked.id).code == 1
