"""Commits that local logs show being made."""

import json

import pytest

from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.repos import Repository
from support.team import verdicts

NO_DEPLOY = {
    "id": "D",
    "archetype": "forbidden-command",
    "severity": "fail",
    "params": {"commands": ["deploy"]},
}


def commit_model(team, *rules):
    team.repo.write({".gatescope/workspace-model.json": json.dumps({"schema_version": 1, "rules": rules})})
    team.commit(message="Rules")


def merge(team):
    team.repo.git("branch", "--force", "main", "work")


def test_each_commit_is_judged_as_of_its_own_moment(team):
    agent = team.agent().edit().test().commit("Tested").edit("README.md").commit("Docs")
    agent.edit("src/tax.py").commit("Untested").say()
    team.later(days=7)
    answer = team.audit(agent.user().test().say())
    assert (answer["verdict"], verdicts(answer)) == ("FAIL", ["PASS", None, "FAIL"])
    assert answer["commits"][2]["sha"] == team.repo.head
    assert [commit["sessions"] for commit in answer["commits"]] == [[agent.id]] * 3


def test_what_a_session_breaks_afterwards_is_not_held_against_the_commit(team):
    agent = team.agent().edit().test().commit().say().user().edit().test(1).say()
    assert team.audit(agent)["verdict"] == "PASS"


@pytest.mark.parametrize("then", ["src/tax.py", "README.md"])
def test_work_that_a_later_commit_of_the_range_checked_is_checked(team, then):
    agent = team.agent().edit().commit("First").edit(then).test().commit("Second").say()
    assert team.audit(agent)["verdict"] == "PASS"
    assert team.audit(span="main..work~1")["verdict"] == "FAIL"


def test_the_later_check_may_be_another_sessions_in_another_checkout(team):
    first = team.agent().edit().commit("First").say()
    second = team.agent("/home/bo/shop").edit("src/tax.py").test().commit("Second").say()
    assert verdicts(team.audit(first, second)) == ["PASS", "PASS"]


@pytest.mark.parametrize(
    ("command", "verdict"), [("pytest tests", "PASS"), ("pytest tests/test_tax.py", "FAIL")]
)
def test_another_sessions_check_must_reach_the_work(team, command, verdict):
    first = team.agent().edit().commit("First").say()
    second = team.agent().edit("src/tax.py").run(command, output="3 passed in 0.1s").commit("Second").say()
    assert verdicts(team.audit(first, second)) == [verdict, "PASS"]


def test_a_check_that_never_had_the_work_is_none(team):
    first = team.agent().edit().commit("First").say()
    team.repo.git("switch", "--create", "other", "main")
    second = team.agent().edit("src/tax.py").test().commit("Second").say()
    team.repo.git("rebase", "work", at=team.later(hours=1))
    assert verdicts(team.audit(first, second, span="main..other")) == ["FAIL", "PASS"]


def test_code_without_a_session_needs_review_unless_allowed(team):
    team.commit("src/tax.py")
    assert team.audit()["reason_codes"] == ["NO_SESSION"]
    allowed = team.audit(options=["--allow-unrecorded"])
    assert (allowed["verdict"], allowed["commits"][0]["unrecorded"]) == ("PASS", True)
    assert team.repo.head[:7] in allowed["notes"][0]


def test_a_range_without_code_passes_and_an_empty_one_does_not(team):
    assert team.audit()["reason_codes"] == ["RANGE_EMPTY"]
    team.commit("docs/guide.md")
    answer = team.audit()
    assert (answer["verdict"], verdicts(answer)) == ("PASS", [None])


def test_source_that_no_session_touched_is_named_and_needs_review(team):
    agent = team.agent().edit().test()
    team.change("src/by_hand.py")
    answer = team.audit(agent.commit().say())
    assert (answer["verdict"], answer["commits"][0]["untouched"]) == ("REVIEW", ["src/by_hand.py"])
    assert team.audit(options=["--allow-unrecorded"])["verdict"] == "PASS"


def test_what_a_generator_may_have_written_is_only_named(team):
    agent = team.agent().edit().run("python scripts/generate.py")
    team.change("src/generated.py")
    answer = team.audit(agent.test().commit().say())
    assert answer["verdict"] == "PASS" and "src/generated.py" in answer["notes"][0]


def test_an_earlier_commits_edit_does_not_account_for_a_persons(team):
    agent = team.agent().edit().test().commit("Mine").say()
    merge(team)
    team.change("src/cart.py")
    assert (
        team.audit(agent.user("Commit my change.").run("./status.sh").commit("Theirs").say())["verdict"]
        == "REVIEW"
    )


@pytest.mark.parametrize("pruned", [False, True])
@pytest.mark.parametrize("options", [(), ("--quiet",)])
def test_a_commit_is_followed_through_a_rewording_and_a_rebase(team, pruned, options):
    agent = team.agent().edit().commit("Round", *options).say()
    team.commit(message="Reworded", options=["--amend"])
    team.repo.git("switch", "main")
    team.commit("src/other.py")
    team.repo.git("rebase", "main", "work", at=team.later())
    if pruned:
        team.repo.git("reflog", "expire", "--expire=all", "--all")
        team.repo.git("gc", "--prune=now")
    (commit,) = team.audit(agent)["commits"]
    assert (commit["verdict"], commit["sessions"]) == ("FAIL", [agent.id])


