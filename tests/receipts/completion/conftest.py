import pytest

from gatescope.tools.catalog import TOOLS
from gatescope.tools.dsh import HOST_TOOLS
from gatescope.tools.tool import Caller
from scores.samples import gate, records, write


class Agent:
    """Calls tools as DSH does for one session."""

    def __init__(self, session_id):
        self.session_id = session_id

    def call(self, tool, **arguments):
        tools = TOOLS | {each.name: each for each in HOST_TOOLS}
        return tools[tool](arguments, Caller(session_id=self.session_id)).value("en")

    def check(self, score, threshold=0.8, scores="scores.json", policy="policy.json", **arguments):
        write(scores, records(score)), write(policy, gate({"threshold": threshold}))
        return self.call("gate_check", archive_path=scores, policy_path=policy, **arguments)["run_id"]

    def bind(self, run_id, task_id="ship", **arguments):
        return self.call("gate_bind", task_id=task_id, run_id=run_id, **arguments)

    def complete(self, task_id="ship", **arguments):
        return self.call("gate_complete", task_id=task_id, **arguments)


@pytest.fixture
def agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Agent("session-1")


@pytest.fixture
def completions(state):
    return lambda: list(state.glob("completions/*"))
