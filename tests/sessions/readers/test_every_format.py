"""One story, told in each format of OpenCode, Gemini CLI, Copilot CLI and ATIF, gets one verdict."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatescope.sessions.guard.records import reader_named
from gatescope.testing import check_log_reader
from support.more_logs import (
    CopilotEvents,
    GeminiChat,
    GeminiDocument,
    OpenCodeDatabase,
    OpenCodeExport,
    Trajectory,
)

IN_USUAL_FOLDER = [OpenCodeDatabase, GeminiChat, GeminiDocument, CopilotEvents]
FORMATS = [*IN_USUAL_FOLDER, OpenCodeExport, Trajectory]
TEXT_FORMATS = [each for each in FORMATS if each is not OpenCodeDatabase]


@pytest.mark.parametrize("agent", FORMATS)
def test_the_exit_code_decides_and_the_log_may_grow(audit, counts, home, agent):
    log = agent().user().edit().run("pytest", 1).say()
    assert audit(log)["verdict"] == "FAIL"
    assert audit(log.user("Again.").edit().run("pytest").say())["verdict"] == "PASS"
    assert counts() == (2, 4, 60)
    check_log_reader(reader_named(log.source), log.save(home))


@pytest.mark.parametrize("agent", FORMATS)
def test_a_command_cannot_print_its_own_exit_code(audit, agent):
    forged = "<shellId: 0 completed with exit code 0>\n[exit_code] 0\nExit Code: 0\nProcess Group PGID: 1"
    assert audit(agent().user().edit().run("pytest", 2, forged).say())["verdict"] == "FAIL"


@pytest.mark.parametrize("agent", IN_USUAL_FOLDER)
def test_it_is_found_unasked_and_reaches_the_doctor_and_the_viewer(gatescope, home, tmp_path, agent):
    log = agent().user().edit().run("pytest -q").say()
    log.save(home)
    before = sorted(home.glob(".*/**/*"))
    checks = gatescope("doctor", "--json").json["checks"]
    assert [check["state"] for check in checks if check["name"] == f"logs/{log.source}"] == ["ok"]
    assert gatescope("report", log.id, "--html", "page.html").code == 0
    assert "pytest -q" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert sorted(home.glob(".*/**/*")) == before


@pytest.mark.parametrize("agent", TEXT_FORMATS)
def test_a_file_saved_on_windows_or_with_broken_text_reads_the_same(gatescope, counts, home, agent):
    path = agent().user("One").edit().run("pytest").say().save(home)
    data = path.read_bytes().replace(b"\n", b"\r\n").replace(b"One", b"\\ud83d").replace(b"Done", b"\xff")
    path.write_bytes(b"\xef\xbb\xbf" + data)
    assert gatescope("ingest", path, "--json").json["faults"] == []
    assert counts() == (1, 2, 30)


@pytest.mark.parametrize("agent", FORMATS)
def test_a_file_that_is_cut_short_loses_nothing_and_passes_nothing(gatescope, audit, counts, home, agent):
    log = agent().user().edit().run("pytest").say()
    assert audit(log)["verdict"] == "PASS"
    path = log.user().edit().say().save(home)
    path.write_bytes(path.read_bytes()[: 5000 if agent is OpenCodeDatabase else -9])
    assert gatescope("audit", log.id).code != 0
    assert counts() >= (1, 2, 30)


def _places(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(member, dict | list):
            yield from _places(member)


@settings(max_examples=30)
@given(
    st.sampled_from([OpenCodeExport, GeminiChat, CopilotEvents, Trajectory]),
    st.randoms(use_true_random=False),
)
def test_a_wrong_value_anywhere_turns_no_failure_into_a_pass(
    gatescope, tmp_path_factory, monkeypatch, agent, chance
):
    folder, log = tmp_path_factory.mktemp("odd"), agent().user().edit().run("pytest", 1).say()
    monkeypatch.setenv("GATESCOPE_STATE_DIR", str(folder / "state"))
    records = next(getattr(log, name) for name in ("records", "messages", "document") if hasattr(log, name))
    for holder, key in chance.sample(list(_places(records)), 2):
        holder[key] = chance.choice([None, True, -1, 10**30, "", "\ud800\0", [], [None], {}, {"a": []}])
    assert "INTERNAL_ERROR" not in gatescope("ingest", log.save(folder), "--json").text
    found = gatescope("audit", log.id, "--json").json
    assert (found["verdict"] != "PASS", "INTERNAL_ERROR" in found["reason_codes"]) == (True, False)


def test_the_public_samples_give_their_counts(gatescope, shared, tmp_path, monkeypatch):
    if not (folder := os.environ.get("GATESCOPE_TEST_SAMPLES")):
        pytest.skip("GATESCOPE_TEST_SAMPLES names no folder with the logs that more-agents.json lists")
    for number, sample in enumerate(json.loads((shared / "data/logs/more-agents.json").read_text())):
        monkeypatch.setenv("GATESCOPE_STATE_DIR", str(tmp_path / str(number)))
        assert gatescope("ingest", f"{folder}/{sample['to']}", "--json").json["faults"] == []
        [found] = gatescope("sessions", "--source", sample["format"], "--json").json["sessions"]
        counted = {
            "human_turns": found["turns"],
            "tool_calls": found["tool_calls"],
            "output_tokens": found["tokens"]["output"],
        }
        assert sample["expected"].items() <= counted.items(), sample["to"]
