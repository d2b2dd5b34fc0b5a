from pathlib import Path

import pytest

from scores.samples import cases, check, gate, replay, result, write
from support.logs import Claude


@pytest.fixture
def run_of(gatescope, tmp_path):
    """Makes a passing run of any kind, and gives its id."""

    def audit():
        log = Claude().user().edit().run("pytest")
        gatescope("ingest", log.save(tmp_path / "logs"))
        return gatescope("audit", log.id, "--json").json

    def scores():
        baseline = write("before.json", cases(*[1] * 9))
        return check(gatescope, cases(*[0.9] * 9), gate({"max_drop": 0.9}), "--baseline", baseline)

    def make(kind):
        answer = {"scores": scores, "replay": lambda: replay(gatescope, result()), "session": audit}[kind]()
        assert answer["verdict"] == "PASS"
        return answer["run_id"]

    return make


@pytest.fixture
def export(gatescope):
    return lambda format, *runs: Path(gatescope("export", *runs, "--format", format, "--json").json["path"])
