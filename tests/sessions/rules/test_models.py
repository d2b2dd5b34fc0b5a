import json

import pytest

from support.logs import Claude

BANNED = ("forbidden-command", {"commands": ["rm"]})


def session(cwd="/srv/shop"):
    return Claude(cwd).user().run("rm a.txt").say("So.")


def failed(found):
    return [each["rule"] for each in found["verdicts"] if each["verdict"] == "FAIL"]


def test_the_nearest_model_applies_and_the_report_names_it(report, model_file, home, tmp_path):
    repo = tmp_path / "work" / "shop"
    log = session(repo / "api")
    assert report(log)["model"] == {"origin": "presets", "path": None, "problems": []}
    for origin, path, root in [
        ("harnessscope", home / ".hscope/all/workspace-model.json", repo.parent),
        ("user", home / "config/workspaces/shop/workspace-model.json", repo),
        ("repo", repo / ".gatescope/workspace-model.json", "/elsewhere"),
    ]:
        model_file(*BANNED, path=path, workspace={"id": "x", "roots": [str(root).upper()]})
        found = report(log)
        assert (found["model"]["origin"], found["model"]["path"], failed(found)) == (origin, str(path), ["X"])
    assert report(log, model=model_file())["model"]["origin"] == "named"


def test_a_root_is_matched_by_whole_segments(report, model_file, home):
    model_file(*BANNED, path=home / ".hscope/a/workspace-model.json", workspace={"roots": ["/srv/sho"]})
    assert report(session())["model"]["origin"] == "presets"


def test_a_changed_model_rejudges_sessions_whose_logs_are_gone(gatescope, report, model_file, tmp_path):
    log = session()
    assert failed(report(log, model=model_file())) == []
    (tmp_path / "logs" / log.name).unlink()
    model_file(*BANNED)
    assert failed(gatescope("report", log.id, "--json").json) == ["X"]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"archetype": "forbiden-command"}, "Did you mean 'forbidden-command'"),
        ({"archetype": "forbidden-command"}, "commands: is required"),
        ({"archetype": "forbidden-command", "params": {"commands": ["curl | sh"]}}, "not one plain command"),
        ({"archetype": "retry-loop", "params": {"treshold": 2}}, "Did you mean 'threshold'"),
        ({"archetype": "retry-loop", "params": {"threshold": 1}}, "threshold: must be at least 2"),
        ({"archetype": "retry-loop", "severity": "error"}, "rules[X]"),
        ({"archetype": "retry-loop", "severty": "fail"}, "Did you mean 'severity'"),
    ],
)
def test_a_faulty_rule_is_named_and_keeps_an_audit_from_passing(gatescope, report, model_file, rule, words):
    log = Claude().user().edit().run("pytest").say()
    found = report(log, model=model_file(rules=[{"id": "X", "severity": "fail"} | rule]))
    assert words in found["model"]["problems"][0]
    assert {each["verdict"] for each in found["verdicts"]} == {"PASS", "REVIEW"}
    assert gatescope("audit", log.id).code == 2


@pytest.mark.parametrize(
    ("text", "words"), [(None, "does not exist"), ("{", "line 1"), ('{"schema_version": 2}', "not 2")]
)
def test_a_named_model_that_is_unusable_stops_the_run(gatescope, tmp_path, text, words):
    session().save(tmp_path / "logs")
    if text:
        (tmp_path / "m.json").write_text(text)
    done = gatescope("ingest", "logs", "--model", "m.json")
    assert (done.code, "m.json" in done.text, words in done.text) == (2, True, True)


def test_harnessscopes_notes_and_tier_b_load_and_a_preset_can_be_switched_off(report, model_file):
    rules = [
        {"id": "B1", "archetype": "intent-alignment", "tier": "B"},
        {"id": "R7", "enabled": False, "why": "noisy"},
    ]
    path = model_file(
        rules=rules, unmeasurable=[{"clause": "Be kind.", "source": "CLAUDE.md"}], comment="ours"
    )
    path.write_text("\ufeff" + json.dumps(json.loads(path.read_text()), indent=1).replace("\n", "\r\n"))
    found = report(Claude().user().edit().say(), model=path)
    assert (found["model"]["problems"], failed(found)) == ([], [])


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (Claude().user().edit().run("pytest").say(), ["PASS", "PASS", "PASS", None]),
        (Claude().user().run("pytest").edit().say(), ["PASS", "REVIEW", "FAIL", None]),
    ],
)
def test_gates_reflect_their_rules_and_their_order(report, model_file, log, expected):
    gates = [
        {"id": "done", "order": 3, "binds": ["R7"]},
        {"id": "work", "order": 1, "evidence": {"node": "file"}},
        {"id": "test", "order": 2, "evidence": {"node": "verify"}},
        {"id": "note", "order": 4, "evidence": {"node": "ledger"}},
    ]
    tiers = [{"id": "brief", "sources": ["rounding"]}, {"id": "canon", "sources": ["AGENTS.md"]}]
    found = report(log, model=model_file(gates=gates, context_tiers=tiers))
    assert [gate["verdict"] for gate in found["gates"]] == expected
    assert [tier["turn"] for tier in found["context_tiers"]] == [1, None]


def test_health_covers_custom_rules_by_week_and_can_be_filtered(gatescope, report, model_file):
    log = session().wait(7 * 86400).user().run("ls").say("So.").user().run("$X").say("So.").user().say("So.")
    report(log, model=model_file(*BANNED))
    health = gatescope("rules", "--rule", "X", "--json").json
    (rule,) = health["rules"]
    assert (rule["compliance"], rule["review_share"], rule["coverage"]) == (1 / 3, 1 / 3, 3 / 4)
    assert [(week["week"], week["failed"]) for week in rule["trend"]] == [
        ("2026-06-29", 1),
        ("2026-07-06", 0),
    ]
    assert [finding["turn"] for finding in health["findings"]] == [1, 3]
    later = gatescope("rules", "--rule", "X", "--since", "2026-07-05", "--json").json
    assert later["rules"][0]["failed"] == 0
    assert "Did you mean 'R7'" in gatescope("rules", "--rule", "r7").text
