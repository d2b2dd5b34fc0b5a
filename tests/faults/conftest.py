import sys

import pytest

from scores.samples import policy, records, write
from support.logs import Claude

collect_ignore = ["test_crowding.py", "test_kills.py", "test_state_folder.py"] * (sys.platform == "win32")


@pytest.fixture
def files(gatescope):
    """`good.json` and `bad.json`, which pass and fail `policy.json`."""
    write("good.json", records(0.9, 1))
    write("bad.json", records(0.1, 1))
    write("policy.json", policy())


@pytest.fixture
def unchecked(tmp_path):
    """A saved session that would pass its audit if its last edit were lost."""
    log = Claude().user().edit().run("pytest", output="3 passed in 0.1s").say().user().edit().say()
    log.save(tmp_path / "logs")
    return log
