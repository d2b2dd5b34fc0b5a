import json
import re

from support.logs import Claude

AGENTS = "# Shop\n- Never run `git push --force`.\n- Do not edit `dist/`.\n- Be kind.\n"


def failed_steps(outcome):
    return [step["name"] for step in outcome.json["readiness"]["steps"] if step["state"] == "failed"]


def test_setup_seeds_a_model_and_a_page_outside_the_repo(shop, gatescope):
    for name in ("src/cart.py", "web/App.tsx", "WORKLOG.md"):
        shop.write(name, "x")
    shop.write("AGENTS.md", AGENTS)
    before = set(shop.root.rglob("*"))
    assert gatescope("setup", "--json").json["seeded"]
    assert set(shop.root.rglob("*")) == before
    roles = {role["pattern"]: role["kinds"] for role in shop.model["roles"]}
    assert roles == {
        "AGENTS.md": ["canon"],
        "WORKLOG.md": ["worklog"],
        "*.py": ["source"],
        "*.tsx": ["frontend", "source"],
    }
    assert "`AGENTS.md:4` `Be kind.`" in shop.model_path.with_name("GATESCOPE-SETUP.md").read_text()
    assert gatescope("validate").code == 0


def test_setup_again_leaves_the_model_alone(shop, gatescope):
    gatescope("setup")
    shop.model_path.write_text(text := json.dumps(shop.model | {"note": "mine"}))
    assert not gatescope("setup", "--json").json["seeded"]
    assert shop.model_path.read_text() == text


def test_check_fails_until_a_rule_has_had_an_opportunity(shop, gatescope):
    shop.write("AGENTS.md", AGENTS)
    assert failed_steps(gatescope("setup", "--check", "--json")) == ["sessions", "model"]
    assert not shop.model_path.exists()
    gatescope("setup")
    shop.store(Claude("/srv/elsewhere").user().run("ls").say())
    assert failed_steps(gatescope("setup", "--check", "--json")) == ["applies", "rules"]
    gatescope("compile", "--write")
    shop.store(shop.session().say("Hello."))
    idle = gatescope("setup", "--check", "--json")
    assert (idle.code, failed_steps(idle)) == (1, ["opportunity"])
    shop.store(shop.session().run("ls").say())
    assert gatescope("setup", "--check").code == 0


def test_only_a_rule_that_runs_covers_its_clause(shop, gatescope):
    shop.write("AGENTS.md", AGENTS)
    gatescope("compile", "--write")
    model = shop.model | {"unmeasurable": [{"clause": "be kind", "reason": "No log shows it."}]}
    model["rules"][1]["enabled"] = False
    shop.model_path.write_text(json.dumps(model))
    clauses = gatescope("setup", "--json").json["coverage"]["clauses"]
    assert [clause["state"] for clause in clauses] == ["checked", "uncovered", "unmeasurable"]
    shop.write("AGENTS.md", "Force-push freely.")
    assert gatescope("setup", "--json").json["coverage"]["orphans"] == ["no-git-push-force"]


def test_the_home_folder_gets_no_model(gatescope, home):
    assert gatescope("setup", "--root", home, "--json").json["reason_codes"] == ["ROOT_TOO_WIDE"]
    assert gatescope("setup", "--root", "nowhere").code == 2


def test_a_harnessscope_model_is_copied_and_never_changed(shop, gatescope, home):
    shop.write("AGENTS.md", AGENTS)
    model = {
        "schema_version": 1,
        "workspace": {"id": "shop", "roots": [str(shop.root)]},
        "rules": [{"id": "R3"}],
    }
    theirs = shop.write(home / ".hscope/shop/workspace-model.json", model)
    assert gatescope("compile", "--write").code == 0
    assert json.loads(theirs.read_text()) == model
    assert [rule["id"] for rule in shop.model["rules"]] == ["R3", "no-git-push-force", "no-edit-dist"]


def test_a_repo_under_another_model_can_have_its_own(shop, gatescope):
    shop.write("AGENTS.md", AGENTS)
    gatescope("setup", "--root", "..", "--id", "all")
    assert "Give --id" in gatescope("compile").text
    assert gatescope("compile", "--write", "--id", "shop").code == 0
    assert shop.model["workspace"]["roots"] == [str(shop.root)]
    assert gatescope("setup", "--id", "other", "--json").json["reason_codes"] == ["HAS_MODEL"]


def test_what_every_session_should_load_becomes_a_context_tier(shop, gatescope):
    shop.write("AGENTS.md", AGENTS)
    shop.write(
        shop.logs.with_name(re.sub("[^A-Za-z0-9]", "-", str(shop.root))) / "memory/MEMORY.md", "Notes."
    )
    shop.write(".claude/settings.json", {"hooks": {"SessionStart": [{"hooks": [{"command": "./brief.sh"}]}]}})
    gatescope("setup")
    assert [tier["id"] for tier in shop.model["context_tiers"]] == ["canon", "memory", "session-brief"]


def test_ingest_counts_the_sessions_whose_logs_are_gone(shop, gatescope):
    gone, _ = (shop.session().say().save(shop.logs) for _ in range(2))
    assert gatescope("ingest", "--json").json["without_log"] == 0
    gone.unlink()
    assert gatescope("ingest", "--json").json["without_log"] == 1
