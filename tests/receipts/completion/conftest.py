import pytest

from gatescope.receipts.completion.bindings import TaskBindings
from gatescope.tools import tasks
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from scores.samples import gate, records, write


class Agent:
    """Calls tools as DSH does for one session."""

    def __init__(self, session_id):
        self.session_id = session_id

    def call(self, tool, **arguments):
        return TOOLS[tool](arguments, Caller(session_id=self.session_id)).value("en")

    def check(self, score, threshold=0.8, scores="scores.json", policy="policy.json", **arguments):
        write(scores, records(score)), write(policy, gate({"threshold": threshold}))
        return self.call("gate_check", archive_path=scores, policy_path=policy, **arguments)["run_id"]

    def bind(self, run_id, **arguments):
        return self.call("gate_bind", task_id="ship", run_id=run_id, **arguments)

    def complete(self, **arguments):
        return self.call("gate_complete", task_id="ship", **arguments)


@pytest.fixture
def restart(monkeypatch):
    return lambda: monkeypatch.setattr(tasks, "BOARD", TaskBindings())


@pytest.fixture
def agent(tmp_path, monkeypatch, restart):
    monkeypatch.chdir(tmp_path)
    restart()
    return Agent("session-1")


@pytest.fixture
def completions(state):
    return lambda: list(state.glob("completions/*"))
