import pytest

from support.witness import Facts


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


@pytest.fixture
def facts(listed, logs):
    """Ingests invented logs, and gives what Gatescope made of the first one's session."""

    def run(log, *others):
        for each in (log, *others):
            each.save(logs)
        session = next(each for each in listed()["sessions"] if each["id"] == log.id)
        found = Facts(log.id)
        found.session = session
        return found

    return run