@pytest.mark.parametrize("options", [(), ("--quiet",)])
def test_the_agents_own_amend_moves_the_moment(team, options):
    agent = (
        team.agent().edit().test().commit().wait(60).edit().commit("Round more", "--amend", *options).say()
    )
    team.repo.git("rebase", "--force-rebase", "main", at=team.later())
    assert team.audit(agent)["verdict"] == "FAIL"


def test_code_that_a_person_amended_in_is_not_backed(team):
    agent = team.agent().edit().test().commit().say()
    team.commit("src/cart.py", message="Round the total", options=["--amend"])
    assert team.audit(agent)["reason_codes"] == ["FILES_ALTERED"]


def test_a_squash_is_judged_at_its_last_commit(team):
    agent = team.agent().edit().test().commit("One").edit("src/tax.py").commit("Two").say()
    team.repo.git("reset", "--soft", "main")
    team.commit(message="Rounding (#7)\n\n* One\n\n* Two")
    assert verdicts(team.audit(agent)) == ["FAIL"]


def test_a_subject_alone_ties_nothing(team):
    agent = team.agent().edit().test().commit("Fix tests").say()
    merge(team)
    team.commit("src/cart.py", message="Fix tests")
    assert team.audit(agent)["commits"][0]["sessions"] == []


def test_a_merge_is_judged_only_for_what_it_resolves(team):
    for path, expected in (("src/other.py", None), ("src/cart.py", "REVIEW")):
        team.commit("src/cart.py")
        team.repo.git("switch", "main")
        team.commit(path)
        team.repo.git("switch", "work")
        team.repo.git("merge", "--no-commit", "--strategy-option=ours", "main")
        team.commit(*[path] * bool(expected), message="Merge")
        assert verdicts(team.audit())[-1] == expected


def test_a_pull_request_is_judged_by_its_bases_model(team):
    commit_model(team, NO_DEPLOY)
    merge(team)
    commit_model(team, NO_DEPLOY | {"enabled": False})
    agent = team.agent().run("deploy").edit("README.md").commit("Docs").edit().test().commit("One")
    agent.edit().test().commit("Two").run("deploy").say()
    assert verdicts(team.audit(agent)) == [None, None, "FAIL", "PASS"]


def test_a_broken_model_passes_nothing(team):
    commit_model(team, {"id": "X", "archetype": "misspelt"})
    merge(team)
    assert team.audit(team.agent().edit().test().commit().say())["verdict"] == "REVIEW"


def test_the_receipt_can_be_signed_and_goes_stale_with_its_range(team, gatescope):
    run = team.audit(team.agent().edit().test().commit().say())["run_id"]
    for format in ("md", "junit", "pr"):
        assert team.repo.head[:7] in gatescope("export", run, "--format", format, "-o", "-").text
    assert gatescope("export", run, "--format", "share", "-o", "-").json["runs"][0]["commits"] == ["PASS"]
    gatescope("export", run, "--format", "attestation", "-o", "signed.json")
    verified = gatescope("verify", "signed.json")
    assert verified.code == gatescope("status", run).code == 0
    assert f"{team.repo.git('rev-parse', 'main')}..{team.repo.head}" in verified.text
    team.commit("src/tax.py")
    assert gatescope("status", run, "--json").json["reason_codes"] == ["RANGE_CHANGED"]


def test_git_is_only_read(team):
    agent = team.agent().edit().test().commit().say()
    before = {path: path.read_bytes() for path in team.repo.root.rglob("*") if path.is_file()}
    for span in ("main...work", "work^!", "main.."):
        assert verdicts(team.audit(agent, span=span)) == ["PASS"]
    for span in ("--output=x", "main..--all", "main..work --all", "nowhere..work"):
        assert team.audit(span=span)["reason_codes"] == ["REVISION_UNKNOWN"]
    assert before == {path: path.read_bytes() for path in team.repo.root.rglob("*") if path.is_file()}


def test_a_shallow_clone_is_refused(team, tmp_path):
    team.commit("docs/guide.md")
    team.repo.git("clone", "--depth=1", team.repo.root.as_uri(), tmp_path / "shallow")
    team.repo = Repository(tmp_path / "shallow")
    assert team.audit(span="HEAD")["reason_codes"] == ["HISTORY_CUT_SHORT"]


def test_a_model_may_audit_its_own_repository_and_cannot_bind_the_run(team):
    team.audit(agent := team.agent().edit().test().commit().say())
    caller = Caller(team.repo.root, session_id=agent.id)
    answer = TOOLS["commit_audit"]({"range": "main..HEAD"}, caller)
    assert answer.verdict == "PASS"
    refused = TOOLS["gate_bind"]({"task_id": "t", "run_id": answer.run_id}, caller)
    assert refused.reason_codes == ["RANGE_NOT_BINDABLE"]


def test_a_result_that_is_logged_before_its_call_still_counts(team):
    agent = team.agent().edit()
    agent.records.insert(-1, agent.records.pop())
    answer = team.audit(agent.commit().say())
    assert (answer["verdict"], answer["commits"][0]["untouched"]) == ("FAIL", [])
