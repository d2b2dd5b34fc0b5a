"""The Python distribution, installed as users install it and run far from the checkout."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from support.scratch import clean_environment, commit_all, copy_checkout, run
from support.toolchain import CHECKOUT, UV, VENV_BIN

pytestmark = [pytest.mark.host, pytest.mark.xdist_group("packaging")]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("packaging")


@pytest.fixture(scope="module")
def source(root):
    return commit_all(copy_checkout(root / "source"))


@pytest.fixture(scope="module")
def wheel(root, source):
    """uv builds it from the sdist, so a file that the sdist lacks is missing here too."""
    run(UV, "build", "--python", sys.executable, "--out-dir", root, cwd=source, env=clean_environment(root))
    return next(root.glob("*.whl"))


def python(version):
    """One on the PATH, or beside this one as pyenv keeps them."""
    beside = Path(sys.base_prefix).parent.glob(f"{version}.*/bin/python")
    for found in filter(None, [*beside, shutil.which(f"python{version}")]):
        if not subprocess.run([found, "--version"], capture_output=True).returncode:
            return found
    return pytest.skip(f"there is no Python {version}")


@pytest.fixture(
    scope="module",
    params=[("wheel", "3.11"), ("git", "3.13")],
    ids="-".join,
)
def scripts(request, root, source, wheel):
    """An environment with the package and its declared dependencies, and no development tool."""
    form, version = request.param
    venv, env = root / f"环境 {form} {version}", clean_environment(root)
    run(UV, "venv", "--allow-existing", "--python", python(version), venv, cwd=root, env=env)
    package = wheel if form == "wheel" else f"git+{source.as_uri()}"
    run(
        UV,
        "pip",
        "install",
        "--python",
        venv,
        "--constraint",
        "constraints.txt",
        package,
        cwd=source,
        env=env,
    )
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


def test_the_demo_and_a_check_work_in_folders_with_spaces_and_chinese(scripts, tmp_path):
    project, home = shutil.copytree(CHECKOUT / "examples/ragas", tmp_path / "评测 项目"), tmp_path / "张 三"
    home.mkdir()

    def gatescope(*arguments, expect=0):
        command = (scripts / "gatescope", *arguments, "--json")
        return json.loads(run(*command, cwd=project, env=clean_environment(home), expect=expect).stdout)

    assert gatescope("demo")["doctor"]["ready"]
    checked = gatescope("check", "scores.json", "--policy", "policy.json")
    assert checked["verdict"] == "PASS"
    (project / "scores.json").write_text("[]")
    assert gatescope("status", checked["run_id"], expect=2)["current_verdict"] == "REVIEW"


def test_every_module_imports_with_only_the_declared_dependencies(scripts, tmp_path, home):
    # Commands import their heavy modules late, so running a few of them would not show a missing one.
    script = """
import importlib, pkgutil
for name in ("gatescope", "gatescope_builtin"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
        print(importlib.import_module(module.name).__name__)
"""
    imported = run(scripts / "python", "-I", "-c", script, cwd=tmp_path, env=clean_environment(home))
    assert "gatescope.surfaces.rpc" in imported.stdout.split()
