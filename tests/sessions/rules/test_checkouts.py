"""One repository, many checkouts."""

import shutil

import pytest

from gatescope.api import Archetype, Commit, Message, passed
from gatescope.testing import Session
from support.logs import Claude, Codex
from support.repos import Repository

REMOTE = "github.com/acme/shop"


@pytest.fixture
def repo(tmp_path, model_file):
    """Its model wants a run of `make schema` after an edit under /db, counted from the root."""
    repo = Repository(tmp_path / "shop", "git@github.com:acme/shop.git")
    repo.commit({"db/tables.py": "", "api/db/pool.py": "", "shop/cart.py": ""})
    params = {"paths": ["/db/**"], "commands": ["make schema"]}
    model_file("command-after-edit", params, path=repo.root / ".gatescope" / "workspace-model.json")
    return repo


def failures(found):
    return [each["rule"] for each in found["verdicts"] if each["verdict"] == "FAIL" and each["rule"] == "X"]


def teammate(cwd, url="https://x:s3cr3t@github.com/acme/shop.git"):
    log = Claude(cwd)
    log.extra = {"gitBranch": "fix"}
    return log.user().run("git remote -v", output=f"origin\t{url} (fetch)")


def test_a_work_tree_has_the_main_ones_model(repo, report, tmp_path):
    for tree in (tmp_path / "tree", repo.root / ".claude" / "worktrees" / "x"):
        repo.git("worktree", "add", tree)
        found = report(Claude(tree / "api").user().edit(f"{tree}/db/tables.py").say())
        assert (found["model"]["origin"], failures(found)) == ("repo", ["X"])
        assert not failures(report(Claude(tree / "api").user().edit("db/pool.py").say()))


@pytest.mark.parametrize(
    ("top", "folder"),
    [
        ("/home/bo/shop", ""),
        ("/home/bo/shop", "/shop"),
        ("/home/bo/other-name", "/api"),
        ("C:/Users/bo/shop", "/api"),
    ],
)
def test_a_teammates_log_is_known_by_its_remote(repo, report, top, folder):
    report(Claude(repo.root).user())
    found = report(teammate(top + folder).user().edit(f"{top}/db/tables.py").say())
    assert (found["session"]["remote"], found["session"]["branch"], failures(found)) == (REMOTE, "fix", ["X"])
    assert not failures(report(teammate(top + folder).user().edit(f"{top}/api/db/pool.py").say()))


def test_codex_names_its_remote_and_the_list_of_sessions_shows_commits(repo, gatescope, home, monkeypatch):
    log = Codex(
        "/home/bo/shop", git={"repository_url": "https://x:s3cr3t@github.com/acme/shop.git", "branch": "fix"}
    )
    log.user().edit("db/tables.py").run("git commit -am x", output="[fix 1a2b3c4] x").say().save(
        home / ".codex/sessions"
    )
    monkeypatch.chdir(repo.root)
    (listed,) = gatescope("sessions", "--json").json["sessions"]
    assert (listed["remote"], listed["branch"], listed["commits"][0]["sha"]) == (REMOTE, "fix", "1a2b3c4")
    assert failures(gatescope("report", log.id, "--json").json) == ["X"]


def test_another_remote_gets_no_model(repo, report):
    report(Claude(repo.root).user())
    assert (
        report(teammate("/home/bo/shop", "git@github.com:acme/shop2").user())["model"]["origin"] == "presets"
    )


def test_the_checkout_in_which_gatescope_runs_is_known(repo, gatescope, tmp_path, monkeypatch):
    log = teammate("/home/bo/shop").user().edit("db/tables.py").say()
    monkeypatch.chdir(repo.root / "api")
    gatescope("ingest", log.save(tmp_path / "logs"))
    monkeypatch.chdir(tmp_path)
    assert failures(gatescope("report", log.id, "--json").json) == ["X"]


@pytest.mark.parametrize(("command", "expected"), [("git push", REMOTE), ("cd ../lib && git push", None)])
def test_a_push_shows_the_remote_of_a_log_that_names_none(repo, report, command, expected):
    report(Claude(repo.root).user())
    log = Claude("/home/bo/shop").user().edit("db/tables.py")
    found = report(log.run(command, output="To github.com:acme/shop.git\n   1a..2b  fix -> fix").say())
    assert (found["session"]["remote"], failures(found)) == (expected, ["X"] if expected else [])


def test_a_session_keeps_the_remote_of_a_checkout_that_is_gone(repo, report):
    log = Claude(repo.root).user().say()
    report(log)
    shutil.rmtree(repo.root)
    assert report(log.user().say())["session"]["remote"] == REMOTE


@pytest.mark.parametrize(
    ("command", "code", "output", "shas"),
    [
        ("git commit -m 'Round'", 0, "hook says hi\n[fix/a-1 1a2b3c4] Round\n 1 file changed", ["1a2b3c4"]),
        ("git -C . commit -m x", 0, "[main (root-commit) 1a2b3c4] x", ["1a2b3c4"]),
        ("git rebase --continue", 0, "[detached HEAD 1a2b3c4d] x", ["1a2b3c4d"]),
        ("./release.sh", 0, "[main 1a2b3c4] x\n[main 2b3c4d5] y", ["1a2b3c4", "2b3c4d5"]),
        ("git commit -m x && git push", 1, "[main 1a2b3c4] x\nrejected", ["1a2b3c4"]),
        ("git commit -qm x", 0, "", [None]),
        ("git commit -m x", 1, "lint failed", []),
        ("git commit -m x | tail -1", 0, "lint failed", []),
        ("git commit --dry-run", 0, "", []),
        ("cat build.log", 0, "[main 1a2b3c4] x", []),
    ],
)
def test_a_session_carries_the_commits_that_it_made(report, command, code, output, shas):
    commits = report(Claude().user().run(command, code, output).say())["session"]["commits"]
    assert [commit["sha"] for commit in commits] == shas


def test_an_archetype_sees_commits_the_branch_and_the_remote():
    class Echo(Archetype):
        name = "echo"

        def on_commit(self, commit: Commit):
            words = f"{commit.sha} {commit.branch} {commit.subject} {self.workspace.branch} {self.workspace.remote}"
            yield passed(Message("ECHO", words, words), commit)

    session = Session(branch="later", remote=REMOTE).run("git commit -m Round", output="[main 1a2b3c4] Round")
    assert [found.reason.en for found in session.findings(Echo())] == [f"1a2b3c4 main Round later {REMOTE}"]
