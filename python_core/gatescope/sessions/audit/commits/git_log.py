"""The commits of a range, as git records them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from gatescope.base.git import Git
from gatescope.base.messages import Problem
from gatescope.base.phrases.commits import Ranges
from gatescope.sessions.workspace.files import is_code, is_source, may_be_built

MOST_COMMITS = 5_000
_FIELDS = ("%H", "%P", "%at", "%ct", "%ae", "%s", "%B")
_FORMAT = ("--encoding=UTF-8", f"--format=%x00{'%x00'.join(_FIELDS)}%x00")
_RESOLVED = re.compile(r'^(?:([0-9a-f]{40,64})|diff --cc "?(.*?)"?)$', re.MULTILINE)


@dataclass(eq=False)
class GitCommit:
    """A commit as git has it. A `Commit` is the event that shows one being made."""

    sha: str
    parents: list[str]
    authored: int
    """An amend, a rebase and a cherry-pick keep this time, and renew `committed`."""
    committed: int
    author: str
    subject: str
    message: str
    files: dict[str, str] = field(default_factory=dict)
    """The new content's id, by path. A merge has only the files in which it is like neither side."""

    @cached_property
    def code(self) -> list[str]:
        """Those of its files that are source or configuration."""
        return [path for path in self.files if is_code(path) and (is_source(path) or not may_be_built(path))]


@dataclass(frozen=True)
class CommitRange:
    """The commits that `tip` has and `base` has not."""

    base: str | None
    tip: str

    @classmethod
    def parse(cls, git: Git, text: str) -> "CommitRange":
        """Git's own spellings, except that `A...B` means what it does in a pull request: B's side alone."""
        if (text := text.strip()).endswith("^!"):
            tip = git.commit(text.removesuffix("^!"))
            return cls(git.find_commit(f"{tip}^"), tip)
        *base, tip = re.split(r"\.{2,3}", text, maxsplit=1)
        return (
            cls(git.commit(base[0] or "HEAD"), git.commit(tip or "HEAD"))
            if base
            else cls(None, git.commit(tip))
        )


def commits_in(git: Git, span: CommitRange) -> list[GitCommit]:
    """Parents before their children."""
    excluded = [f"^{span.base}"] if span.base else []
    commits = _listed(git, "--topo-order", f"--max-count={MOST_COMMITS + 1}", span.tip, *excluded)[::-1]
    if len(commits) > MOST_COMMITS:
        raise Problem(Ranges.RANGE_TOO_LARGE(limit=MOST_COMMITS))
    # Where a shallow clone ends, a commit seems to have no parent and to add every file.
    if any(not commit.parents and b"\nparent " in _header(git, commit) for commit in commits):
        raise Problem(Ranges.HISTORY_CUT_SHORT())
    _add_files(git, commits)
    _add_resolved_files(git, [commit for commit in commits if len(commit.parents) > 1])
    return commits


def commits_before(git: Git, span: CommitRange, count: int) -> list[GitCommit]:
    """The newest that the base has already."""
    return (
        _add_files(git, _listed(git, f"--max-count={count}", "--no-merges", span.base)) if span.base else []
    )


def commits_named(git: Git, prefixes: Iterable[str]) -> dict[str, GitCommit]:
    """Those that the repository still has, even if an amend or a rebase has left them on no branch."""
    ids = {prefix: found.id for prefix, found in git.objects(prefixes).items() if found.kind == "commit"}
    listed = _listed(git, "--no-walk", "--stdin", names=ids.values()) if ids else []
    by_id = {commit.sha: commit for commit in _add_files(git, listed)}
    return {prefix: by_id[sha] for prefix, sha in ids.items() if sha.startswith(prefix)}


def differing_files(git: Git, original: GitCommit, rewritten: GitCommit) -> set[str]:
    """The files that the two change differently. A rebase that only moves a change alters none."""

    def changed_lines(commit: GitCommit, path: str) -> list[bytes]:
        patch = git.read("diff-tree", "--root", "--patch", "--unified=0", commit.sha, "--", path)
        return re.findall(rb"(?m)^[+-].*", patch)

    suspects = (path for path, content in rewritten.files.items() if original.files.get(path) != content)
    return {path for path in suspects if changed_lines(original, path) != changed_lines(rewritten, path)}


def _listed(git: Git, *arguments: str, names: Iterable[str] = ()) -> list[GitCommit]:
    values = (
        git.read("rev-list", *_FORMAT, *arguments, "--", lines=names).decode(errors="replace").split("\0")
    )
    records = (values[at : at + len(_FIELDS)] for at in range(1, len(values), len(_FIELDS) + 1))
    return [
        GitCommit(sha, parents.split(), int(authored or 0), int(committed or 0), author, subject, message)
        for sha, parents, authored, committed, author, subject, message in records
    ]


def _header(git: Git, commit: GitCommit) -> bytes:
    return git.read("cat-file", "commit", commit.sha).partition(b"\n\n")[0]


def _add_files(git: Git, commits: list[GitCommit]) -> list[GitCommit]:
    by_id, files = {commit.sha: commit for commit in commits}, dict[str, str]()
    output = git.read("diff-tree", "--stdin", "--root", "-r", "-z", "--ignore-submodules=none", lines=by_id)
    words = iter(output.decode(errors="replace").split("\0")[:-1])
    for word in words:
        if word in by_id:
            files = by_id[word].files
        else:
            files[next(words)] = word.split()[3]
    return commits


def _add_resolved_files(git: Git, merges: list[GitCommit]) -> None:
    by_id, files = {commit.sha: commit for commit in merges}, dict[str, str]()
    output = git.read("diff-tree", "--stdin", "--cc", "--unified=0", lines=by_id) if merges else b""
    for sha, path in _RESOLVED.findall(output.decode(errors="replace")):
        if sha:
            files = by_id[sha].files
        else:
            files[path] = ""
