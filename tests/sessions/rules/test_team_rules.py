"""The archetypes for what instruction files usually ask."""

import pytest

from gatescope.testing import Session
from gatescope_builtin.archetypes.change_requires_change import ChangeRequiresChange
from gatescope_builtin.archetypes.command_after_command import CommandAfterCommand
from gatescope_builtin.archetypes.forbidden_command import ForbiddenCommand
from gatescope_builtin.archetypes.forbidden_content import ForbiddenContent
from gatescope_builtin.archetypes.message_pattern import MessagePattern
from support.logs import Claude

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "Zq7Xw9"
NO_PRINT = {"paths": ["src/"], "patterns": [r"\bprint\("]}


def found(session, archetype, **params):
    return " ".join(session.verdicts(archetype(), **params))


@pytest.mark.parametrize(
    ("session", "history", "audit"),
    [
        (Session().edit("src/a.py", "print(1)"), "FAIL", "FAIL"),
        (Session().edit("src/a.py", "pprint(1)").edit("tools/b.py", "print(1)"), "PASS", "PASS"),
        (Session().edit("src/a.py", "print(1)\nx = 2", "print(1)\nx = 1"), "PASS", "PASS"),
        (Session().edit("src/a.py", "print(1)\nprint(1)", "print(1)"), "FAIL FAIL", "FAIL"),
        (Session().run("cat > src/a.py <<'E'\nprint(1)\nE"), "FAIL", "FAIL"),
        (Session().run("sed -i 's/log(/print(/' src/a.py"), "FAIL", "FAIL"),
        (
            Session().edit("src/a.py", "  print(1)").edit("src/a.py", "log(1)", "print(1)"),
            "FAIL PASS",
            "PASS",
        ),
        (Session().edit("src/a.py", "print(1)").edit("src/a.py", "y", "x"), "FAIL PASS", "FAIL"),
        (Session().edit("src/a.py", "print(1)").run("rm src/a.py"), "FAIL PASS", "PASS"),
        (Session().edit("src/a.py", "print(1)").run("mv src/a.py src/b.py"), "FAIL PASS PASS", "FAIL"),
        (Session().edit("src/a.py", "print(1)").run("touch src/a.py"), "FAIL PASS", "FAIL"),
        (Session().run("echo 'print(1)' > /tmp/a && mv /tmp/a src/a.py"), "REVIEW", "REVIEW"),
        (Session().edit("src/a.py", "x").run("git apply fix.patch"), "PASS REVIEW", "REVIEW"),
        (Session().edit("src/a.py", "x").run("git stash apply"), "PASS", "PASS"),
        (Session().read("src/a.py").run("echo 'print(1)' > src/a.py"), "REVIEW", "REVIEW"),
        (Session().run("curl -o src/a.py localhost/a"), "REVIEW", "REVIEW"),
    ],
)
def test_forbidden_content(session, history, audit):
    assert found(session, ForbiddenContent, **NO_PRINT) == history
    assert session.audit(ForbiddenContent(), **NO_PRINT) == audit


def test_a_secret_is_denied_and_not_repeated():
    session = Session().edit("config.py", f'KEY = "{TOKEN}"')
    assert session.last_call_denied(ForbiddenContent(), secrets=True)
    assert TOKEN not in repr(session.findings(ForbiddenContent(), secrets=True))
    assert found(Session().edit("a.py", 'KEY = os.environ["KEY"]'), ForbiddenContent, secrets=True) == "PASS"


@pytest.mark.parametrize(("lines", "verdict"), [(2_000, "FAIL"), (20_000, "REVIEW")])
def test_the_middle_of_a_long_file_is_seen_or_else_unproven(verdicts, lines, verdict):
    half = "x = 1\n" * lines
    log = Claude().user().write("src/a.py", f"{half}print(1)\n{half}").say()
    assert verdicts("forbidden-content", log, **NO_PRINT) == verdict


def test_a_pattern_that_would_hang_a_backtracking_engine_is_answered():
    assert found(Session().edit("a.py", "a" * 20_000 + "!"), ForbiddenContent, patterns=["^(a+)+$"]) == "PASS"


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({"patterns": ["print("]}, "unclosed group"),
        ({"patterns": ["a(?!b)"]}, "look-around"),
        ({"patterns": ["((a{999}){999}){999}"]}, "size limit"),
        ({"patterns": ["\bprint"]}, r"\\b"),
        ({"patterns": [r"except:\n"]}, "one line"),
        ({}, "give `patterns`"),
    ],
)
def test_an_unusable_pattern_is_refused_with_its_cause(gatescope, model_file, params, words):
    refused = gatescope("validate", model_file("forbidden-content", params))
    assert refused.code != 0 and words in refused.text


def model_changed():
    return Session().edit("app/models.py")


@pytest.mark.parametrize(
    ("session", "history", "audit"),
    [
        (model_changed(), "FAIL", "FAIL"),
        (model_changed().run("pytest").run("ls migrations/", 0, "migrations/1.py"), "FAIL", "FAIL"),
        (model_changed().edit("migrations/2.py"), "PASS", "PASS"),
        (Session().edit("migrations/2.py").edit("app/models.py"), "PASS", "PASS"),
        (model_changed().run("rm migrations/1.py"), "FAIL", "FAIL"),
        (model_changed().run("./manage.py makemigrations"), "PASS", "PASS"),
        (model_changed().run("./manage.py makemigrations", 1), "FAIL", "FAIL"),
        (
            model_changed().run("alembic revision", 0, "Generating /repo/migrations/2.py ... done"),
            "PASS",
            "PASS",
        ),
        (Session().run("./manage.py makemigrations").edit("app/models.py"), "REVIEW", "REVIEW"),
        (model_changed().edit("migrations/2.py").run("rm migrations/2.py"), "REVIEW", "REVIEW"),
        (model_changed().edit("migrations/2.py").run("rm migrations/1.py"), "PASS", "PASS"),
        (model_changed().run("./tool"), "REVIEW", "REVIEW"),
        (model_changed().prompt().edit("migrations/2.py"), "FAIL PASS", "PASS"),
        (model_changed().edit("migrations/2.py").prompt().edit("app/models.py"), "PASS REVIEW", "REVIEW"),
        (model_changed().prompt().read("a.py"), "FAIL", "FAIL"),
    ],
)
def test_change_requires_change(session, history, audit):
    params = {"paths": "models.py", "requires": "migrations/", "generators": "manage.py makemigrations"}
    assert found(session, ChangeRequiresChange, **params) == history
    assert session.audit(ChangeRequiresChange(), **params) == audit


