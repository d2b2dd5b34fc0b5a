"""What the form for a rule saves, when it is sent back as a browser would send it."""

import json

import pytest

from gatescope.base.redaction import MASK, masked
from gatescope.surfaces.viewer.pages.common import PageRequest, Query, Site
from gatescope.surfaces.viewer.pages.editing import change_rule, rule_form

FIRST, SECOND = (f"psql postgres://app:{password}@db/shop" for password in ("Zq8Xw3Lk9Vb2", "Nm7Rt5Yh1Jd4"))


@pytest.fixture
def edit(home, tmp_path):
    """Gives the answer, and the parameters that are saved afterwards."""
    (path := home / "config/workspaces/shop/workspace-model.json").parent.mkdir(parents=True)
    ask = PageRequest(Site(tmp_path), Query(rule="no"))

    def edited(params, **changes):
        rule = {"id": "no", "archetype": "forbidden-command", "params": params}
        workspace = {"id": "shop", "roots": [str(tmp_path)]}
        path.write_text(json.dumps({"schema_version": 1, "workspace": workspace, "rules": [rule]}))
        page = masked(rule_form(ask))
        form = page.texts | {f"was.{name}": text for name, text in page.was}
        form |= {f"param.{name}": change(form[f"param.{name}"]) for name, change in changes.items()}
        return change_rule(ask, form), json.loads(path.read_text())["rules"][0]["params"]

    return edited


def test_a_line_is_added_beside_masked_secrets(edit):
    _, saved = edit({"commands": [FIRST, SECOND]}, commands=lambda text: f"make wipe\r\n{text}")
    assert saved == {"commands": ["make wipe", FIRST, SECOND]}


@pytest.mark.parametrize("change", [lambda text: f"{text} -l", lambda text: text.splitlines()[0]])
def test_a_mask_is_never_saved_in_place_of_its_secret(edit, change):
    page, saved = edit(params := {"commands": [FIRST, SECOND]}, commands=change)
    assert saved == params and page.fault.code == "MASK_EDITED" and MASK in page.texts["param.commands"]


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [(False, "True", True), (True, "ship it\ngo on", ["ship it", "go on"]), (["ship it"], "", False)],
)
def test_the_parameters_of_every_rule_can_be_set(edit, before, typed, after):
    params = {"commands": ["make wipe"], "unless_asked": before}
    _, saved = edit(params, unless_asked=lambda _: typed, ignore_paths=lambda _: "docs/")
    assert saved == params | {"unless_asked": after, "ignore_paths": ["docs/"]}
