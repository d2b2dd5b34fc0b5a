"""Commits whose sessions only the repository's checkpoints hold, as on a CI runner."""

import pytest

from support.team import CHECKPOINTS, verdicts

ONE, TWO, ULID = "a1b2c3d4e5f6", "b1b2c3d4e5f6", "01JZ8K3M4N5P6Q7R8S9T0V1W2X"


def trailer(subject, checkpoint=ONE):
    return f"{subject}\n\nEntire-Checkpoint: {checkpoint}"


@pytest.mark.parametrize(
    ("checkpoint", "ref"), [(ONE, CHECKPOINTS), (ULID, f"refs/entire/checkpoints/2X/{ULID}")]
)
@pytest.mark.parametrize(("code", "verdict"), [(0, "PASS"), (1, "FAIL")])
def test_a_checkpoint_stands_in_for_the_log(team, gatescope, checkpoint, ref, code, verdict):
    agent = team.agent("/home/bo/shop").edit().test(code).commit(trailer("Round", checkpoint))
    team.keep(checkpoint, agent, ref=ref)
    (commit,) = team.audit()["commits"]
    assert (commit["verdict"], commit["sessions"]) == (verdict, [agent.id])
    assert gatescope("sessions", "--json").json["sessions"] == []


def test_a_persons_commit_is_judged_at_its_time_though_the_log_runs_on(team):
    agent = team.agent("/home/bo/shop").edit().say()
    team.commit(message=trailer("Round"))
    team.keep(ONE, agent.wait(60).user().test().say())
    assert team.audit()["verdict"] == "FAIL"


def test_a_squash_names_its_checkpoints_in_mid_message(team):
    first = team.agent().edit().test().say()
    team.keep(ONE, first)
    second = team.agent().edit("src/tax.py").say()
    team.keep(TWO, second)
    team.commit(message=f"Rounding (#7)\n\n* {trailer('One')}\n\n* {trailer('Two', TWO)}\n\nThanks to all.")
    (commit,) = team.audit()["commits"]
    assert (commit["verdict"], set(commit["sessions"])) == ("FAIL", {first.id, second.id})


@pytest.mark.parametrize(("order", "verdict"), [("edit test", "PASS"), ("test edit", "FAIL")])
def test_one_session_may_check_anothers_work_in_the_same_commit(team, order, verdict):
    sessions = {
        "edit": lambda: team.agent().edit().say(),
        "test": lambda: team.agent().edit("src/tax.py").test().say(),
    }
    agents = [sessions[name]() for name in order.split()]
    team.commit(message=trailer("Round"))
    team.keep(ONE, *agents)
    assert team.audit()["verdict"] == verdict


def test_a_session_that_was_merely_open_is_not_judged(team):
    idle = team.agent("/home/bo/shop")
    super(type(idle), idle).edit("src/scratch.py").say()
    team.keep(ONE, idle, team.agent().edit().test().commit(trailer("Round")))
    assert team.audit()["verdict"] == "PASS"


@pytest.mark.parametrize(
    ("log", "code"), [(None, "CHECKPOINT_MISSING"), ("no log\n", "CHECKPOINT_UNREADABLE")]
)
def test_a_checkpoint_that_cannot_be_had_is_never_allowed(team, log, code):
    agent = team.agent().edit().test().commit(trailer("Round"))
    if log:
        team.keep(ONE, agent, log=log)
    answer = team.audit(options=["--allow-unrecorded"])
    assert (verdicts(answer), answer["reason_codes"]) == (["REVIEW"], [code])
    assert team.audit(agent)["verdict"] == "PASS"


def test_a_borrowed_trailer_backs_nothing(team):
    team.keep(ONE, team.agent().edit().test().commit(trailer("Round")))
    team.commit("src/tax.py", message=trailer("Mine"))
    assert verdicts(team.audit()) == ["PASS", "REVIEW"]


@pytest.mark.parametrize(
    ("order", "verdict"), [("helper test", "PASS"), ("test helper", "REVIEW"), ("test Explore", "PASS")]
)
def test_a_subagent_without_a_log_matters_only_after_the_last_check(team, order, verdict):
    agent = team.agent().edit()
    for step in order.split():
        if step == "test":
            agent.test()
        else:
            agent.call("Agent", prompt="Help.", subagent_type=step).result("Done.", agentId="a1")
    team.keep(ONE, agent.commit(trailer("Round")))
    assert team.audit()["verdict"] == verdict


def test_an_idle_session_does_not_back_a_persons_edit_to_a_file_that_it_once_changed(team):
    agent = team.agent().edit().test().say()
    team.commit(message=trailer("Theirs"))
    team.keep(ONE, agent)
    team.commit("src/cart.py", message=trailer("Mine", TWO))
    team.keep(TWO, agent)
    assert verdicts(team.audit()) == ["PASS", "REVIEW"]


def test_a_log_that_ends_before_the_commit_does_not_stand_in_for_a_missing_one(team):
    agent = team.agent().edit().test().commit(trailer("First"))
    team.keep(ONE, agent)
    team.keep(TWO, agent.wait(600).edit().commit(trailer("Second", TWO)))
    stream = f"commit {CHECKPOINTS}\ncommitter T <t@example.invalid> 0 +0000\ndata 0\nfrom {CHECKPOINTS}^0\n"
    team.repo.git("fast-import", "--quiet", stdin=f"{stream}D {TWO[:2]}/{TWO[2:]}/0/full.jsonl\n")
    answer = team.audit()
    assert (answer["reason_codes"], answer["commits"][1]["sessions"]) == (
        ["CHECKPOINT_INCOMPLETE"],
        [agent.id],
    )


def test_a_session_that_only_ran_a_rewriting_tool_is_behind_a_persons_commit(team):
    agent = team.agent().run("git ls-files | xargs sed -i s/old/new/").test().say()
    team.commit("src/cart.py", message=trailer("Rename"))
    team.keep(ONE, agent)
    assert team.audit()["verdict"] == "PASS"


def test_a_session_that_was_merely_open_checks_nothing_for_others(team):
    first = team.agent().edit().commit(trailer("Untested"))
    team.keep(ONE, first)
    elsewhere = team.agent("/home/bo/shop").test().say()
    team.commit("README.md", message=trailer("Docs", TWO))
    team.keep(TWO, elsewhere)
    assert verdicts(team.audit()) == ["FAIL", None]
