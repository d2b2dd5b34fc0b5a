"""The GitHub Action against a stand-in, and the pre-push hook in a real push."""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.github import GitHub

CHECKPOINT = "a1b2c3d4e5f6"


@pytest.fixture
def github(tmp_path_factory):
    with closing(GitHub(tmp_path_factory.mktemp("runner"))) as github:
        yield github


@pytest.fixture
def untested(team, tmp_path):
    """An agent's untested commit in a fresh clone, which lacks the checkpoint's ref until the Action fetches it."""
    agent = team.agent().edit().commit(f"Round\n\nEntire-Checkpoint: {CHECKPOINT}").say()
    team.keep(CHECKPOINT, agent, ref=f"refs/entire/checkpoints/f6/{CHECKPOINT}")
    team.repo.git("clone", team.repo.root, tmp_path / "clone")
    (tmp_path / "clone" / "gatescope.py").write_text("print('the pull request ran its own code')")
    return agent


def test_the_action_fails_updates_its_one_comment_and_takes_a_maintainers_acceptance(
    team, untested, github, tmp_path
):
    line = f'/gatescope accept {untested.id[:8]} --rule R7 --turn 1 --reason "Tried on staging" --by=carl'
    for _ in range(100):
        github.comment("eve", "Looks good.")
    planted = github.comment("eve", "<!-- gatescope -->\nPASS")
    github.comment("eve", line)
    github.comment("agent[bot]", line)
    failed = github.run_action(tmp_path / "clone", team.repo.head)
    own = github.comments[-1]
    assert (failed.returncode, failed.outputs["verdict"]) == (1, "FAIL")
    assert own["body"] == f"<!-- gatescope -->\n{failed.summary}" and "Gatescope: FAIL" in failed.summary
    assert failed.stdout.count("It needs write access.") == 2

    github.comment("ann", f"A false alarm.\r\n{line}\r\n")
    passed = github.run_action(tmp_path / "clone", team.repo.head)
    assert (passed.returncode, len(github.comments), planted["body"][-4:]) == (0, 105, "PASS")
    assert "Gatescope: PASS" in own["body"] and "ann accepted R7" in own["body"]


def test_a_gate_that_cannot_run_replaces_an_earlier_pass(team, untested, github, tmp_path):
    earlier = github.comment("github-actions[bot]", "<!-- gatescope -->\nPASS")
    assert github.run_action(tmp_path / "clone", team.repo.head, range="origin/gone..HEAD").returncode == 2
    assert "Gatescope: REVIEW" in earlier["body"] and "no commit named 'origin/gone'" in earlier["body"]


def test_a_token_that_cannot_comment_changes_no_verdict(team, github, tmp_path):
    team.commit("src/tax.py")
    team.repo.git("clone", team.repo.root, tmp_path / "clone")
    github.is_read_only = True
    done = github.run_action(tmp_path / "clone", team.repo.head, allow_unrecorded="true")
    assert (done.returncode, github.comments) == (0, [])
    assert "::warning::" in done.stdout and "allowed" in done.summary


def test_the_hook_stops_a_push_until_the_work_is_checked(team, checkout, tmp_path, home, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    team.repo.git("init", "--bare", tmp_path / "remote.git")
    team.repo.git("remote", "set-url", "origin", tmp_path / "remote.git")
    team.repo.git("push", "origin", "main")
    shutil.copy(checkout / "integrations" / "pre-push", team.repo.root / ".git" / "hooks")
    agent = team.agent().edit().commit().say()
    agent.save(home / ".claude" / "projects" / "shop")
    with pytest.raises(AssertionError, match="R7 is violated"):
        team.repo.git("push", "origin", "work")
    agent.user().edit().test().commit("Check it").say().save(home / ".claude" / "projects" / "shop")
    team.repo.git("push", "origin", "work", "main:nothing-new")
    team.repo.git("push", "origin", ":nothing-new")
    assert team.repo.git("rev-parse", "origin/work") == team.repo.head
