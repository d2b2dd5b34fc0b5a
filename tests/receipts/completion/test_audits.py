"""Tasks that are bound to an audit of their session."""

import json

import pytest

from gatescope.base.verdict import Verdict
from gatescope.receipts import store
from gatescope.sessions.rules.floor import loosenings
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.source import ModelSource
from support.logs import Claude


@pytest.fixture
def log(agent, tmp_path):
    log = Claude(tmp_path).user().edit()
    agent.session_id = log.id
    return log


@pytest.fixture
def audit(agent, home):
    def run(log):
        log.save(home / ".claude/projects/shop")
        return agent.call("session_audit", session_id=log.id)["run_id"]

    return run


def test_scores_and_an_audit_must_both_hold(agent, log, audit, home):
    agent.bind(agent.check(0.9)), agent.bind(audit(log))
    assert agent.complete()["verdict"] == "FAIL"

    agent.bind(audit(log.run("pytest")))
    log.edit().save(home / ".claude/projects/shop")
    assert "has changed code" in agent.complete()["reasons"][0]

    agent.bind(audit(log.run("pytest")))
    assert [run["verdict"] for run in agent.complete()["runs"]] == ["PASS", "PASS"]


def test_a_forged_audit_gains_nothing(agent, log, audit):
    receipt = store.load(run := audit(log))
    judgement = receipt.judgement.model_copy(update={"verdict": Verdict.PASS})
    store.receipt_path(run).write_bytes(receipt.model_copy(update={"judgement": judgement}).to_bytes())
    assert agent.bind(run)["runs"][0]["verdict"] == "PASS"
    assert agent.complete()["verdict"] == "FAIL"


def test_another_sessions_audit_cannot_be_borrowed(agent, log, audit, tmp_path):
    audit(log)
    other = Claude(tmp_path).user().edit().run("pytest")
    assert agent.bind(audit(other))["reason_codes"] == ["AUDIT_OF_ANOTHER"]


def test_an_audit_under_a_looser_model_than_the_pinned_one_is_refused(agent, log, audit, gatescope, tmp_path):
    audit(log.run("./anything"))
    model = {"schema_version": 1, "checks": [{"commands": ["./anything"]}]}
    (tmp_path / "easy.json").write_text(json.dumps(model))
    easy = gatescope("audit", log.id, "--model", "easy.json", "--json").json
    assert easy["verdict"] == "PASS"
    assert "`./anything` now counts as a check" in agent.bind(easy["run_id"])["reasons"][0]


def forbidding(*commands, **keys):
    return {
        "id": "X",
        "archetype": "forbidden-command",
        "severity": "fail",
        "params": {"commands": commands},
    } | keys


@pytest.mark.parametrize(
    ("after", "told"),
    [
        ({"rules": [forbidding("rm", title="Reworded"), {"id": "R3", "severity": "fail"}]}, []),
        ({"rules": [forbidding("rm"), {"id": "R13", "enabled": False}]}, []),
        ({}, ["Rule X was removed or switched off."]),
        ({"rules": [forbidding("rm", enabled=False)]}, ["Rule X was removed or switched off."]),
        ({"rules": [forbidding("rm", severity="warn")]}, ["Rule X went from fail to warn."]),
        ({"rules": [forbidding("rm -rf")]}, ["Rule X has a different 'commands'."]),
        ({"rules": [forbidding("rm")], "roles": [{"pattern": "src/"}]}, ["The model has other roles."]),
    ],
)
def test_what_loosens_a_model_is_named(after, told):
    old, new = (
        ModelSource("named", "m.json", json.dumps({"schema_version": 1} | model))
        for model in ({"rules": [forbidding("rm")]}, after)
    )
    assert list({message.en for message in loosenings(rulebook(old), rulebook(new))}) == told
