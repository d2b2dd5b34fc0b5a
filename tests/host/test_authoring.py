from support.script import call

RULE = {"id": "no-npm", "archetype": "forbidden-command", "params": {"commands": ["npm"]}}


def test_the_authoring_group_saves_a_rule_only_if_the_config_allows_it(dsh):
    (dsh.workspace / "AGENTS.md").write_text("Use pnpm, not npm.\n")
    dsh.config = {"groups": {"authoring": True}}
    refused = dsh.chat(call("gatescope_suggest_rules"), call("gatescope_set_rule", **RULE), "No luck.")
    assert "no-npm" in refused.results[0].text and "Writes are off" in refused.results[1].text
    dsh.config |= {"authoringWrites": True}
    saved = dsh.chat(call("gatescope_set_rule", **RULE), "Saved.")
    assert "Saved rule no-npm" in saved.results[0].text
