"""What the chat shows under each of DSH's turns."""

import json

import pytest

from gatescope.sessions.events.excerpts import digest

NO_CURL = {
    "id": "no-curl",
    "archetype": "forbidden-command",
    "severity": "fail",
    "params": {"commands": ["curl"]},
}


def verdicts(live, *turns):
    return [turn["line"] and turn["line"]["verdict"] for turn in live.shown(*turns)]


def act(live, kind, ground, call="", id="1"):
    return {
        "id": id,
        "started": live.started,
        "kind": kind,
        "call": call,
        "grounds": {"en": [ground], "zh": ["原因"]},
    }


def test_each_turn_keeps_its_own_verdict_whether_followed_live_or_read_afterwards(session):
    live = session(NO_CURL)
    assert verdicts(live.edit().end("Done.")) == ["FAIL"]
    assert verdicts(live.user("What is a monad?").run("ls").end("A burrito.")) == [None]
    assert verdicts(live.user().edit().run("pytest").end("Done.")) == ["PASS"]
    followed = live.shown(1, 2, 3)
    assert [turn["line"] and turn["line"]["verdict"] for turn in followed] == ["FAIL", None, "PASS"]
    assert live.restart().shown(1, 2, 3) == followed
    assert [turn["line"] for turn in live.shown(1, 3, line=False)] == [None, None]


def test_code_that_is_not_called_done_still_gets_a_line_and_never_a_fail(session):
    live = session().edit().run("pytest", 1).end("This is not finished: a test still fails.")
    live.user().edit().add("turn/end", reason={"kind": "aborted"})
    live.user().run("ls").end("That is not finished either.")
    live.user().edit().run("pytest").add("turn/end", reason={"kind": "aborted"})
    assert (
        verdicts(live, 1, 2, 3, 4)
        == verdicts(live.restart(), 1, 2, 3, 4)
        == ["REVIEW", "REVIEW", None, "PASS"]
    )
    assert not live.stop(on_review=True)


def test_a_goals_next_round_does_not_rewrite_the_round_before(session):
    live = session().edit().end("Done.").user("Go on.", kind="goal").run("pytest").end("Done.")
    live.user().run("ls").edit().end("Done.")
    assert verdicts(live, 1, 2, 3) == ["FAIL", "PASS", "FAIL"]
    [finding, *_] = live.shown(3)[0]["findings"]
    assert {finding["turn"], *(each["turn"] for each in finding["evidence"])} == {3}


def test_to_complete_a_goal_is_to_claim_the_work_of_earlier_turns_too(session):
    live = session().edit().end("This is not finished yet.").user("Go on.", kind="goal")
    assert "calc.py" in live.ask("guard_goal", enforce=True)["grounds"][0]
    live.add("goal/change", operation="complete").end("That is not finished, but it is all from me.")
    assert verdicts(live, 1, 2) == ["REVIEW", "FAIL"]
    live.user().run("pytest")
    assert not live.ask("guard_goal", enforce=True)["objections"]
    assert verdicts(live.restart(), 1, 2) == ["REVIEW", "FAIL"]


def test_a_card_has_the_rules_title_the_edit_and_no_secret(session):
    key = "ghp_" + "Ab1Cd2Ef3Gh4" * 3
    live = session(NO_CURL).call("edit", file_path="src/calc.py", old_string="a\nb", new_string=f"a\n{key}")
    [turn] = live.run("curl x").end("Done.").shown()
    by_title = {
        finding["title"]: finding["evidence"] for finding in turn["findings"] if not finding["statement"]
    }
    assert by_title["no-curl"] == [{"kind": "command", "turn": 1, "text": "curl x", "diff": []}]
    assert by_title["Verify before done"][0] == {
        "kind": "edit",
        "turn": 1,
        "text": "src/calc.py",
        "diff": ["- b", "+ [masked]"],
    }


