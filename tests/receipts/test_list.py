import shutil

import pytest

from scores.samples import check, outcome, records


def test_no_runs_is_an_empty_list_and_writes_nothing(gatescope, state):
    result = gatescope("list", "--json")
    assert (result.code, result.json["items"], result.json["damaged"]) == (0, [], [])
    assert not state.exists()


def test_the_newest_runs_come_first_with_their_current_verdicts(gatescope):
    runs = [check(gatescope, records(score))["run_id"] for score in (0.9, 1, 0)]
    listing = gatescope("list", "--limit", 2, "--json").json
    rows = [(run["run_id"], run["historical_verdict"], run["current_verdict"]) for run in listing["items"]]
    assert rows == [(runs[2], "FAIL", "FAIL"), (runs[1], "PASS", "REVIEW")]
    assert listing["total"] == 3


DAMAGE = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:200]),
    "verdict edited": lambda path: path.write_bytes(path.read_bytes().replace(b'"FAIL"', b'"PASS"')),
    "other JSON": lambda path: path.write_text("[]"),
    "deep JSON": lambda path: path.write_text("[" * 100_000),
    "binary": lambda path: path.write_bytes(b"\xff\x00\x80"),
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_receipt_is_review_and_listed_apart(gatescope, state, damage):
    sound, hurt = (check(gatescope, records(0))["run_id"] for _ in range(2))
    DAMAGE[damage](state / "runs" / hurt / "receipt.json")
    status, listing = gatescope("status", hurt, "--json").json, gatescope("list", "--json").json
    assert (*outcome(status), status["historical_verdict"]) == ("REVIEW", "RECEIPT_INVALID", None)
    assert [run["run_id"] for run in listing["items"]] == [sound]
    assert [run["run_id"] for run in listing["damaged"]] == [hurt]


def test_one_runs_receipt_cannot_stand_for_another(gatescope, state):
    shutil.copytree(state / "runs" / check(gatescope, records(1))["run_id"], state / "runs" / "copy")
    assert outcome(gatescope("status", "copy", "--json").json) == ("REVIEW", "RECEIPT_INVALID")


def test_a_receipt_from_a_later_format_asks_for_an_upgrade(gatescope, state):
    run = check(gatescope, records(1))["run_id"]
    path = state / "runs" / run / "receipt.json"
    path.write_bytes(path.read_bytes().replace(b"GatescopeReceiptV2", b"GatescopeReceiptV99"))
    assert outcome(gatescope("status", run, "--json").json) == ("REVIEW", "RECEIPT_TOO_NEW")


def test_damaged_receipts_past_the_limit_are_counted(gatescope, state):
    for name in "abc":
        (state / "runs" / name).mkdir(parents=True)
    assert gatescope("list", "--limit", 1).text.splitlines()[1:] == ["Damaged: and 2 more."]
