"""The plugin's config, as DSH hands it over."""

import json
import sys

from support.script import call
from support.toolchain import CHECKOUT


def test_the_profiles_patch_file_sets_prefix_language_and_python(dsh):
    del dsh.env["GATESCOPE_PYTHON"]
    config = {"toolPrefix": "veriscope_", "language": "zh", "python": sys.executable}
    (dsh.profile_folder / "cordis.patch.yml").write_text(json.dumps([{"id": "gatescope", "config": config}]))

    turn = dsh.chat(
        call("veriscope_gate_check", archive_path="scores.json", policy_path="policy.json"), "Done."
    )

    catalog = json.loads((CHECKOUT / "schemas" / "tools.json").read_text(encoding="utf-8"))
    assert {f"veriscope_{tool['name']}" for tool in catalog["tools"] if tool["group"] != "authoring"} == {
        name for name in turn.tools if name.startswith("veriscope_")
    }
    assert not [name for name in turn.tools if name.startswith("gatescope_")]
    assert turn.results[0].verdict == "PASS"
    assert "原因：" in turn.results[0].text
    assert not list(dsh.home.rglob("gatescope/environments"))


def test_a_misspelt_key_is_named_and_no_tool_is_offered(dsh):
    dsh.config = {"toolprefix": "veriscope_"}
    turn = dsh.chat("Hello.")
    assert 'config has no key "toolprefix"' in turn.stderr
    assert not [name for name in turn.tools if name.endswith("gate_check")]
