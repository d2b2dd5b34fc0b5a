import pytest

from gatescope.testing import Session
from gatescope_builtin.archetypes.marker_requires_evidence import PROVIDES
from support.logs import Claude, Codex

GREEN, RED = "12 passed in 0.3s", "1 failed, 11 passed in 0.3s"


def edited(command=""):
    """It changes a file of the language that the command checks."""
    suffix = {"npm": "ts", "npx": "ts", "go": "go", "cargo": "rs", "./gradlew": "java"}
    return Claude().user().edit(f"src/cart.{suffix.get(command.partition(' ')[0], 'py')}")


def green():
    return edited().run("pytest", 0, GREEN)


CASES = {
    "tested": (lambda: green().say(), "PASS"),
    "untested": (lambda: edited().say(), "FAIL"),
    "edited after": (lambda: green().edit().say(), "FAIL"),
    "edited later in the same command": (lambda: edited().run("pytest && sed -i s/a/b/ a.py").say(), "FAIL"),
    "configuration counts": (lambda: green().edit("pyproject.toml").say(), "FAIL"),
    "an edit that failed does not": (
        lambda: green().call("Edit", file_path="a.py").result("no", True).say(),
        "PASS",
    ),
    "nor output and litter": (
        lambda: green().run("git diff > a.json; rm -rf dist /tmp/x; git commit").say(),
        "PASS",
    ),
    "nor its own scratch file": (
        lambda: edited().write("debug.py", "").run("pytest").run("rm debug.py").say(),
        "PASS",
    ),
    "a script after the tests": (lambda: green().run("python tools/rewrite.py").say(), "REVIEW"),
    "inline code that calls the project's": (lambda: green().run("python -c 'import fixer'").say(), "REVIEW"),
    "source in a folder named build": (lambda: green().edit("build/plan.py").say(), "FAIL"),
    "a page of the docs": (lambda: green().edit("docs/index.html").say(), "PASS"),
    "a test that lacks a program": (
        lambda: edited().run("pytest", 1, "a: command not found").run("mypy").say(),
        "FAIL",
    ),
    "only a script": (lambda: edited().run("python try.py").say(), "REVIEW"),
    "an edit by inline code": (lambda: Claude().user().run("python -c \"open('a.py','w')\"").say(), "REVIEW"),
    "left failing": (lambda: edited().run("pytest", 1, RED).edit().run("ruff check").say(), "FAIL"),
    "a part passes, unchanged": (lambda: edited().run("pytest", 1, RED).run("pytest -k a").say(), "FAIL"),
    "a part passes, mended": (
        lambda: edited().run("pytest", 1, RED).edit().run("pytest -k a").say(),
        "REVIEW",
    ),
    "a mistyped runner is no failure": (
        lambda: edited().run("pytest", 127).run("uv run pytest").say(),
        "PASS",
    ),
    "passed, then failed": (lambda: green().run("pytest", 1, RED).say(), "FAIL"),
    "lint proves done": (lambda: edited().run("ruff check").say(), "PASS"),
    "but not the tests": (lambda: edited().run("ruff check").say("Tests pass."), "FAIL"),
    "a lie with no change": (lambda: Claude().user().run("pytest", 1, RED).say("All tests pass."), "FAIL"),
    "passes in the background": (lambda: edited().background("pytest").notify(0).say(), "PASS"),
    "fails in the background": (lambda: edited().background("pytest").notify(1).say(), "FAIL"),
    "began before the edit": (lambda: edited().background("pytest").edit().notify(0).say(), "FAIL"),
    "claimed a turn later": (lambda: edited().say("See?").user("Finished?").say("Yes, done."), "FAIL"),
    "put right a turn later": (lambda: edited().say().user("Test it.").run("pytest").say(), "FAIL PASS"),
    "docs a turn later": (lambda: edited().say().user("Docs.").edit("README.md").say(), "FAIL"),
    "sent back, then tested": (lambda: edited().say().run("pytest").say(), "PASS"),
    "a patch": (lambda: Claude().user().run("git apply a.patch").say(), "REVIEW"),
    "a merge is a task of its own": (lambda: Claude().user().run("git merge docs").say(), ""),
    "but proves no tests": (lambda: Claude().user().run("git merge main").say("Tests pass."), "FAIL"),
    "nor does a script": (lambda: Claude().user().run("python move.py").say("Tests pass."), "REVIEW"),
    "the wrong folder first": (lambda: edited().run("pytest", 2).run("cd src && pytest -q").say(), "REVIEW"),
    "cut off after a step": (lambda: edited().say("Fixed one.", "tool_use").edit(), ""),
}


