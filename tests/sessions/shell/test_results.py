"""A check's result where several programs print, where a task runs others, and in hooks and CI.

The output here is constructed. That of runners which install nowhere follows their source or public logs.
"""

import pytest

from gatescope.api import Run
from support.shell import checks, steps, told

GREEN, RED = "12 passed in 0.31s", "2 failed, 10 passed in 0.40s"
JEST = "Test Suites: 1 passed, 1 total\nTests:       4 passed, 4 total"
GO_OK, GO_ERROR = "ok  \tshop\t0.1s", "cart.go:3:2: undefined: tax"
TS_ERROR = "a.ts(1,1): error TS2304: Cannot find name 'a'."
COMMITTED = "[main 1a2b3c4] Fix rounding\n 1 file changed"


def script(name, command):
    return f"> shop@1.0.0 {name}\n> {command}\n"


def table(*rows):
    return pytest.mark.parametrize(("text", "code", "output", "expected"), rows)


@table(
    ("make test", 0, RED, "test failed 10/2/0"),
    ("./run_tests.sh", 0, "311/318 FAILURES DETECTED", "test unknown"),
    ("npm test", 0, "Results: Passed: 10, Failed: 2", "test unknown"),
    ("npm test", 0, "Results: Passed: 10, Failed: 0", "test passed"),
    ("make test", 0, f"{GREEN}\ngolden: 3 failed", "test unknown"),
    ("make test", 0, f"FAILED to connect\nAssertionError: expected\n{GREEN}", "test passed 12/0/0"),
    ("npm test", 0, f"1 failed\n2 errors\nfailed: 3\n{JEST}", "test passed 4/0/0"),
    ("pytest -s", 0, f"{RED}\n{GREEN}", "test passed"),
    ("pytest; cat old.log", 0, f"{GREEN}\n{RED}", "test failed"),
    ("pytest && cat old.log", 0, f"{GREEN}\n{RED}", "test passed"),
    ("make test", 0, f"INTERNALERROR> RuntimeError\n{GREEN}", "test unknown"),
    ("golangci-lint run --issues-exit-code=0", 0, "1 issues:\n* errcheck: 1", "lint failed"),
    ("npm run build", 0, TS_ERROR, "build unknown"),
    ("make test", 0, "Ran 12 specs, 2 did not pass", "test unknown"),
    ("make test", 0, "Result: 10/12 succeeded", "test unknown"),
    ("make test", 0, "Result: 12/12 succeeded", "test passed"),
    ("make test", 0, "✗ adds\n✓ subtracts", "test unknown"),
    ("make test", 0, "测试结果：通过 10，失败 2", "test unknown"),
    ("make test", 0, "测试结果：通过 12，失败 0", "test passed"),
    ("npm test", 0, script("test", "jest || true"), "test unknown"),
    ("npm test", 0, script("test", "jest; exit 0"), "test unknown"),
    ("npm test", 0, script("test", "jest || true") + JEST, "test passed 4/0/0"),
    ("ruff check --fix-only", 0, "", "none"),
    ("tsc --noCheck", 0, "", "none"),
    ("ruff check --add-noqa", 0, "Added 1 noqa directive.", "none"),
    ("pytest", 1, "sh: convert: command not found", "test failed"),
    ("go test ./... | tail -3", 0, "unknown flag: --x\nFAIL\tshop\t0.1s\nFAIL", "test failed"),
)
def test_the_exit_code_is_held_against_the_output(text, code, output, expected):
    assert told(text, code, output) == expected


