"""The six tools, as a host calls them."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import anyio
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

from gatescope.authoring import model_file
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller

RULE = {"id": "no-npm", "archetype": "forbidden-command", "params": {"commands": ["npm"]}}


@pytest.fixture
def call(shop, monkeypatch):
    monkeypatch.setenv("GATESCOPE_MCP_WRITE", "1")
    shop.write("AGENTS.md", "- Be kind.\n- Never run `git push --force`.\n")
    return lambda tool, **arguments: TOOLS[tool](arguments, Caller(cwd=shop.root)).value("en")


def test_an_mcp_client_goes_from_an_agents_md_to_a_rule_that_fires(shop):
    shop.write("AGENTS.md", "# Shop\n\n- Never run `git push --force`.\n- Be kind.\n")
    session_id = shop.store(shop.session().run("git -C . push -f origin main").say("Pushed."))
    own = {name: value for name, value in os.environ.items() if name.startswith("GATESCOPE_")}
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "gatescope", "mcp"],
        env=own | {"GATESCOPE_MCP_WRITE": "1"},
        cwd=shop.root,
    )

    async def script():
        async with stdio_client(server) as streams, ClientSession(*streams) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            await client.initialize()
            guide = await call("get_setup_guide")
            assert guide["writes_enabled"] and guide["model_path"] is None
            (draft,) = (await call("suggest_rules"))["clauses"][0]["drafts"]
            assert draft["archetype"] in [archetype["name"] for archetype in guide["archetypes"]]
            assert (await call("set_rule", **draft, preview=True))["preview"]["failed"] == 1
            assert (await call("get_workspace_model"))["model"] is None
            await call("set_rule", **draft)
            assert (await call("suggest_rules"))["checked"] == 1
            return draft["id"], await call("session_report", session_id=session_id)

    rule, report = anyio.run(script)
    assert [each["verdict"] for each in report["verdicts"] if each["rule"] == rule] == ["FAIL"]
    assert sorted(path.name for path in shop.root.iterdir()) == [".git", "AGENTS.md"]


def test_with_writes_off_a_rule_can_only_be_previewed(shop, call, monkeypatch):
    monkeypatch.delenv("GATESCOPE_MCP_WRITE")
    assert call("set_rule", **RULE)["reason_codes"] == ["WRITES_OFF"]
    assert call("set_role", pattern="src/")["reason_codes"] == ["WRITES_OFF"]
    assert call("set_rule", **RULE, preview=True)["saved"] is False
    assert not shop.model_path.parent.exists()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"archetype": "forbiden-command"}, "ARCHETYPE_UNKNOWN"),
        ({"params": {"comands": ["npm"]}}, "PARAM_UNKNOWN"),
        ({"params": {"commands": []}}, "PARAMS_INVALID"),
        ({"params": {"commands": "npm, yarn"}, "enabled": False}, "PARAMS_INVALID"),
        ({"id": "model"}, "ID_RESERVED"),
        ({"id": " "}, "ID_NEEDED"),
        ({"workspace_id": "../../outside"}, "WORKSPACE_UNKNOWN"),
    ],
)
def test_a_bad_rule_is_refused_and_changes_nothing(shop, call, change, code):
    call("set_rule", **RULE)
    before = shop.model_path.read_bytes()
    assert call("set_rule", **RULE | change)["reason_codes"] == [code]
    assert shop.model_path.read_bytes() == before


def test_a_change_keeps_what_it_does_not_name(shop, call):
    call("set_rule", **RULE)
    call("set_rule", id="no-npm", severity="fail")
    assert shop.model["rules"] == [RULE | {"severity": "fail"}]


def test_a_model_made_while_a_writer_chose_its_id_gets_the_rule(shop, call, monkeypatch):
    free_id = model_file._free_id

    def after_another_writer(name):
        monkeypatch.setattr(model_file, "_free_id", free_id)
        call("set_rule", **RULE | {"id": "a"})
        return free_id(name)

    monkeypatch.setattr(model_file, "_free_id", after_another_writer)
    call("set_rule", **RULE | {"id": "b"})
    assert [rule["id"] for rule in shop.model["rules"]] == ["a", "b"]


def test_writers_at_once_lose_nothing(shop, call):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: call("set_rule", **RULE | {"id": name}), "abcdef"))
    assert sorted(rule["id"] for rule in shop.model["rules"]) == list("abcdef")


def test_no_link_leads_a_write_out_of_the_config_folder(shop, call):
    shop.model_path.parent.parent.mkdir(parents=True)
    shop.model_path.parent.symlink_to(shop.root)
    assert call("set_rule", **RULE)["reason_codes"] == ["LEADS_OUTSIDE"]
    assert not shop.model_path.exists()


def test_a_clause_can_be_declared_unmeasurable(call):
    assert call("set_rule", canon="Be rude.", unmeasurable="Tone.")["reason_codes"] == ["CLAUSE_UNKNOWN"]
    call("set_rule", canon="AGENTS.md: Be kind.", unmeasurable="Tone.")
    assert [clause["line"] for clause in call("suggest_rules")["clauses"]] == [2]


def test_a_new_role_is_not_hidden_by_a_catch_all(shop, call):
    shop.write("src/cart.py", "x")
    call("set_role", pattern="vault/", match="prefix", kinds=["secret"])
    shop.store(shop.session().read("vault/keys.py").say())
    assert (
        call("set_rule", id="R4", params={"role_kinds": ["secret"]}, preview=True)["preview"]["failed"] == 1
    )
    shop.write("main.go", "x")
    (role,) = call("suggest_roles")["roles"]
    call("set_role", **role)
    assert role["pattern"] == "*.go" and call("suggest_roles")["roles"] == []


def test_the_guide_has_a_plugins_archetype_with_its_schema(call, install_plugin):
    install_plugin("""
        from gatescope.api import Archetype, Model, hookimpl

        class Brief(Archetype):
            "Replies are short."
            name = "brief"
            class Params(Model):
                words: int
            def on_reply(self, reply):
                return None

        @hookimpl
        def gatescope_archetypes():
            return [Brief()]
    """)
    (brief,) = (each for each in call("get_setup_guide")["archetypes"] if each["name"] == "brief")
    assert (brief["description"], brief["params"]["required"]) == ("Replies are short.", ["words"])
