"""Fixtures for every test: a scratch home, the command line in-process, and throwaway plugins."""

import importlib
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

from gatescope.plugin_host.registry import installed
from gatescope.surfaces.cli import main
from support.team import Team

CHECKOUT = Path(__file__).resolve().parent.parent
_CLEARED = (
    "CLAUDE_CONFIG_DIR",
    "CODEX_HOME",
    "DSH_HOME",
    "GEMINI_CLI_HOME",
    "COPILOT_HOME",
    "OPENCODE_",
    "XDG_",
    "GATESCOPE_",
    "HSCOPE_",
    "VERISCOPE_",
)

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.register_profile("deep", settings.get_profile("quick"), derandomize=False, max_examples=1500)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """A scratch HOME, outside `tmp_path`, that holds the state and config folders. Messages are English."""
    home = tmp_path_factory.mktemp("home")
    for name in list(os.environ):
        if name.startswith(_CLEARED) and not name.startswith("GATESCOPE_TEST_"):
            monkeypatch.delenv(name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("GATESCOPE_STATE_DIR", str(home / "state"))
    monkeypatch.setenv("GATESCOPE_CONFIG_DIR", str(home / "config"))
    monkeypatch.setenv("GATESCOPE_LANG", "en")
    return home


@pytest.fixture
def state(home):
    """The state folder. Gatescope creates it on first use."""
    return home / "state"


@pytest.fixture(scope="session")
def checkout():
    return CHECKOUT


@pytest.fixture(scope="session")
def shared():
    """The `shared` folder beside the checkout, which holds samples that are not ours to commit."""
    folder = CHECKOUT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("there is no `shared` folder beside the checkout")
    return folder


@dataclass(frozen=True)
class Outcome:
    code: int
    text: str
    stderr: str

    @property
    def json(self):
        """Standard output as one strict JSON document."""
        return json.loads(self.text, parse_constant=lambda token: pytest.fail(f"{token} is not JSON"))


@pytest.fixture
def gatescope(tmp_path, monkeypatch, capsys):
    """Run the command line in-process, in `tmp_path`: `gatescope("list", "--json").json`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["gatescope", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def team(gatescope, tmp_path):
    """A repository on the branch `work`, for scripted agents to commit in."""
    return Team(gatescope, tmp_path)


@pytest.fixture
def install_plugin(tmp_path_factory, monkeypatch):
    """Install source text as a distribution with an entry point, here and in child processes.

    Installing a name again upgrades it. Returns the entry point's file, whose removal uninstalls it.
    """
    site = tmp_path_factory.mktemp("site")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def forget():
        for module in site.glob("*.py"):
            sys.modules.pop(module.stem, None)
        importlib.invalidate_caches()
        installed.cache_clear()

    def install(source, name="acme", version="1.0"):
        (site / f"{name}.py").write_text(dedent(source), encoding="utf-8")
        info = site / f"{name}-0.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        (info / "entry_points.txt").write_text(f"[gatescope]\n{name} = {name}\n")
        forget()
        return info / "entry_points.txt"

    yield install
    forget()
