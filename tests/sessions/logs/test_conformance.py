import json
from collections import Counter

import pytest


@pytest.mark.parametrize("source", ["claude-code", "codex"])
def test_counts_match_the_expected_ones(gatescope, shared, listed, source):
    expected = json.loads((shared / "data/logs/expected.json").read_text())[source]
    listed(shared / "data/logs")
    found = gatescope("sessions", "--source", source, "--limit", 0, "--json").json
    assert {key: found["totals"][key] for key in expected["totals"]} == expected["totals"]
    sessions, threads = {session["id"]: session for session in found["sessions"]}, expected["sessions"]
    assert sessions.keys() == {thread.get("parent") or name for name, thread in threads.items()}
    for name, own in threads.items():
        if own.get("parent") or "tokens" not in own:
            continue
        family = [own, *(thread for thread in threads.values() if thread.get("parent") == name)]
        session = sessions[name]
        assert session["turns"] == own["typed_prompts"] + own.get("prompt_commands", 0), name
        assert session["tool_calls"] == sum(
            t["tool_calls"] + t.get("subagent_tool_calls", 0) for t in family
        ), name
        assert +Counter(session["tokens"]) == sum((Counter(t["tokens"]) for t in family), Counter()), name
        assert session["subagents"] == own.get("subagents", session["subagents"]), name


@pytest.mark.parametrize("version", ["0.1.0-rc.8", "0.1.5-rc.1", "0.2.1-rc.2"])
def test_dsh_usage_matches_what_the_model_reported(shared, listed, version):
    folder = shared / "data/logs/dsh" / version
    sessions = {session["id"]: session for session in listed(folder)["sessions"]}
    for name, scenario in json.loads((folder / "truth.json").read_text()).items():
        spent = [
            use for uses in scenario["totals"].values() for purpose, use in uses.items() if purpose != "title"
        ]
        own = [sessions[session] for session in scenario["totals"] if session in sessions]
        for ours, theirs in {
            "input": "uncached_input",
            "cache_read": "cache_read",
            "output": "output",
        }.items():
            assert sum(session["tokens"][ours] for session in own) == sum(use[theirs] for use in spent), name


def test_the_doctor_passes_each_reader(gatescope, shared, listed):
    listed(shared / "data/logs")
    checks = gatescope("doctor", "--json").json["checks"]
    sound = {check["name"] for check in checks if check["state"] == "ok"}
    assert sound >= {"logs/claude-code", "logs/codex", "logs/dsh"}