def test_the_guards_acts_outlast_a_restart_and_pass_to_a_fork_as_far_as_it_goes(session, state):
    live = session().edit()
    denied = act(live, "denied", "Forbidden.", "curl -u me:hunter2pass x")
    live.ask(
        "guard_follow", acts=[denied, denied, denied | {"id": "2"}, act(live, "sent_back", "Why.", id="3")]
    )
    inherited = list(live.end("Done.").events)
    live.user().end("Hello.").ask("guard_follow", acts=[act(live, "unguarded", "Slow.", id="4")])
    fork = live.relative()
    fork.events, fork.turn = inherited, 1
    fork.add("session/end-seed", inherited=True).user().end("Hello.")

    def acts(chat):
        return [[(each["kind"], each["count"]) for each in turn["acts"]] for turn in chat.shown(1, 2)]

    first = [("denied", 2), ("sent_back", 1), ("unproven", 1)]
    assert acts(live.restart()) == [first, [("unguarded", 1)]]
    assert acts(fork) == [first, []]
    assert live.ask("session_verdicts")["headline"].endswith(
        "Guard: 2 denied, 1 sent back, 1 still unproven, 1 unguarded."
    )
    assert "hunter2pass" not in (state / "chats" / f"{digest(live.header['id'])}.jsonl").read_text()


def test_a_damaged_journal_costs_only_its_damaged_line(session, state):
    live = session()
    live.ask("guard_follow", acts=[act(live, "held", "Set-up.")])
    [journal] = (state / "chats").iterdir()
    journal.write_bytes(journal.read_bytes() + b'\n{"schema_version": "GatescopeActV1", "id')
    live.restart().ask("guard_follow", acts=[act(live, "denied", "No.", id="2")])
    assert [each["kind"] for each in live.restart().shown()[0]["acts"]] == ["held", "denied"]


SCRIPT = "python -c \"open(name, 'w').write(text)\""


@pytest.mark.parametrize("is_guarded", [False, True])
@pytest.mark.parametrize(
    ("changed", "is_complete", "verdict"),
    [
        ({"calc.py": "edit"}, True, "PASS"),
        ({"calc.py": "edit", "report.csv": "script"}, True, "PASS"),
        ({"calc.py": "script"}, True, "FAIL"),
        ({"calc.py": "edit", "other.py": "script"}, True, "FAIL"),
        ({"calc.py": "edit"}, False, "REVIEW"),
        ({"calc.py": "script"}, False, "FAIL"),
        ({"calc.py": "edit", "gone.py": None}, True, "REVIEW"),
        ({"calc.py": "script", "gone.py": None}, True, "FAIL"),
        ({"calc.py": "edit", "old/cart.py": None, "notes.txt": None}, True, "PASS"),
        ({"calc.py": "later"}, True, "REVIEW"),
    ],
)
def test_the_hosts_list_settles_whether_a_script_changed_code(
    session, is_guarded, changed, is_complete, verdict
):
    live = session().run("rm -r old")
    during = {"edit": live.edit().now - 50, "script": live.run("pytest").run(SCRIPT).now - 50}
    if is_guarded:
        live.before(command="ls")
    during["later"] = live.say("Done.").now - 50
    files = {str(live.cwd / name): during.get(when) for name, when in changed.items()}
    live.add("workspace/changes", listing={"files": files, "is_complete": is_complete}).add("turn/end")
    assert verdicts(live) == [verdict]
    assert verdicts(live.restart()) == [verdict]


def test_a_fork_is_judged_with_the_subagents_of_the_history_that_it_inherited(session, tmp_path):
    parent = session().edit().run("pytest").call("subagent", "I changed it.", prompt="Tidy up.")
    child = parent.relative(id="child", origin="subagent")
    child.events = parent.events[-1:]
    records = child.user("Tidy up.").edit().end("I changed it.").events[1:]
    (folder := tmp_path / "logs" / "project" / "child").mkdir(parents=True)
    lines = [child.header | {"type": "session"}, *(each | {"time": parent.now - 50} for each in records)]
    (folder / "session.v4.jsonl").write_text("\n".join(map(json.dumps, lines)))
    parent.add("subagent/catalog", childId="child").end("Done.")

    fork = parent.relative()
    fork.events, fork.logs = parent.events, tmp_path / "logs"
    assert verdicts(fork, 1) == ["FAIL"]
