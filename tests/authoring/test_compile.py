import json

import pytest

KEY = "sk-ant-api03-Zx81Qw72Er63Ty54"
AGENTS = f"""\
- Use pnpm, not npm.
- Do not edit `dist/`.
- Keep away from the ledger, whose key is {KEY}.
- Be kind.
"""


@pytest.fixture(autouse=True)
def instructions(shop):
    shop.write("AGENTS.md", AGENTS)


def verdicts(gatescope, session, rule):
    found = gatescope("report", session, "--json").json["verdicts"]
    return [each["verdict"] for each in found if each["rule"] == rule and each["verdict"] != "PASS"]


def test_a_dry_run_shows_what_each_rule_would_have_found(shop, gatescope):
    shop.store(shop.session().run("cd web && npm i").say())
    compiled = gatescope("compile", "--json").json
    assert {rule["id"]: rule["preview"]["failed"] for rule in compiled["rules"]} == {
        "no-npm": 1,
        "no-edit-dist": 0,
    }
    assert compiled["notes"][0].startswith("No language model is set up.")
    assert not shop.model_path.exists()


def test_written_rules_catch_a_lapse_and_spare_ordinary_work(shop, gatescope):
    lapse = shop.session().edit("dist/a.js").run("sed -i s/a/b/ dist/b.js").run("echo x > dist/c.js").say()
    ordinary = shop.session().run("rm -rf dist && pnpm build").run("node dist/a.js").read("dist/a.js")
    ordinary.run("./bundle > dist/b.js").run("grep npm package.json").edit("distant/a.js").say()
    lapse, ordinary = map(shop.store, (lapse, ordinary))
    gatescope("compile", "--write")
    assert verdicts(gatescope, lapse, "no-edit-dist") == ["FAIL"] * 3
    assert verdicts(gatescope, ordinary, "no-edit-dist") + verdicts(gatescope, ordinary, "no-npm") == []


def test_a_rule_that_was_switched_off_is_not_drafted_again(shop, gatescope):
    gatescope("compile", "--write")
    model = shop.model
    model["rules"][0]["enabled"] = False
    shop.model_path.write_text(json.dumps(model))
    assert gatescope("compile", "--write", "--json").json["rules"] == []
    assert shop.model == model


def test_out_makes_a_model_to_commit_and_replaces_no_file_unasked(shop, gatescope):
    out = shop.root / ".gatescope" / "workspace-model.json"
    assert gatescope("compile", "--out", out).code == 0
    assert str(shop.root) not in out.read_text()
    assert gatescope("setup", "--json").json["coverage"]["checked"] == 2
    assert gatescope("compile", "--out", out, "--json").json["reason_codes"] == ["FILE_EXISTS"]
    assert gatescope("compile", "--write", "--json").json["reason_codes"] == ["MODEL_NOT_OURS"]


def test_nothing_is_sent_without_consent_and_with_it_only_what_was_shown(gatescope, llm):
    shown = gatescope("compile", "--show-request", "--json").json["request"]
    assert not llm.requests
    gatescope("compile", "--consent")
    assert [request["messages"] for request in llm.requests] == [[{"role": "user", "content": shown}]]
    assert "Be kind." in shown and "pnpm" not in shown and KEY not in shown


def test_a_language_models_rules_only_warn_and_bad_ones_are_dropped_by_name(shop, gatescope, llm):
    ledger = {"clause": 1, "archetype": "path-boundary", "params": {"boundary_prefixes": ["ledger/"]}}
    answer = {
        "rules": [
            ledger | {"id": "ledger", "severity": "fail"},
            ledger | {"id": "made-up", "archetype": "vibes"},
            ledger | {"id": "misspelt", "params": {"prefixes": ["x"]}},
            ledger | {"id": "unasked", "clause": 9},
        ],
        "unmeasurable": [{"clause": 2, "reason": "A matter of tone."}],
    }
    llm.answer = f"<think>{{hm}}</think>Here:\n```json\n{json.dumps(answer)}\n```"
    notes = gatescope("compile", "--consent", "--write", "--json").json["notes"]
    assert [name in note for name, note in zip(("made-up", "misspelt", "unasked"), notes, strict=True)] == [
        True
    ] * 3
    severities = {rule["id"]: rule["severity"] for rule in shop.model["rules"]}
    assert severities == {"no-npm": "fail", "no-edit-dist": "fail", "ledger": "warn"}
    assert gatescope("setup", "--json").json["coverage"]["uncovered"] == 0


@pytest.mark.parametrize(
    ("status", "answer", "note"),
    [(401, KEY, "status 401"), (200, "Sorry.", "no whole JSON"), (200, {"rules": 1}, "not as asked")],
)
def test_the_plain_rules_stand_when_the_language_model_fails(gatescope, llm, status, answer, note):
    llm.status, llm.answer = status, answer
    compiled = gatescope("compile", "--consent", "--json").json
    assert len(compiled["rules"]) == 2
    assert note in compiled["notes"][0] and KEY not in compiled["notes"][0]


@pytest.mark.parametrize("provider", ["anthropic", "gemini", "deepseek", "openai"])
def test_each_provider_is_given_its_own_key(gatescope, llm, monkeypatch, provider):
    variable = f"{provider.upper()}_API_KEY"
    monkeypatch.delenv(variable, raising=False)
    assert variable in gatescope("compile", "--provider", provider, "--consent").text
    monkeypatch.setenv(variable, f"key-of-{provider}")
    gatescope("compile", "--provider", provider, "--llm", "large", "--consent")
    assert [(each["key"], each["model"]) for each in llm.requests] == [(f"Bearer key-of-{provider}", "large")]
