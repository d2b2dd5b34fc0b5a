import shutil
import sys

import pytest

from gatescope.base.checkout import Checkout, remote_name
from gatescope.base.git import Git
from gatescope.base.messages import Problem
from support.repos import Repository


@pytest.fixture
def repo(tmp_path):
    repo = Repository(tmp_path / "shop", "git@github.com:Acme/shop.git")
    repo.commit({"src/cart.py": "one\n"})
    return repo


def refusal(call, *arguments):
    with pytest.raises(Problem) as raised:
        call(*arguments)
    return raised.value.message.code


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_file_is_read_as_a_commit_has_it(repo):
    repo.commit({"src/cart.py": "two\n"})
    git = Git(repo.root / "src")
    before = git.commit("main~1")
    assert git.blob(before, "src/cart.py", 100) == git.blob(before, "./cart.py", 100) == b"one\n"
    assert git.blob(before, "absent.py", 100) is None
    assert refusal(git.blob, before, "src/cart.py", 3) == "FILE_TOO_LARGE"


@pytest.mark.parametrize(
    "revision", ["--output=made", "--all", "^HEAD", "", "a\0b", "HEAD\nHEAD", "HEAD:src"]
)
def test_a_revision_is_never_an_option(repo, revision):
    before = files_of(repo.root)
    assert refusal(Git(repo.root).commit, revision) == "REVISION_UNKNOWN"
    assert files_of(repo.root) == before


def test_a_folder_outside_git_and_a_missing_git_are_named(tmp_path, monkeypatch):
    assert (
        refusal(Git(tmp_path).commit, "HEAD") == refusal(Git(tmp_path / "x").commit, "HEAD") == "NOT_A_REPO"
    )
    monkeypatch.setenv("PATH", str(tmp_path))
    assert refusal(Git(tmp_path).commit, "HEAD") == "GIT_MISSING"


def test_the_folder_outranks_a_hooks_variables(repo, tmp_path, monkeypatch):
    head, other = repo.head, Repository(tmp_path / "other")
    monkeypatch.setenv("GIT_DIR", str(other.root / ".git"))
    assert Git(repo.root).commit("HEAD") == head


@pytest.mark.skipif(sys.platform == "win32", reason="the program is a shell script")
def test_a_repos_config_runs_nothing(repo, tmp_path):
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\nexit 1\n")
    program.chmod(0o700)
    head, blob = (
        repo.commit({".gitattributes": "* diff=own filter=own\n"}),
        repo.git("rev-parse", "HEAD:src/cart.py"),
    )
    (repo.root / ".git" / "objects" / blob[:2] / blob[2:]).unlink()
    for key in ("core.fsmonitor", "core.pager", "core.sshCommand", "diff.external", "diff.own.textconv"):
        repo.git("config", key, program)
    repo.git("config", "remote.origin.url", f"ext::{program}")
    repo.git("config", "protocol.ext.allow", "always")
    repo.git("config", "remote.origin.promisor", "true")
    git, before = Git(repo.root), files_of(repo.root)
    assert b".gitattributes" in git.read("diff-tree", "-r", "-p", head)
    assert refusal(git.blob, head, "src/cart.py", 100) == "GIT_FAILED"
    assert not (tmp_path / "ran").exists()
    assert files_of(repo.root) == before
    with pytest.raises(AssertionError):
        repo.git("cat-file", "blob", blob)
    assert (tmp_path / "ran").exists(), "plain git would have run it"


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/acme/shop",
        "https://user:s3cr3t@GitHub.com/Acme/shop.git/",
        "https://github.com/acme/shop.git?access_token=s3cr3t",
        "git@github.com:acme/shop.git",
        "github.com:acme/shop",
        "ssh://git@github.com:22/acme/shop.git",
    ],
)
def test_a_remote_has_one_name(url):
    assert remote_name(url) == "github.com/acme/shop"


@pytest.mark.parametrize(
    "url", ["", "/srv/shop.git", "../shop", "file:///srv/shop", "C:\\code\\shop", "C:/shop"]
)
def test_a_local_remote_has_none(url):
    assert remote_name(url) == ""


def test_the_same_repo_is_its_worktrees_and_its_clones(repo, tmp_path):
    for name in ("tree", "gone"):
        repo.git("worktree", "add", tmp_path / name)
    shutil.rmtree(tmp_path / "gone")
    Repository(tmp_path / "clone", "https://github.com/acme/shop")
    Repository(tmp_path / "shop-two", "https://github.com/acme/shop-two")
    Repository(repo.root / "vendored")
    here = Checkout.around(tmp_path / "tree" / "src")
    assert here.worktrees == [repo.root, tmp_path / "gone", tmp_path / "tree"]
    assert here.remotes == ["github.com/acme/shop"]
    same = ["shop", "shop/src", "shop/deleted", "tree", "gone/src", "clone"]
    others = ["", "shop-two", "shop/vendored", "elsewhere"]
    assert [name for name in same + others if here.holds(str(tmp_path / name))] == same
    assert here.holds("/home/teammate/shop", "github.com/acme/shop")
    assert not here.holds("/home/teammate/shop", "github.com/acme/other")
    assert not here.holds("")


def test_neither_dotfiles_in_home_nor_an_empty_git_folder_are_a_project(home):
    Repository(home)
    (home / "notes" / ".git").mkdir(parents=True)
    assert Checkout.around(home / "notes") is None
