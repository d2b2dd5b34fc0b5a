"""A rule that cannot work never passes."""

import json

import pytest

from support.logs import Claude

RULE = {"id": "X", "archetype": "forbidden-command", "severity": "fail"}


def pushing(cwd="/srv/shop"):
    return Claude(cwd).user().edit().run("pytest").run("git push --force").say()


@pytest.fixture
def own_model(home, tmp_path):
    path = home / "config/workspaces/mine/workspace-model.json"
    path.parent.mkdir(parents=True)
    rule = RULE | {"params": {"commands": ["git push --force"]}}
    path.write_text(
        json.dumps({"schema_version": 1, "workspace": {"roots": [str(tmp_path)]}, "rules": [rule]})
    )
    return path


@pytest.mark.parametrize(
    ("spoil", "shows_roots"),
    [
        (lambda text: text[:-1] + ",}", True),
        (lambda text: text.replace('"', "'"), True),
        (lambda text: text.replace('"schema_version": 1', '"schema_version": 2'), True),
        (lambda text: text[:25], False),
        (lambda text: "", False),
    ],
)
def test_a_broken_model_of_the_users_is_review_and_named(
    gatescope, home, tmp_path, own_model, spoil, shows_roots
):
    own_model.write_text(spoil(own_model.read_text()))
    here, elsewhere = pushing(tmp_path), pushing()
    for log in (here, elsewhere):
        log.save(home / ".claude/projects/shop")
    audit = gatescope("audit", here.id)
    assert audit.code == 2
    for text in (
        audit.text,
        *(gatescope(*each).text for each in [("report", here.id), ["rules"], ["sessions"], ["doctor"]]),
    ):
        assert str(own_model) in text.replace("\n", "")
    assert gatescope("audit", elsewhere.id).code == (0 if shows_roots else 2)
    for command in (["setup"], ["setup", "--id", "second"], ["compile", "--write"], ["--no-serve"]):
        assert gatescope(*command).code == 2
    assert list(home.rglob("workspace-model.json")) == [own_model]


@pytest.mark.parametrize("slip", [('"roots"', '"root"'), ('"workspace"', '"workspaces"')])
def test_misspelt_roots_do_not_switch_a_model_off(gatescope, home, tmp_path, own_model, slip):
    own_model.write_text(own_model.read_text().replace(*slip))
    (log := pushing(tmp_path)).save(home / ".claude/projects/shop")
    assert gatescope("audit", log.id).code == 1


@pytest.mark.parametrize(
    "pasted",
    [
        "`git push --force`",
        "```sh\ngit push --force\n```",
        "“git push --force”",
        "'git push --force'",
        "git\u00a0push\u3000--force\u200b",
        "$ git push --force",
        "git push \u2011\u2011force",
        "ｇｉｔ push －－force",
        "git ‘push’ --force",
        "Git push --force",
    ],
)
def test_a_pasted_command_is_read_as_meant(verdicts, pasted):
    assert verdicts("forbidden-command", pushing(), commands=[pasted]) == "FAIL"


@pytest.mark.parametrize(
    "pasted",
    [
        "git push —force",
        "git push –f",
        "git push --force.",
        "git push --force <branch>",
        "git push --force …",
        "git push --force # never",
        "`git push` --force",
        "git push;git status",
        "git push.*--force",
        "Bash(git push:*)",
        "``",
    ],
)
def test_a_command_that_could_never_match_is_refused(gatescope, model_file, pasted):
    assert gatescope("validate", model_file("forbidden-command", {"commands": [pasted]})).code != 0


@pytest.mark.parametrize("path", ["`src/**`\u00a0", "{lib,src}/*.{js, py}"])
def test_a_pasted_path_is_read_as_meant(verdicts, path):
    log = Claude().user().edit().say()
    assert verdicts("command-after-edit", log, paths=[path], commands=["make"]) == "FAIL"


@pytest.mark.parametrize("prefix", ["keys/**", "*.pem", "**/keys/*"])
def test_a_boundary_may_be_written_as_a_glob(verdicts, prefix):
    assert (
        verdicts("R4", Claude().user().read("keys/a.pem").read().say(), boundary_prefixes=[prefix])
        == "FAIL PASS"
    )