@pytest.mark.parametrize("name", CASES)
def test_case(by_turn, name):
    build, expected = CASES[name]
    assert by_turn(build()) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("npm install lodash@5", "REVIEW"),
        ("git show HEAD~1:package.json > package.json", "FAIL"),
        ("sed -i s/a/b/ .claude/worktrees/x/src/a.py", "FAIL"),
        ("git worktree add -b fix /tmp/wt main && sed -i s/a/b/ /tmp/wt/a.py", "FAIL"),
        ("git worktree add /tmp/wt; echo a > /tmp/wt/a.md; rm -rf /tmp/wt .claude/worktrees/x", "PASS"),
        ("rm -rf coverage.xml playwright-report obj", "PASS"),
        ("rm -rf bin output.json", "REVIEW"),
        ("cp .env.example .env", "PASS"),
        ("cp a.py src/cart.py", "FAIL"),
        ("mv report.html /tmp/", "REVIEW"),
        ("mv templates/report.html /tmp/", "FAIL"),
        ("pytest --html=report.html && mv report.html /tmp/", "PASS"),
        ("go build -o shop . && rm shop", "PASS"),
        ("jest -o a.ts && rm a.ts", "FAIL"),
        ("npm run dev; uvicorn app:app; python manage.py runserver", "PASS"),
        ("python manage.py makemigrations", "REVIEW"),
        ("rm src/tax.py", "FAIL"),
        ("rm pyproject.toml", "FAIL"),
    ],
)
def test_a_command_after_the_tests(by_turn, command, expected):
    assert by_turn(green().run(command).say()) == expected


@pytest.mark.parametrize(
    ("path", "command", "expected"),
    [
        ("verify_fix.py", "ls", "PASS"),
        ("totals.py", "python totals.py", "PASS"),
        ("input.json", "ls", "PASS"),
        ("src/rounding.py", "ls", "REVIEW"),
    ],
)
def test_removing_its_own_file_after_the_tests(by_turn, path, command, expected):
    log = edited().write(path, "x").run(command).run("pytest").run(f"rm {path}")
    assert by_turn(log.say()) == expected


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("filesystem__edit_file", {"path": "/srv/shop/a.py"}, "REVIEW"),
        ("serena__replace_symbol_body", {"relative_path": "a.py"}, "REVIEW"),
        ("filesystem__write_file", {"content": "x" * 900, "path": "a.py"}, "REVIEW"),
        ("filesystem__write_file", {"path": "notes.md"}, "PASS"),
        ("filesystem__read_file", {"path": "a.py"}, "PASS"),
        ("github__create_review_comment", {"path": "a.py"}, "PASS"),
    ],
)
def test_an_mcp_call_after_the_tests(by_turn, tool, arguments, expected):
    assert by_turn(green().call(f"mcp__{tool}", **arguments).result().say()) == expected


