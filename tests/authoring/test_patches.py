"""A change to a committed model is proposed as a patch."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope.authoring.patching import _rewritten
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller

MODEL = """{
    "schema_version": 1,
    "rules": [
        {"id": "R3",   "enabled": false},
        {"id": "R7", "severity": "fail"}
    ]
}"""
PATH = ".gatescope/workspace-model.json"


@pytest.mark.parametrize("text", [MODEL + "\n", "\ufeff" + MODEL.replace("\n", "\r\n")])
def test_the_patch_applies_and_touches_only_what_changes(team, text):
    file = team.repo.root / PATH
    file.parent.mkdir()
    file.write_bytes(text.encode())
    rule = {"id": "不部署", "archetype": "forbidden-command", "params": {"commands": ["deploy"]}}
    for tool, arguments in (
        ("set_rule", rule),
        ("set_rule", {"id": "R7", "severity": "warn"}),
        ("set_role", {"pattern": "docs/"}),
    ):
        before = file.read_bytes()
        answer = TOOLS[tool](arguments, Caller(team.repo.root / "src")).value("en")
        assert not answer["saved"] and file.read_bytes() == before
        (team.folder / "change.patch").write_bytes(answer["patch"].encode())
        team.repo.git("apply", team.folder / "change.patch")
    model = json.loads(file.read_bytes())
    assert model["rules"][1:] == [{"id": "R7", "severity": "warn"}, rule]
    assert model["roles"][0]["pattern"] == "docs/"
    assert b'        {"id": "R3",   "enabled": false},' in file.read_bytes()


VALUES = st.recursive(
    st.sampled_from([None, True, 1, 0.5, "", "],:}", "\\"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab}"), inner, max_size=3),
)


@given(VALUES, VALUES, st.sampled_from([None, 0, 2]))
def test_any_document_can_be_rewritten_as_any_other(old, new, indent):
    text = _rewritten(json.dumps({"x": old}, indent=indent), {"x": new, "y": old})
    assert json.dumps(json.loads(text)) == json.dumps({"x": new, "y": old})
