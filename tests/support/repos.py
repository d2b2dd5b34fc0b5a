"""Scratch git repositories."""

import os
import subprocess
from pathlib import Path


class Repository:
    def __init__(self, root, remote=None):
        self.root = Path(root)
        if not (self.root / ".git").exists():
            self.root.mkdir(parents=True, exist_ok=True)
            self.git("init", "--quiet", "--initial-branch=main")
        if remote:
            self.git("remote", "add", "origin", remote)

    def git(self, *arguments, at=None, stdin=None):
        """`at` dates a commit."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        for role in ("AUTHOR", "COMMITTER"):
            env |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.invalid"}
            env |= {f"GIT_{role}_DATE": at.isoformat()} if at else {}
        command = ["git", "-C", self.root, *map(str, arguments)]
        done = subprocess.run(command, env=env, input=stdin, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text, encoding="utf-8")
        self.git("add", "--", *files)

    def commit(self, files, message="Change"):
        """Gives the new commit's id."""
        self.write(files)
        self.git("commit", "--message", message)
        return self.head

    @property
    def head(self):
        return self.git("rev-parse", "HEAD")
