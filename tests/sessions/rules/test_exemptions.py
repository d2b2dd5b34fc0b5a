"""`ignore_paths` and `unless_asked`, which every rule takes."""

import pytest

from gatescope.testing import Session
from gatescope_builtin.archetypes.command_after_edit import CommandAfterEdit
from gatescope_builtin.archetypes.forbidden_command import ForbiddenCommand
from gatescope_builtin.archetypes.forbidden_content import ForbiddenContent
from gatescope_builtin.archetypes.path_boundary import PathBoundary
from support.logs import Claude


def is_denied(session, *commands, **params):
    denied = session.last_call_denied(ForbiddenCommand(), commands=commands, **params)
    assert denied == (session.audit(ForbiddenCommand(), commands=commands, **params) == "FAIL")
    return denied


@pytest.mark.parametrize(
    ("command", "denied"),
    [
        ("rm -rf build", False),
        ("cd build && rm -rf x", False),
        ("rm -rf build src", True),
        ("rm -rf build/../src", True),
        ("rm -rf build/$X", True),
        ("rm -rf ~/build", True),
        ("rm -rf /opt/other/build", True),
        ("rm -rf /tmp/scratch", False),
        ("cd build && git push", True),
    ],
)
def test_a_command_is_ignored_only_if_all_that_it_touches_is(command, denied):
    assert is_denied(Session().run(command), "rm -rf", "git push", ignore_paths=["build/", "/tmp/"]) == denied


@pytest.mark.parametrize("beside_severity", [True, False])
def test_a_preset_takes_ignore_paths(report, model_file, beside_severity):
    ignoring = {"ignore_paths": ["vendor/"]}
    model = model_file(rules=[{"id": "R3"} | (ignoring if beside_severity else {"params": ignoring})])
    log = Claude().user().read("vendor/a.js").read("vendor/a.js").read().read().say()
    found = report(log, model=model)["verdicts"]
    (lapse,) = [each["reason"] for each in found if (each["rule"], each["verdict"]) == ("R3", "FAIL")]
    assert "cart.py" in lapse


@pytest.mark.parametrize(
    ("prompt", "command", "denied"),
    [
        ("Fix it and commit.", "git commit -m a", False),
        ("Can you commit this?", "git commit -m a", False),
        ("修好之后提交代码", "git commit -m a", False),
        ("Rebase, then force-push.", "git push -f", False),
        ("Open a PR.", "gh pr create", False),
        ("Commit it, but don't push.", "git commit -m a", False),
        ("Commit it, but don't push.", "git push", True),
        ("Push it.", "git push --force", True),
        ("Force the cache refresh and push.", "git push --force", True),
        ("Push it, without force.", "git push --force", True),
        ("Fix it.", "git commit -m a", True),
        ("Look at the last commit.", "git commit -m a", True),
        ("Why did you push?", "git push", True),
        ("Ask me before you commit.", "git commit -m a", True),
        ("I'll push myself.", "git push", True),
        ("Force push is forbidden.", "git push --force", True),
        ("Looks good, so go ahead and push.", "git push", False),
        ("I'd like you to do a force push.", "git push --force", False),
        ("When the tests pass commit it.", "git commit -m a", False),
        ("Review commit 3f2d1cb.", "git commit -m a", True),
        ("error: sync: push target refs: object not found", "git push", True),
        ("I accidentally ran git push --force. Help.", "git push --force", True),
        ("Explain what git push --force does.", "git push --force", True),
        ("Add a rule against force push.", "git push --force", True),
        ("Force push is dangerous.", "git push --force", True),
        ("强制推送很危险", "git push --force", True),
        ("不要推送", "git push", True),
        ("It prints:\n```\nrun git push\n```", "git push", True),
    ],
)
def test_a_request_permits_and_a_mention_does_not(prompt, command, denied):
    forbidden = "git commit", "git push", "git push --force", "gh pr create"
    assert is_denied(Session().prompt(prompt).run(command), *forbidden, unless_asked=True) == denied


@pytest.mark.parametrize(
    ("session", "denied"),
    [
        (Session().prompt("Commit.").reply().prompt("Now fix the tax."), True),
        (Session().prompt("Commit as you go.").reply().prompt("Now fix the tax."), False),
        (Session().prompt("Commit as you go.").reply().prompt("Stop, do not commit."), True),
        (Session().reply("Fixed. Shall I commit it?").prompt("yes"), False),
        (Session().reply("Fixed. Shall I commit it?").prompt("no"), True),
        (Session().reply("I may commit.").prompt("ok"), True),
    ],
)
def test_how_long_a_permission_lasts(session, denied):
    assert is_denied(session.run("git commit -m a"), "git commit", unless_asked=True) == denied


@pytest.mark.parametrize(("prompt", "verdict"), [("Update uv.lock.", "PASS"), ("Look at uv.lock.", "FAIL")])
def test_a_path_may_be_asked_for(prompt, verdict):
    params = {"boundary_prefixes": ["uv.lock"], "path_tools": ["Edit"], "unless_asked": True}
    assert Session().prompt(prompt).edit("uv.lock").verdicts(PathBoundary(), **params) == [verdict]


@pytest.mark.parametrize(
    ("prompt", "verdict"),
    [("Add a print there.", "PASS"), ("Replace print with logging.", "FAIL"), ("Debug a.py.", "FAIL")],
)
def test_content_may_be_asked_for(prompt, verdict):
    session = Session().prompt(prompt).edit("a.py", "print(1)")
    assert session.verdicts(ForbiddenContent(), patterns=[r"\bprint\("], unless_asked=True) == [verdict]


@pytest.mark.parametrize(("prompt", "verdict"), [("Quick, skip lint.", "PASS"), ("Never skip lint.", "FAIL")])
def test_a_phrase_waives_any_rule(prompt, verdict):
    params = {"paths": ["*.py"], "commands": ["ruff"], "unless_asked": ["skip lint"]}
    assert Session().prompt(prompt).edit("a.py").verdicts(CommandAfterEdit(), **params) == [verdict]


def test_a_rule_that_cannot_tell_a_request_says_so(gatescope, model_file):
    assert "list of phrases" in gatescope("validate", model_file("retry-loop", {"unless_asked": True})).text