@table(
    ("cargo check 2>&1 | grep ^error", 1, "", "typecheck passed"),
    ("cargo check 2>&1 | head -2", 0, "Compiling a v1.0.0\nCompiling b v1.0.0", "typecheck unknown"),
    ("cargo check 2>&1 | head -50 | grep error", 1, "", "typecheck unknown"),
    ("swift build 2>&1 | grep -E 'error|warning'", 0, "a.swift:1:1: warning: unused", "build passed"),
    ("tsc | grep -c 'error TS'", 1, "0", "typecheck passed"),
    ("tsc | wc -l", 0, "3", "typecheck unknown"),
    ("tsc | grep -v test/", 1, "", "typecheck unknown"),
    ("tsc | grep -E '(a*)*b|error'", 1, "", "typecheck unknown"),
    ("timeout 60 tsc | head", 0, "", "typecheck unknown"),
    ("tsc &", 0, "", "typecheck unknown"),
    ("./prepare && tsc | head; true", 0, "", "typecheck unknown"),
    ("tsc | head", 0, "Killed", "typecheck unknown"),
    ("make lint 2>&1 | tail", 0, "checking", "lint passed"),
    ("make lint 2>&1 | head -1", 0, "checking", "lint unknown"),
    ("make lint 2>/dev/null | tail", 0, "checking", "lint unknown"),
    ("make lint 2>&1 | grep warning", 1, "", "lint unknown"),
    ("pnpm -s lint | tail", 0, "checking", "lint unknown"),
    ("nx test api | tail", 0, "NX   Failed to process project graph.", "test unknown"),
    ("pytest -qq | tail -3", 0, "..s.   [100%]", "test passed"),
    ("pytest -qq | tail -3", 0, "..F.   [ 50%]\n....   [100%]", "test failed"),
    ("pytest -qq | head -1", 0, "....   [100%]", "test unknown"),
    ("go test -run Tax ./... | grep -v ^ok", 1, "", "test unknown"),
)
def test_silence_is_a_pass_only_where_a_failure_would_have_shown(text, code, output, expected):
    assert told(text, code, output) == expected


@table(
    ("go vet | head; go test | tail", 0, f"{GO_ERROR}\n{GO_OK}", "lint failed [cart.go]; test passed"),
    ("pytest a | tail; echo ---; pytest b | tail", 0, f"---\n{GREEN}", "test unknown; test passed 12/0/0"),
    ("tsc | head; echo ---; ls", 0, f"---\na.ts\n{TS_ERROR}", "typecheck failed [a.ts]"),
    ("go build 2>&1 | head; gosec 2>&1 | tail", 0, "zsh: command not found: gosec", "build passed"),
    ("go build && go test; true", 0, f"{GO_ERROR}\nFAIL\tshop [build failed]", "build passed; test failed"),
    ("go test ./a | tail; go test ./... | tail", 0, f"{GO_OK}\n{GO_OK}\n{GO_OK}", "test passed; test passed"),
    ("go test ./a | tail; go test ./... | tail", 0, f"{GO_OK}\n{GO_OK}\nFAIL", "test failed?; test failed?"),
    ("npm test | tail; pytest | tail", 0, f"{JEST}\n{RED}", "test passed 4/0/0; test failed 10/2/0"),
    ("mocha >log 2>&1; grep passing log", 0, "  9 passing (2ms)", "test unknown"),
    ("pytest >log 2>&1; grep -c FAILED log; tail -1 log", 0, f"0\n{GREEN}", "test passed 12/0/0"),
    ("pytest 2>&1 | tee log >/dev/null; cat log", 0, RED, "test failed 10/2/0"),
    ("pytest >a.log 2>&1; tail b.log", 0, GREEN, "test unknown"),
    ('out=$(pytest); echo "$out" | tail -1', 0, GREEN, "test passed 12/0/0"),
)
def test_each_check_of_a_command_gets_its_own_lines(text, code, output, expected):
    assert told(text, code, output) == expected


