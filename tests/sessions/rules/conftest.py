import json

import pytest


@pytest.fixture
def model_file(tmp_path):
    """Writes a model. A rule is given as its archetype's name and its parameters, under the id X."""

    def write(archetype=None, params=None, *, path=tmp_path / "model.json", **sections):
        rule = {"id": "X", "archetype": archetype, "severity": "fail", "params": params or {}}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"schema_version": 1, "rules": [rule] * bool(archetype), **sections}))
        return path

    return write


@pytest.fixture
def report(gatescope, tmp_path):
    def run(log, *children, model=None):
        for each in (log, *children):
            each.save(tmp_path / "logs")
        assert gatescope("ingest", "logs", *(["--model", model] if model else [])).code == 0
        return gatescope("report", log.id, "--json").json

    return run


@pytest.fixture
def verdicts(report, model_file):
    """One rule's verdicts in order, as "FAIL PASS". `rule` is a preset's id or an archetype's name."""

    def run(rule, log, *children, sections=None, **params):
        is_preset = rule.startswith("R")
        rules = {"rules": [{"id": rule, "params": params}]} if is_preset else {}
        model = model_file(None if is_preset else rule, params, **rules, **sections or {})
        found = report(log, *children, model=model)
        assert not found["model"]["problems"]
        own = [each for each in found["verdicts"] if each["rule"] == (rule if is_preset else "X")]
        own.sort(
            key=lambda each: (each["turn"], max([cited["seq"] for cited in each["evidence"]], default=0))
        )
        return " ".join(each["verdict"] for each in own)

    return run


@pytest.fixture
def by_turn(report, model_file):
    """R7's gravest verdict in each turn that has one, as "FAIL PASS"."""

    def run(log, *children, sections=None, **params):
        model = model_file(rules=[{"id": "R7", "params": params}], **sections or {})
        own = [each for each in report(log, *children, model=model)["verdicts"] if each["rule"] == "R7"]
        gravest = {each["turn"]: each["verdict"] for each in reversed(own)}
        return " ".join(gravest[turn] for turn in sorted(gravest))

    return run
