"""Reads a git repository. Neither its config nor a revision's text can make git run a program or write."""

import io
import os
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from gatescope.base.cancellation import checkpoint
from gatescope.base.evidence import MIB
from gatescope.base.messages import Problem
from gatescope.base.phrases.files import Files
from gatescope.base.phrases.git import GitFaults

Plumbing = Literal["cat-file", "diff-tree", "for-each-ref", "ls-tree", "rev-list", "rev-parse"]
"""Unlike `log`, `show` and `diff`, these start no pager, filter, diff driver or signature check."""

LIMIT_SECONDS = 120
_OPTIONS = (
    "--no-pager",
    "--no-replace-objects",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "core.quotePath=false",
)
_ENVIRONMENT = {
    # A partial clone would fetch a missing object, by a program that its config names.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}


class GitObject(NamedTuple):
    """What `git cat-file --batch-check` says of an object."""

    id: str
    kind: str
    size: int


class Git:
    """The repository that holds a folder. A revision from outside must pass through `commit` first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def commit(self, revision: str) -> str:
        """The full id of the commit that a name such as `origin/main` or `HEAD~2` stands for."""
        if found := self.find_commit(revision):
            return found
        raise Problem(GitFaults.REVISION_UNKNOWN(revision=revision, folder=self.folder))

    def find_commit(self, revision: str) -> str | None:
        """Like `commit`, but an unknown revision gives None."""
        if revision.startswith(("-", "^")) or not revision.isprintable():
            return None
        found = self.ask("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
        return found.decode().strip() if found else None

    def blob(self, commit: str, path: str, limit: int) -> bytes | None:
        """A file as a commit has it, or None. The path starts at the root, or with `./` at the folder."""
        name = f"{commit}:{path}"
        if self.ask("rev-parse", "--verify", "--quiet", name) is None:
            return None
        if int(self.read("cat-file", "-s", name)) > limit:
            raise Problem(Files.FILE_TOO_LARGE(path=f"{commit[:7]}:{path}", limit=limit // MIB))
        return self.read("cat-file", "blob", name)

    def objects(self, ids: Iterable[str]) -> dict[str, GitObject]:
        """Those that the repository has, under the ids or starts of ids that were given."""
        asked = list(dict.fromkeys(ids))
        answers = map(str.split, self.read("cat-file", "--batch-check", lines=asked).decode().splitlines())
        return {
            name: GitObject(words[0], words[1], int(words[2]))
            for name, words in zip(asked, answers, strict=True)
            if words[-1].isdecimal()
        }

    def contents(self, ids: Iterable[str]) -> dict[str, bytes]:
        """Of objects that are known to be present and small."""
        output, found = io.BytesIO(self.read("cat-file", "--batch", lines=ids)), {}
        while header := output.readline().decode().split():
            found[header[0]] = output.read(int(header[2]) + 1)[:-1]
        return found

    def read(
        self, command: Plumbing, *arguments: str, lines: Iterable[str] = (), to: BinaryIO | None = None
    ) -> bytes:
        """What the command prints, unless that goes `to` a file. `lines` are its standard input."""
        done = self._run(command, arguments, "".join(f"{line}\n" for line in lines).encode(), to)
        if done.returncode:
            raise Problem(GitFaults.GIT_FAILED(command=command, folder=self.folder))
        return done.stdout or b""

    def ask(self, command: Plumbing, *arguments: str) -> bytes | None:
        """Like `read`, for a command that says no by failing."""
        done = self._run(command, arguments, b"", None)
        return None if done.returncode else done.stdout

    def _run(
        self, command: str, arguments: tuple[str, ...], stdin: bytes, to: BinaryIO | None
    ) -> subprocess.CompletedProcess[bytes]:
        checkpoint()
        if not (program := shutil.which("git")):
            raise Problem(GitFaults.GIT_MISSING())
        # Inside a hook, GIT_DIR and its like point at the hook's repository, whatever the folder.
        inherited = {name: value for name, value in os.environ.items() if not _redirects(name)}
        try:
            done = subprocess.run(
                [program, "-C", self.folder, *_OPTIONS, command, *arguments],
                input=stdin,
                stdout=to or subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=inherited | _ENVIRONMENT,
                timeout=LIMIT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise Problem(GitFaults.GIT_TOO_SLOW(seconds=LIMIT_SECONDS, folder=self.folder)) from None
        # Git's own words are not passed on, since they may quote a file.
        if done.returncode and b"safe.directory" in done.stderr:
            raise Problem(GitFaults.REPO_NOT_OWNED(folder=self.folder))
        if done.returncode and (b"not a git repository" in done.stderr or not self.folder.is_dir()):
            raise Problem(GitFaults.NOT_A_REPO(folder=self.folder))
        return done


def _redirects(variable: str) -> bool:
    return variable.startswith("GIT_") and not variable.startswith(("GIT_CONFIG_", "GIT_CEILING_"))
