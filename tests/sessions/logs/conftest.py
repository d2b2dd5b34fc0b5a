import pytest


@pytest.fixture
def logs(tmp_path):
    return tmp_path / "logs"


@pytest.fixture
def listed(gatescope, logs):
    """Ingests the logs, and lists the sessions."""

    def run(*paths):
        done = gatescope("ingest", *paths or [logs])
        assert done.code == 0, done.text
        return gatescope("sessions", "--limit", 0, "--json").json

    return run