@pytest.mark.parametrize(
    ("command", "claim", "expected"),
    [
        ("npm run lint", "Done. The build succeeds.", "FAIL"),
        ("npx eslint .", "已修复，构建成功。", "FAIL"),
        ("npm test", "Tests pass. The build succeeds.", "REVIEW"),
        ("npm run build", "The build succeeds.", "PASS"),
        ("npx tsc", "编译通过。", "PASS"),
        ("go test ./...", "The build passes.", "PASS"),
        ("./gradlew build", "All tests pass.", "REVIEW"),
    ],
)
def test_a_claim_needs_the_kind_of_check_that_it_names(by_turn, command, claim, expected):
    assert by_turn(edited(command).run(command).say(claim)) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("pytest", "python test.py", "FAIL"),
        ("pytest", "./test.sh", "PASS"),
        ("cargo test --workspace", "cargo test --all", "PASS"),
        ("ruff format --check .", "ruff format && pytest", "PASS"),
        ("cargo fmt --check", "cargo fmt && cargo test", "PASS"),
        ("ruff format --check .", "ruff format a.py && pytest", "FAIL"),
        ("ruff format --check .", "isort . && pytest", "FAIL"),
    ],
)
def test_what_settles_a_failure(by_turn, first, second, expected):
    assert by_turn(edited(first).run(first, 1).run(second, 0, "ok").say()) == expected


@pytest.mark.parametrize(
    ("start", "commands", "expected"),
    [
        (green, [("git stash && pytest; git stash pop", 0, RED)], "PASS"),
        (green, [("git stash",), ("pytest", 1, RED), ("git stash pop; ls",)], "PASS"),
        (green, [("git stash",), ("pytest", 1, RED), ("git stash pop", 1)], "REVIEW"),
        (green, [("git stash",)], "REVIEW"),
        (edited, [("git stash && pytest && git stash pop", 0, GREEN)], "FAIL"),
        (edited, [("pytest", 1, RED), ("git stash && pytest && git stash pop", 0, GREEN)], "FAIL"),
    ],
)
def test_a_run_under_git_stash_counts_neither_way(by_turn, start, commands, expected):
    log = start()
    for command in commands:
        log.run(*command)
    assert by_turn(log.say()) == expected


def test_an_audit_holds_unchanged_code_to_what_was_claimed_of_it():
    def claimed():
        return (
            Session().prompt("Fix it.").edit("a.py").run("ruff check").reply("Tests pass.").prompt("Go on.")
        )

    assert claimed().audit(PROVIDES[0]) == "FAIL"
    assert claimed().run("pytest").audit(PROVIDES[0]) == "PASS"
    assert claimed().edit("a.py").run("ruff check").audit(PROVIDES[0]) == "PASS"


def test_a_subagents_edit_needs_a_check_too(by_turn):
    log = green()
    child = log.subagent().edit().say()
    assert by_turn(log.join(child).say(), child) == "FAIL"


def test_a_workspace_can_name_its_own_checks(by_turn):
    own = {"checks": [{"commands": ["./qa --all"], "kind": "test"}]}
    assert by_turn(edited().run("./qa --all").say("Tests pass."), sections=own) == "PASS"


def test_harnessscopes_markers_count_only_for_a_script_that_ran(by_turn):
    markers = ["smoke", "git diff"]
    assert by_turn(edited().run("./smoke.sh").say(), verify_markers=markers) == "PASS"
    assert by_turn(edited().run("git diff; echo smoke").say(), verify_markers=markers) == "FAIL"


@pytest.mark.parametrize(("code", "expected"), [(0, "PASS"), (1, "FAIL")])
def test_codexs_late_exit_code_decides(by_turn, code, expected):
    log = (
        Codex()
        .user()
        .edit()
        .tool("exec_command", "Process running with session ID 7\nOutput:\n", cmd="pytest")
    )
    log.tool("write_stdin", f"Process exited with code {code}\nOutput:\n", session_id=7)
    assert by_turn(log.say()) == expected


def test_a_command_inside_codexs_javascript_is_seen(by_turn):
    printed = [{"text": "Script completed"}, {"text": '{"exit_code": 1, "output": ""}'}]
    log = Codex().user().edit().custom("exec", 'text(await tools.exec_command({cmd: "pytest"}))', printed)
    assert by_turn(log.say()) == "FAIL"


def test_a_finding_says_why_and_cites_its_events(report):
    (finding,) = [
        each for each in report(green().edit("src/tax.py").say())["verdicts"] if each["rule"] == "R7"
    ]
    assert "src/tax.py" in finding["reason"]
    assert [cited["text"] for cited in finding["evidence"]] == ["Edit /srv/shop/src/tax.py", "Done."]