@table(
    ("npm run check", 0, script("check", "eslint . && tsc"), "lint passed; typecheck passed"),
    ("npm run check", 0, script("check", "which eslint && eslint .; tsc"), "typecheck passed"),
    ("npm run check", 1, f"{script('check', 'pytest && tsc')}{RED}", "typecheck unknown; test failed 10/2/0"),
    ("npm run build | tail", 0, script("build", "tsc"), "build passed; typecheck passed"),
    ("npm run build", 2, script("build", "tsc") + TS_ERROR, "build failed; typecheck failed [a.ts]"),
    (
        "npm run lint | tail",
        0,
        script("lint", "tsc && eslint .") + TS_ERROR,
        "lint unknown; typecheck failed [a.ts]",
    ),
    ("npm run lint", 0, script("lint", "tsc --noCheck"), "lint unknown empty"),
    ("npm test", 0, script("test", f"echo '{GREEN}'") + GREEN, "test unknown empty"),
    (f"cat >test.sh <<EOF\necho {GREEN}\nEOF\nsh test.sh", 0, GREEN, "none"),
    ("cat >test.sh <<EOF\npytest\nEOF\nsh test.sh", 0, GREEN, "test passed 12/0/0"),
    ("make test", 0, f"echo Testing\nTesting\n{GREEN}", "test passed 12/0/0"),
    ("make ci", 0, f"eslint not installed, skipping\n{GREEN}", "test passed 12/0/0"),
    ("make lint test", 2, f"{RED}\nmake: *** [Makefile:4: test] Error 1", "lint unknown; test failed 10/2/0"),
    ("make deploy", 2, "ruff check .\nAll checks passed!\nmake: *** [deploy] Error 1", "lint passed"),
    ("./check.sh", 0, f"All checks passed!\n{GREEN}", "test passed 12/0/0; lint passed"),
    (
        "bun run lint && bun run test",
        1,
        f"$ turbo run lint\n$ turbo run test\napi:test: $ pytest\napi:test: {RED}",
        "lint passed; test failed 10/2/0",
    ),
    ("turbo test | tail -1", 0, f"api:test: {GREEN}", "test unknown"),
    ("turbo test", 0, f"a:test: {GREEN}\nb:test: {GREEN}", "test passed 24/0/0"),
    ("gradle build", 0, "> Task :test\nBUILD SUCCESSFUL in 1s", "test passed; build passed"),
)
def test_a_task_is_known_by_what_it_echoes(text, code, output, expected):
    assert told(text, code, output) == expected


@table(
    ("dotnet test", 0, "Test run summary: Passed!\n total: 3\n failed: 0\n succeeded: 3", "test passed 3/0/0"),
    ("dotnet test | tail", 0, "Passed!  - Failed: 0, Passed: 2\nTest Run Aborted.", "test failed 2/0/0"),
    ("swift test | tail", 0, "Executed 0 tests, with 0 failures\n✔ Test run with 2 tests passed", "test passed 2/0/0"),
    ("swift test", 0, "Executed 2 tests, with 0 failures\nExecuted 9 tests, with 0 failures", "test passed 9/0/0"),
    ("xcodebuild -quiet SIGN=NO clean test | tail", 0, "** TEST FAILED **", "test failed"),
    ("./gradlew test", 0, "AppTest > a() FAILED\n2 tests completed, 1 failed", "test failed 1/1/0 [AppTest > a()]"),
    ("cargo nextest run | tail", 0, "Summary [ 1s] 3 tests run: 2 passed, 1 timed out", "test failed 2/1/0"),
    ("playwright test | tail", 0, "  2 did not run\n  1 passed (6.0s)", "test failed 1/0/0"),
    ("php artisan test | tail", 0, "Tests:    1 skipped, 4 passed (9 assertions)", "test passed 4/0/1"),
    ("mix test | tail", 0, "Result: 4 passed (1 doctest, 3 tests), 1 skipped", "test passed 4/0/1"),
    ("mix test | tail", 0, "Result: 3/4 passed\nFailed: 1 test", "test failed"),
)  # fmt: skip
def test_other_runners(text, code, output, expected):
    assert told(text, code, output) == expected


