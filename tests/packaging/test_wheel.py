"""The Python distribution, built as an index would serve it and run far from the checkout."""

import json
import shutil
import sys
import zipfile

import pytest

from support.scratch import clean_environment, copy_checkout, run
from support.toolchain import CHECKOUT, UV, VENV_BIN

pytestmark = [pytest.mark.host, pytest.mark.xdist_group("packaging")]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("packaging")


@pytest.fixture(scope="module")
def source(root):
    return copy_checkout(root / "source")


@pytest.fixture(scope="module")
def wheel(root, source):
    """uv builds it from the sdist, so a file that the sdist lacks is missing here too."""
    run(UV, "build", "--python", sys.executable, "--out-dir", root, cwd=source, env=clean_environment(root))
    return next(root.glob("*.whl"))


@pytest.fixture(scope="module")
def scripts(root, wheel):
    """An environment with the wheel and its declared dependencies, and no development tool."""
    venv, env = root / "venv", clean_environment(root)
    run(UV, "venv", "--python", sys.executable, venv, cwd=root, env=env)
    install = ("pip", "install", "--python", venv, "--constraint", "constraints.txt", wheel)
    run(UV, *install, cwd=CHECKOUT, env=env)
    return venv / VENV_BIN.name


def test_the_wheel_holds_every_file_of_both_packages(wheel, source):
    expected = {
        path.relative_to(source / folder).as_posix()
        for folder in ("python_core", "plugins")
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_command_gates_a_file_outside_the_checkout(scripts, tmp_path, home):
    shutil.copytree(CHECKOUT / "examples" / "ragas", tmp_path, dirs_exist_ok=True)

    def gatescope(*arguments, expect=0):
        command = (scripts / "gatescope", *arguments, "--json")
        return json.loads(run(*command, cwd=tmp_path, env=clean_environment(home), expect=expect).stdout)

    assert gatescope("doctor")["ready"]
    checked = gatescope("check", "scores.json", "--policy", "policy.json")
    assert checked["verdict"] == "PASS"
    (tmp_path / "scores.json").write_text("[]")
    assert gatescope("status", checked["run_id"], expect=2)["current_verdict"] == "REVIEW"


def test_every_module_imports_with_only_the_declared_dependencies(scripts, tmp_path, home):
    # Commands import their heavy modules late, so running a few of them would not show a missing one.
    script = """
import importlib, pkgutil
for name in ("gatescope", "gatescope_builtin"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
        if module.name not in ("gatescope.__main__", "gatescope.testing"):
            print(importlib.import_module(module.name).__name__)
"""
    imported = run(scripts / "python", "-I", "-c", script, cwd=tmp_path, env=clean_environment(home))
    assert "gatescope.surfaces.rpc" in imported.stdout.split()
