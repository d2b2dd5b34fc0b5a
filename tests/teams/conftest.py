import pytest

from support.team import Team


@pytest.fixture
def team(gatescope, tmp_path):
    return Team(gatescope, tmp_path)
