"""The runs and tasks that the chat shows, and the core's answer to their cards."""

import json
from pathlib import Path

import pytest

from gatescope.tools.catalog import TOOLS
from gatescope.tools.check import gate_check
from gatescope.tools.dsh.card import card
from gatescope.tools.tool import Caller
from scores.samples import gate, records, write
from support.logs import Claude


@pytest.fixture
def live(session, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return session()


def ticketed(live, tool, subject, run_ids, label, **more):
    ticket = {
        "version": 1,
        "tool": tool,
        "subject": subject,
        "label": label,
        "question": {"run_ids": run_ids},
    }
    live.add("tool/result", meta={"gatescope": ticket | more})


def check(live, name, score=0.9, threshold=0.8, policy="policy.json"):
    Path(name).parent.mkdir(exist_ok=True)
    paths = write(name, records(score)), write(policy, gate({"threshold": threshold}))
    run_id = gate_check({"archive_path": paths[0], "policy_path": paths[1]}, Caller(live.cwd)).run_id
    ticketed(live, "gate_check", f"{live.cwd / name}\n{live.cwd / policy}", [run_id], Path(name).name)
    return run_id


def now(live, *run_ids, **question):
    live.ask("guard_follow")
    return card({"run_ids": run_ids} | question, Caller(live.cwd, live.header["id"]))


def chips(live):
    runs = [(run["label"], now(live, **run["question"])) for run in live.shown()[0]["runs"]]
    return [(label, each.verdict, bool(each.runs[0].loosened)) for label, each in runs]


def test_a_batch_is_a_pass_only_if_every_file_has_a_current_pass_that_the_log_names(live, state):
    first, second, unnamed = check(live, "a.json"), check(live, "b.json"), check(live, "c.json")
    live.events.pop()
    assert now(live, first, second).verdict == "PASS"
    files = sorted(state.rglob("*"))
    assert now(live, first, unrecorded=["FAIL"]).verdict == "FAIL"
    for doubtful in (
        now(live),
        now(live, first, "gone"),
        now(live, first, unnamed),
        now(live, first, unrecorded=["REVIEW"]),
        now(live, unrecorded=["PASS"]),
    ):
        assert doubtful.verdict == "REVIEW"
    assert sorted(state.rglob("*")) == files
    for valid in (now(live, unnamed), now(live, first, faith=0.99)):
        assert valid.verdict == "REVIEW" and "no longer holds" not in json.dumps(valid.value("en"))


def test_a_pass_under_a_looser_policy_says_so_and_stands_beside_the_fail(live):
    check(live, "scores.json", 0.5)
    check(live, "scores.json", 0.5, threshold=0.4)
    assert chips(live) == [("scores.json", "FAIL", False), ("scores.json", "PASS", True)]
    assert live.ask("session_verdicts")["headline"] == "Runs: 1 FAIL, 1 PASS under a looser gate."
    check(live, "scores.json", 0.9)
    assert chips(live) == [("scores.json", "PASS", False)]


def test_chips_tell_apart_two_files_of_one_name_and_two_policies_for_one_file(live):
    for name in ("old/scores.json", "new/scores.json", "new/other.json"):
        check(live, name)
    check(live, "new/other.json", threshold=0.85, policy="strict.json")
    assert [label for label, *_ in chips(live)] == [
        "old/scores.json",
        "new/scores.json",
        "other.json · policy.json",
        "other.json · strict.json",
    ]


def test_an_audits_card_names_the_turn_in_which_each_thing_happened(live, home):
    log = (
        Claude(live.cwd).user().edit().say("I changed it.").user().say("All tests pass.").user().say("Hello.")
    )
    log.save(home / ".claude/projects/shop")
    run_id = TOOLS["session_audit"]({}, Caller(live.cwd, log.id)).run_id
    ticketed(live, "session_audit", log.id, [run_id], "")
    turns = {each.reason.en.split()[0]: each.turn for each in now(live, run_id).runs[0].findings}
    assert turns == {"Not": 1, "Says": 2}


def test_a_task_is_shown_as_its_last_call_left_it(live):
    def after(state, run_ids, *reasons):
        ticketed(live, "gate_bind", "fix", run_ids, "fix", state=state, said={"en": {"reasons": reasons}})
        [task] = live.shown()[0]["tasks"]
        return task["state"], task["refusals"], task["question"]["run_ids"]

    assert after("open", ["a"]) == ("open", [], ["a"])
    assert after("refused", [], "Looser.") == ("refused", ["Looser."], ["a"])
    assert after("refused", ["a"], "It fails.") == ("refused", ["Looser.", "It fails."], ["a"])
    assert after("open", ["b"]) == ("open", [], ["b"])
    assert after("complete", ["b"], "It passes.") == ("complete", [], ["b"])
    assert after("open", ["b"]) == ("complete", [], ["b"])
    assert after("open", ["c"]) == ("open", [], ["c"])