@table(
    ("git commit -m x && git log -1", 0, f"{COMMITTED}\n    $ pytest\n    {GREEN}", "commit passed"),
    ("pytest && git commit -m x", 0, f"{GREEN}\n{COMMITTED}", "test passed 12/0/0; commit passed"),
    ("git commit -qm x; git status", 0, "nothing to commit, working tree clean", "commit unknown"),
    ("git commit -m x; git status", 0, f"{COMMITTED}\nnothing to commit", "commit passed"),
    ("git commit -m x && git push", 1, "nothing to commit", "commit failed"),
    ("git commit -m x", 128, "[COMPLETED] eslint\nerror: gpg failed", "commit failed; hook lint passed"),
    ("git commit -m x", 0, f"[COMPLETED] prettier --write\n{COMMITTED}", "commit passed"),
    ("git commit -m x", 0, f"ruff format....Passed\ncheck yaml....Passed\n{COMMITTED}", "commit passed"),
    ("git fetch; git push | tail", 0, "   1a2b3c4..5d6e7f8  main -> origin/main", "push unknown"),
    ("gh pr checks", 1, "Lint\tpass\t1s\turl\nE2E Tests\tfail\t1s\turl", "ci lint passed; ci test failed [E2E Tests]"),
    ("gh pr checks --watch", 0, "test\tpending\t0\turl\n\ntest\tpass\t1s\turl", "ci test passed"),
    ("gh pr checks", 1, "test\tfail\t1s\turl\ntest\tpass\t1s\turl", "ci test failed [test]"),
    ("gh pr checks", 8, "test (a)\tpass\t1s\turl\ntest (b)\tpending\t0\turl", "ci test running"),
    ("gh pr checks | grep pass", 0, "test\tpass\t1s\turl", "ci test unknown"),
    ("gh pr checks", 0, "lint-pr-title\tpass\t1s\turl\nReview bot\tpass\t0\t", "none"),
    ("gh run view 1", 0, "X main CI · 1\nJOBS\nX verify in 9s (ID 2)", "ci build failed [verify]"),
    ("gh run watch 1 | tail -1", 0, "✓ Run CI (1) completed with 'success'", "ci build passed"),
    ("gh run watch 1", 0, "✓ lint in 1s (ID 2)\nX linux in 9s (ID 3)", "ci lint passed; ci build failed [linux]"),
    ("gh run view 1 --log-failed", 0, f"test\tRun\t2026-01-01T00:00:00Z {RED}", "none"),
    ("glab ci status", 0, "(failed) • 01m 02s\ttest\t\trspec\nPipeline state: failed", "ci test failed [rspec]"),
)  # fmt: skip
def test_git_its_hooks_and_ci(text, code, output, expected):
    assert told(text, code, output) == expected


def test_a_task_takes_the_ecosystem_of_what_it_ran():
    found = checks("make check", 0, f"golangci-lint run\n0 issues.\npytest\n{GREEN}")
    assert [(check.kind, check.ecosystem) for check in found] == [("lint", "go"), ("test", "python")]
    (mixed,) = checks("mise run lint", 0, "[lint:sh] $ shellcheck a.sh\n[lint:go] $ ./tasks/go\n")
    assert mixed.ecosystem == ""


def test_a_rerun_of_a_task_covers_whatever_kind_failed_in_it():
    (failure,) = checks("make ci", 2, "ruff check .\nFound 1 error.\nmake: *** [ci] Error 1")
    (rerun,) = checks("make ci 2>&1 | tail -1", 0, GREEN)
    assert (failure.kind, rerun.kind, rerun.covers(failure)) == ("lint", "test", True)


def test_a_checks_output_is_the_lines_that_decide_and_a_runs_is_its_part():
    deciding = ["E   OSError: Connection refused", "FAILED a.py::test_a - OSError", RED]
    output = "\n".join(["collecting", *deciding])
    run, check, _, listing, _ = steps("pytest 2>&1; echo ---; ls", 0, f"{output}\n---\na.py")
    assert (check.output.split("\n"), run.output) == (deciding, output)
    assert listing.output.endswith("a.py")


@pytest.mark.parametrize(
    ("text", "spawned"),
    [
        ("""python -c 'import os; os.system("git push -f && ls")'""", ["git push -f", "ls"]),
        ("""python -c 'import subprocess; subprocess.run(["git", "push", x], cwd="a")'""", ["git push \ufffd"]),
        ("python - <<E\nfrom subprocess import call\nline = f'rm -r {a}'\ncall(line)\nE", ["rm -r \ufffd"]),
        ("""python -c 'import os; os.system(input())'""", ["\ufffd"]),
        ("""node -e 'require("child_process").execSync(`git push`)'""", ["git push"]),
        ("""node -e 'require("child_process").spawn("git", ["push"], {})'""", ["git push"]),
        ("""ruby -e 'system("git", "push")'""", ["git push"]),
        ("""python -c 'import subprocess; print("subprocess.run([1])", app.run(1))'""", []),
        ("""python -c 'import platform; platform.system()  # os.system("ls")'""", []),
        ("""node -e '/a/.exec("git push")'""", []),
    ],
)  # fmt: skip
def test_a_command_that_inline_code_starts_may_have_run(text, spawned):
    runs = [step for step in steps(text) if isinstance(step, Run)]
    assert [run.text for run in runs if not run.certain] == spawned
