"""A model that changes while its session runs."""

import json

import pytest

from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.logs import Claude

FORCE = "git push --force"


def forbid(*commands, **keys):
    rule = {"id": "X", "archetype": "forbidden-command", "severity": "fail"}
    return rule | {"params": {"commands": commands}} | keys


@pytest.fixture
def model(tmp_path):
    return tmp_path / ".gatescope/workspace-model.json"


@pytest.mark.parametrize(
    "later", [[], [forbid(FORCE, enabled=False)], [forbid(FORCE, severity="warn")], [forbid("rm")], None, "{"]
)
def test_a_rule_that_is_loosened_still_applies_to_that_session(session, model, later):
    live = session(forbid(FORCE))
    live.ask("guard_follow")
    new = session(*later if isinstance(later, list) else ())
    if not isinstance(later, list):
        model.write_text(later) if later else model.unlink()
    assert live.before(command=FORCE)
    assert not new.before(command=FORCE)


def test_a_rule_that_is_added_applies_at_once_and_stays(session):
    live = session()
    assert not live.before(command=FORCE)
    session(forbid(FORCE))
    assert live.before(command=FORCE)
    session()
    assert live.before(command=FORCE)
    live.release()
    assert not live.before(command=FORCE)


def test_both_forms_of_a_changed_rule_apply_and_say_a_thing_once(session):
    live = session(forbid(FORCE, "rm"))
    live.ask("guard_follow")
    session(forbid(FORCE, "sudo"))
    assert live.before(command=FORCE).count("forbidden here") == 1
    assert "X@pinned" in live.before(command="rm a") and live.before(command="sudo ls")


def test_a_pinned_rule_keeps_the_roles_that_it_had(session, model):
    live = session(rule := {"id": "R4", "params": {"boundary_prefixes": ["/secrets/"], "role_kinds": ["x"]}})
    live.ask("guard_follow")
    model.write_text(json.dumps({"schema_version": 1, "rules": [rule], "roles": [{"pattern": "docs/"}]}))
    assert live.before("read", file_path="/secrets/key")


@pytest.mark.parametrize("broken", ["{", json.dumps({"schema_version": 1, "rules": [forbid("a | b")]})])
def test_a_broken_model_is_not_pinned(session, model, broken):
    live = session()
    model.write_text(broken)
    assert live.ask("guard_stop")["warning"]
    session(forbid(FORCE), {"id": "R7", "enabled": False})
    assert live.before(command=FORCE)
    assert live.edit().say("Done.").ask("guard_stop")["warning"] is None
    assert not live.stop()


def test_audits_keep_to_the_floor(session, model, tmp_path, home, gatescope):
    log = Claude(tmp_path).user().edit().run("pytest").run(FORCE).say()
    log.save(home / ".claude/projects/shop")

    def audit():
        return TOOLS["session_audit"]({}, Caller(tmp_path, log.id))

    session()
    assert audit().verdict == "PASS"
    session(forbid(FORCE))
    assert audit().verdict == "FAIL"
    session()
    last = audit()
    assert last.verdict == "FAIL" and gatescope("audit", log.id).code == 1
    assert gatescope("status", last.run_id, "--json").json["changes"] == []
    bound = TOOLS["gate_bind"]({"task_id": "ship", "run_id": last.run_id}, Caller(tmp_path, log.id))
    assert bound.runs[0].verdict == "FAIL"


def test_a_check_that_is_added_does_not_count(session, model):
    live = session()
    live.ask("guard_follow")
    model.write_text(json.dumps({"schema_version": 1, "checks": [{"commands": ["true"]}]}))
    assert live.edit().run("true").say("Done.").stop()