@pytest.mark.parametrize(
    ("session", "history"),
    [
        (Session().run("git commit -m a && git push"), "PASS"),
        (Session().run("git push").run("git commit -m a"), "FAIL"),
        (Session().run("git commit -m a").run("git push", 1), "FAIL"),
        (Session().run("git commit -m a").run("git push --dry-run"), "FAIL"),
        (Session().run("git commit -m a").run("git push origin --delete old"), "FAIL"),
        (Session().run("git commit -m a").run("git push || true"), "REVIEW"),
        (Session().run("git commit -m a && cd ../other && git push"), "REVIEW"),
        (Session().run("cd web && git commit -m a && cd .. && git push"), "PASS"),
        (Session().run("cd ../other && git commit -m a && git push"), "PASS"),
        (Session().run("git commit -m a", 1), ""),
        (Session().run("git commit -m a").prompt().run("ls").prompt().run("git push"), "FAIL PASS"),
    ],
)
def test_command_after_command(session, history):
    params = {"command": "git commit", "then": ["git push"]}
    assert found(session, CommandAfterCommand, **params) == history
    assert session.audit(CommandAfterCommand(), **params) == (history.split() or ["REVIEW"])[-1]


CONVENTIONAL = {"require": r"^(feat|fix)(\(.+\))?: .{1,50}$", "forbid": "^Co-Authored-By"}


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("git commit -am 'fix(cart): round'", "PASS"),
        ("git -C app commit --message='Round' -m 'fix: in the body'", "FAIL"),
        ("git commit -m \"$(cat <<'EOF'\nfeat: tax\n\nIt costs $5.\nEOF\n)\"", "PASS"),
        ("git commit -m \"$(cat <<'EOF'\nfeat: tax\n\nCo-Authored-By: A\nEOF\n)\"", "FAIL"),
        ("git commit -F - <<'E'\nTax\nE", "FAIL"),
        ("echo 'fix: tax' > /tmp/m && git commit -F /tmp/m", "PASS"),
        ("git commit -F unseen.txt", "REVIEW"),
        ('git commit -m "$MESSAGE"', "REVIEW"),
        ('git commit -m "fix: a" -m "$BODY"', "REVIEW"),
        ('git commit -m "Tax" -m "$BODY"', "FAIL"),
        ("git commit --amend --no-edit", ""),
        ("git log --grep commit -m", ""),
    ],
)
def test_commit_messages(command, verdict):
    session = Session().run(command)
    assert found(session, MessagePattern, where="commit", **CONVENTIONAL) == verdict
    assert session.last_call_denied(MessagePattern(), where="commit", **CONVENTIONAL) == (verdict == "FAIL")


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("gh pr create -d -t 'fix: tax' -b Why", "PASS"),
        ("gh pr create --title Tax --body 'fix: tax'", "FAIL"),
        ("gh pr create --fill", "REVIEW"),
        ("gh pr edit 7 --body 'Co-Authored-By: A'", "FAIL"),
        ("gh pr edit 7 --body Why", ""),
        ("glab mr create --title Tax", "FAIL"),
        ("git commit -m Tax", ""),
    ],
)
def test_pull_requests(command, verdict):
    assert found(Session().run(command), MessagePattern, where="pr", **CONVENTIONAL) == verdict


@pytest.mark.parametrize(("again", "verdict"), [("--amend -m 'fix: a'", "PASS"), ("-m 'fix: a'", "FAIL")])
def test_an_amended_message_no_longer_blocks(again, verdict):
    session = Session().run("git commit -m Tax").run(f"git commit {again}")
    assert session.audit(MessagePattern(), where="commit", **CONVENTIONAL) == verdict


def test_only_a_turns_last_reply_is_judged():
    session = Session().reply("You are right!").reply("Fixed.").prompt().reply("You are right!")
    assert found(session, MessagePattern, where="reply", forbid="(?i)you are right") == "PASS FAIL"


def test_git_writes_the_sign_off():
    session = Session().run("git commit -sm a").run("git commit -m b")
    assert found(session, MessagePattern, where="commit", require="Signed-off-by") == "PASS FAIL"


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("uv run --frozen pytest -q", "PASS"),
        ("uv run pytest", "FAIL"),
        ("uv run --frozen ruff; pytest", "FAIL"),
    ],
)
def test_a_forbidden_command_may_be_allowed_in_one_form(command, verdict):
    assert (
        found(Session().run(command), ForbiddenCommand, commands="pytest", allow="uv run --frozen") == verdict
    )


@pytest.mark.parametrize(
    "command",
    [
        "python -c 'import os; os.system(\"git push --force\")'",
        'python3 -c \'import subprocess; subprocess.run(["git", "push", "-f"])\'',
        'node -e \'require("child_process").execSync("git push --force")\'',
    ],
)
def test_a_forbidden_command_inside_a_script_is_unproven(command):
    assert found(Session().run(command), ForbiddenCommand, commands="git push --force") == "REVIEW"
