import json

import pytest

from support.logs import Claude


@pytest.fixture
def log(tmp_path, home):
    """A session in `tmp_path` that the presets pass. It silences a check."""
    log = Claude(tmp_path).user().edit(new="import os  # noqa").run("pytest").say()
    log.path = log.save(home / ".claude" / "projects" / "shop")
    return log


@pytest.fixture
def set_rules(tmp_path):
    def write(*rules):
        (tmp_path / ".gatescope").mkdir(exist_ok=True)
        model = json.dumps({"schema_version": 1, "rules": rules})
        (tmp_path / ".gatescope" / "workspace-model.json").write_text(model)

    return write


@pytest.fixture
def verdicts(gatescope, log):
    def of(rule):
        found = gatescope("report", log.id, "--json").json["verdicts"]
        return [each["verdict"] for each in found if each["rule"] == rule]

    return of
