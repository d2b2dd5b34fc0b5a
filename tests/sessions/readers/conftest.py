import pytest


@pytest.fixture
def audit(gatescope, home):
    """Saves logs in the scratch home, ingests them, and audits the first."""

    def run(log, *others):
        for each in (log, *others):
            path = each.save(home)
        done = gatescope("ingest", path.parent if others else path)
        assert done.code == 0, done.text
        return gatescope("audit", log.id, "--json").json

    return run


@pytest.fixture
def counts(gatescope):
    """Turns, tool calls and output tokens of all that is stored."""

    def run():
        totals = gatescope("sessions", "--json").json["totals"]
        return totals["turns"], totals["tool_calls"], totals["tokens"]["output"]

    return run
