import json
import random
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatescope.sessions.events.codec import zstd
from support.logs import Claude, Codex

INGEST = [sys.executable, "-m", "gatescope", "ingest", "--json"]


def plain():
    return Claude().user("One\u2028two").edit().say()


def write(logs, log, data):
    logs.mkdir(exist_ok=True)
    (logs / log.name).write_bytes(data)


@pytest.mark.parametrize(
    "change",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
        lambda data: data.replace(b"One", b"\\ud83d").replace(b"Done", b"\xff"),
        lambda data: data.replace(b'"version": "2.1.100"', b'"version": null').rstrip(),
        lambda data: data.replace(b'"ok"', b'"' + b"x" * 50_000_000 + b'"'),
        lambda data: b"".join(zstd.compress(line) for line in data.splitlines(keepends=True)),
    ],
    ids=["BOM and CRLF", "broken text", "nulls", "50 MB line", "zstd frames"],
)
def test_a_log_as_it_really_comes_gives_the_clean_result(gatescope, logs, change):
    log = plain()
    write(logs, log, change(log.data))
    found = gatescope("ingest", logs, "--json").json
    assert (found["totals"]["turns"], found["totals"]["tokens"]["output"], found["faults"]) == (1, 20, [])


def test_faults_are_counted_by_kind_and_remembered(gatescope, logs):
    log = plain().record("hologram").user(cwd=7).say()
    write(logs, log, b"{oops\n[1]\n" + log.data)
    gatescope("ingest", logs)
    again = gatescope("ingest", logs, "--json").json
    assert {f["kind"]: f["count"] for f in again["faults"]} == {
        "bad_line": 2,
        "unknown_record": 1,
        "wrong_type": 1,
    }
    assert (again["read"], again["totals"]["turns"]) == (0, 2)


def test_a_half_written_line_is_read_next_time(gatescope, logs):
    log = plain()
    write(logs, log, log.data[:-20])
    assert gatescope("ingest", logs, "--json").json["unfinished"] == 1
    write(logs, log, log.data)
    found = gatescope("ingest", logs, "--json").json
    assert (found["unfinished"], found["faults"], found["totals"]["tokens"]["output"]) == (0, [], 20)


@pytest.mark.parametrize(
    ("path", "words"), [("lgos", "does not exist"), ("a.jsonl", "no agent log"), (".", "no agent log")]
)
def test_a_path_with_no_log_is_an_error(gatescope, tmp_path, path, words):
    (tmp_path / "a.jsonl").write_text('{"score": 1}\n')
    done = gatescope("ingest", path)
    assert (done.code, words in done.text) == (2, True)


def test_the_doctor_names_the_version_that_breaks_an_invariant(gatescope, logs):
    def states():
        checks = gatescope("doctor", "--json").json["checks"]
        return [(check["state"], check["detail"]) for check in checks if check["name"] == "logs/claude-code"]

    assert [state for state, _ in states()] == ["skipped"]
    log = plain().say()
    log.records[-1] |= {"version": "9.9.9", "message": {"id": "m", "content": "Hm."}}
    gatescope("ingest", log.save(logs))
    ((state, detail),) = states()
    assert (state, "9.9.9" in detail, gatescope("doctor").code) == ("failed", True, 2)


def test_a_corrupt_store_is_named_and_left_alone(gatescope, state):
    state.mkdir()
    (state / "sessions.sqlite3").write_bytes(b"junk" * 1000)
    assert gatescope("sessions", "--json").json["reason_codes"] == ["STORE_DAMAGED"]
    assert (state / "sessions.sqlite3").read_bytes() == b"junk" * 1000


def _places(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(member, dict | list):
            yield from _places(member)


_ODD = [None, True, -1, 10**30, 1e308, "", "\ud800\0", [], [None], {}, {"a": []}]


@settings(max_examples=25)
@given(st.sampled_from([Claude, Codex]), st.randoms(use_true_random=False))
def test_a_wrong_value_anywhere_stops_no_other_log(gatescope, tmp_path_factory, monkeypatch, agent, chance):
    folder, log = tmp_path_factory.mktemp("odd"), agent().user().edit().run("pytest", 1).say()
    monkeypatch.setenv("GATESCOPE_STATE_DIR", str(folder / "state"))
    for holder, key in chance.sample(list(_places(log.records)), 6):
        holder[key] = chance.choice(_ODD)
    write(folder, log, "".join(json.dumps(record) + "\n" for record in log.records).encode())
    sound = plain()
    sound.save(folder)
    assert gatescope("ingest", folder).code == 0
    assert "FAIL R7" in gatescope("report", sound.id).text
    assert [gatescope(command).code for command in ("sessions", "usage", "rules")] == [0, 0, 0]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for _ in range(40):
        log = Claude()
        for _ in range(40):
            log.user().read(text="x" * 9000).edit().say()
        log.save(folder)
    return folder


def assert_exact(gatescope, corpus):
    found = gatescope("ingest", corpus, "--json").json
    assert (found["totals"]["turns"], found["totals"]["tokens"]["output"], found["faults"]) == (
        1600,
        48_000,
        [],
    )
    assert gatescope("rules", "--rule", "R7", "--json").json["rules"][0]["failed"] == 1600


def test_ingests_killed_at_random_end_in_exact_totals(gatescope, corpus, state):
    chance = random.Random(1)
    for _ in range(4):
        with subprocess.Popen([*INGEST, corpus], stdout=subprocess.DEVNULL) as process:
            while not (state / "sessions.sqlite3-wal").exists() and process.poll() is None:
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.9))
            process.kill()
    assert_exact(gatescope, corpus)


def test_eight_ingests_at_once_end_in_exact_totals(gatescope, corpus):
    processes = [subprocess.Popen([*INGEST, corpus], stdout=subprocess.PIPE) for _ in range(8)]
    assert [json.loads(process.communicate()[0])["totals"]["turns"] for process in processes] == [1600] * 8
    assert_exact(gatescope, corpus)
