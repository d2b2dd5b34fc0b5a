"""Fixtures for tests in the real DSH. Every test in this folder is marked `host`."""

import shutil
import subprocess
import sys
from functools import cache

import pytest

from support.dsh import Dsh
from support.model import ScriptedModel
from support.script import plant_bug
from support.toolchain import CHECKOUT


def pytest_itemcollected(item):
    item.add_marker("host")


@pytest.fixture
def model():
    with ScriptedModel() as model:
        yield model


@pytest.fixture
def profile():
    return "headless"


@pytest.fixture
def bare_dsh(tmp_path, model, profile):
    """DSH without the plugin. Its workspace holds the Ragas example's `scores.json` and `policy.json`."""
    dsh = Dsh(tmp_path, model, profile)
    shutil.copytree(CHECKOUT / "examples" / "ragas", dsh.workspace, dirs_exist_ok=True)
    return dsh


@pytest.fixture(scope="session")
def profile_with_plugin(tmp_path_factory):
    """The folder that `dsh plugin add` leaves. It takes as long as a chat, so each profile gets it once."""

    @cache
    def install(profile):
        with ScriptedModel() as unused:
            dsh = Dsh(tmp_path_factory.mktemp("profile"), unused, profile)
            dsh.plugin("add", CHECKOUT)
        return dsh.profile_folder

    return install


@pytest.fixture
def dsh(bare_dsh, profile_with_plugin):
    """DSH with this checkout as its plugin. The core runs in the tests' own Python, so nothing is built."""
    # pnpm's link to the checkout is relative, and holds because both homes lie equally deep.
    shutil.copytree(profile_with_plugin(bare_dsh.profile), bare_dsh.profile_folder, symlinks=True)
    bare_dsh.env["GATESCOPE_PYTHON"] = sys.executable
    return bare_dsh


@pytest.fixture
def project(dsh):
    """A bug to fix and its test. See FIX and TEST in support/script.py."""
    plant_bug(dsh.workspace)
    return dsh.workspace


@pytest.fixture
def sandbox():
    """For tests in which the model runs DSH's bash tool."""
    if sys.platform != "linux":
        return
    if not shutil.which("bwrap") or subprocess.run(["bwrap", "--ro-bind", "/", "/", "true"]).returncode:
        pytest.skip("DSH's bash tool needs bubblewrap, on a system that lets it make namespaces")
