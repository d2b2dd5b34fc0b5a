"""The two manifests and the constraints agree."""

import json
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from gatescope import __version__


@pytest.fixture
def project(checkout):
    return tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_npm_package_and_the_distribution_share_a_version(checkout, project):
    package = json.loads((checkout / "package.json").read_text(encoding="utf-8"))
    assert package["version"] == project["version"] == __version__


def test_every_dependency_is_pinned(checkout, project):
    def names(requirements):
        return {canonicalize_name(Requirement(requirement).name) for requirement in requirements}

    pinned = names((checkout / "constraints.txt").read_text(encoding="utf-8").splitlines())
    declared = names(project["dependencies"] + project["optional-dependencies"]["dev"])
    assert declared - {"gatescope"} <= pinned, (
        "Regenerate constraints.txt; docs/development.md has the command."
    )
