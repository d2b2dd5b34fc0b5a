"""Files that are damaged on disk, or that change while they are judged."""

import json
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scores.samples import policy, records, write

_MEDDLER = """
    import pathlib
    from gatescope.api import Match, ScoreReader, hookimpl

    class Meddler(ScoreReader):
        name = "meddler"

        def recognise(self, file):
            file.path.write_bytes(pathlib.Path("next.json").read_bytes())
            return Match.NO

        def read(self, file):
            raise NotImplementedError

    @hookimpl
    def gatescope_readers():
        return [Meddler()]
"""


def flipped(data, chance, start=0, end=None):
    at = chance.randrange(start, end or len(data))
    return data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]


def test_no_flipped_bit_in_a_receipt_goes_unnoticed(gatescope, files, state):
    run = gatescope("check", "good.json", "--policy", "policy.json", "--json").json["run_id"]
    path, chance = state / "runs" / run / "receipt.json", random.Random(1)
    sound = path.read_bytes()
    for _ in range(200):
        path.write_bytes(flipped(sound, chance))
        answer = gatescope("status", run, "--json").json
        if answer["verdict"] == "PASS":  # as when 1e-5 becomes 1E-5
            assert json.loads(path.read_bytes()) == json.loads(sound)
        else:
            assert answer["reason_codes"][0] in ("RECEIPT_INVALID", "RECEIPT_TOO_NEW")


@pytest.fixture
def store(gatescope, unchecked, state):
    assert gatescope("ingest", "logs").code == 0
    return state / "sessions.sqlite3"


def test_no_flipped_bit_in_stored_events_goes_unnoticed(gatescope, unchecked, store):
    with closing(sqlite3.connect(store, isolation_level=None)) as db:
        [(sound,)], chance = db.execute("SELECT events FROM chunks").fetchall(), random.Random(1)
        before = gatescope("audit", unchecked.id, "--json").json["reasons"]
        for _ in range(60):
            db.execute("UPDATE chunks SET events = ?", (flipped(sound, chance),))
            answer = gatescope("audit", unchecked.id, "--json").json
            assert answer["reason_codes"] == ["STORE_DAMAGED"] or answer["reasons"] == before


@pytest.mark.parametrize("filler", [b"\0", b"\xff"])
def test_a_wiped_page_of_the_store_is_named_or_harmless(gatescope, unchecked, store, filler):
    sound, named = store.read_bytes(), 0
    for start in range(4096, len(sound), 4096):
        store.write_bytes(sound[:start] + filler * 4096 + sound[start + 4096 :])
        answer = gatescope("audit", unchecked.id, "--json").json
        assert answer["verdict"] == "FAIL" or answer["reason_codes"] == ["STORE_DAMAGED"]
        named += answer["verdict"] != "FAIL"
    assert named


@pytest.mark.parametrize("rows", [2, 40_000], ids=["held in memory", "streamed"])
@pytest.mark.parametrize(("first", "then"), [(0.9, 0.1), (0.1, 0.9)])
def test_a_file_that_changes_while_it_is_checked_leaves_no_current_pass(
    gatescope, install_plugin, rows, first, then
):
    write("next.json", records(*[then] * rows))
    files = write("scores.json", records(*[first] * rows)), "--policy", write("policy.json", policy())
    install_plugin(_MEDDLER)
    answer = gatescope("check", *files, "--json").json
    assert Path("scores.json").read_bytes() == Path("next.json").read_bytes()
    if answer["run_id"]:
        assert answer["metrics"][0]["mean"] == first
        answer = gatescope("status", answer["run_id"], "--json").json
    assert answer["reason_codes"] in (["INPUT_CHANGED"], ["FILE_CHANGING"])
