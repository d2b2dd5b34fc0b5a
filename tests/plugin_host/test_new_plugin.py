import subprocess
import sys
import tomllib

import pytest


def test_the_package_passes_its_own_tests(gatescope, tmp_path):
    assert gatescope("new-plugin", "plugins/Acme_Rules").code == 0
    folder = tmp_path / "plugins" / "Acme_Rules"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert (project["name"], project["entry-points"]) == (
        "acme-rules",
        {"gatescope": {"acme-rules": "acme_rules"}},
    )
    command = [sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:hypothesispytest"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", ["two words", "9lives", "a.b", "x-", "规则", "a" * 65])
def test_a_name_that_no_package_may_have_is_refused(gatescope, tmp_path, name):
    assert gatescope("new-plugin", name, "--json").json["reason_codes"] == ["NAME_INVALID"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["json", "class", "gatescope", "retry-loop", "tests"])
def test_a_name_that_is_in_use_is_refused(gatescope, name):
    assert gatescope("new-plugin", name, "--json").json["reason_codes"] == ["NAME_IN_USE"]


def test_nothing_is_overwritten(gatescope, tmp_path):
    (tmp_path / "acme").mkdir()
    (tmp_path / "acme" / "README.md").write_text("Mine.")
    assert gatescope("new-plugin", "acme").code == 2
    assert [path.read_text() for path in (tmp_path / "acme").iterdir()] == ["Mine."]
