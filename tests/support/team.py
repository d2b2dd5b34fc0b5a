"""A repository in which scripted agents really commit, on their logs' clock."""

import json
from datetime import UTC, datetime, timedelta

from support.logs import Claude
from support.repos import Repository

CHECKPOINTS = "refs/heads/entire/checkpoints/v1"


class Team:
    def __init__(self, gatescope, folder):
        self.gatescope, self.folder = gatescope, folder
        self.clock, self._edits = datetime(2026, 7, 1, 12, tzinfo=UTC), 0
        self.repo = Repository(folder / "shop", "git@github.com:acme/shop.git")
        self.commit("README.md", "src/cart.py", message="Start")
        self.repo.git("switch", "--create", "work")

    def later(self, **span):
        self.clock += timedelta(**span or {"minutes": 10})
        return self.clock

    def change(self, *paths):
        self._edits += 1
        self.repo.write(dict.fromkeys(paths, f"value = {self._edits}\n"))

    def commit(self, *paths, message="By hand", options=()):
        """A person's."""
        if paths:
            self.change(*paths)
        self.repo.git("commit", "--allow-empty", "--message", message, *options, at=self.later())
        return self.repo.head

    def agent(self, cwd=None):
        return Agent(self, cwd or self.repo.root).user()

    def keep(self, checkpoint, *agents, ref=CHECKPOINTS, log=None):
        """Store the agents' logs as Entire does, on its branch or under a ref of the checkpoint's own."""
        folder = f"{checkpoint[:2]}/{checkpoint[2:]}/" if ref == CHECKPOINTS else ""
        files = {f"{folder}metadata.json": "{}"}
        for number, agent in enumerate(agents):
            about = {"session_id": agent.id, "created_at": self.clock.isoformat()}
            files[f"{folder}{number}/metadata.json"] = json.dumps(about)
            files[f"{folder}{number}/full.jsonl"] = log or agent.data.decode()
        parent = f"from {ref}^0\n" if self.repo.git("for-each-ref", ref) else ""
        stream = f"commit {ref}\ncommitter Test <test@example.invalid> 0 +0000\ndata 0\n{parent}"
        for path, text in files.items():
            stream += f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n"
        self.repo.git("fast-import", "--quiet", stdin=stream)

    def audit(self, *agents, span="main..work", options=()):
        """The agents' logs are read first."""
        for agent in agents:
            self.gatescope("ingest", agent.save(self.folder / "logs"))
        return self.gatescope("audit", "--commits", span, "--repo", self.repo.root, *options, "--json").json


class Agent(Claude):
    def __init__(self, team, cwd):
        self.team = team
        super().__init__(cwd, team.later())

    @property
    def clock(self):
        return self.team.clock

    @clock.setter
    def clock(self, time):
        self.team.clock = time

    def edit(self, path="src/cart.py"):
        self.team.change(path)
        return super().edit(path)

    def test(self, code=0):
        return self.run("pytest", code, "1 failed, 2 passed in 0.1s" if code else "3 passed in 0.1s")

    def commit(self, message="Round the total", *options):
        self.call("Bash", command=f"git commit {' '.join(options)} -m '{message}'")
        return self.result(self.team.repo.git("commit", *options, "--message", message, at=self.clock))


def verdicts(answer):
    return [commit["verdict"] for commit in answer["commits"]]
