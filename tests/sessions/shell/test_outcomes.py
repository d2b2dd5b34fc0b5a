"""Which checks a command ran, and how each ended."""

import pytest

from gatescope.api import Check, Command, Outcome
from gatescope.sessions.shell.analysis import Analyser

GREEN, RED = "12 passed in 0.31s", "2 failed, 10 passed in 0.40s"
JEST_OK = "Tests: 4 passed, 4 total"
CARGO_OK = "test result: ok. 9 passed; 0 failed; 0 ignored"


def checks(text, code=0, output="", shell="posix"):
    outcome = Outcome.FAILED if code else Outcome.PASSED
    command = Command(
        tool="Bash",
        text=text,
        cwd="/p",
        shell=shell,
        outcome=outcome,
        exit_code=code,
        output=output,
        size=len(output),
    )
    return [step for step in Analyser().steps(command) if isinstance(step, Check)]


@pytest.mark.parametrize(
    ("kind", "texts"),
    {
        "test": [
            "pytest", ".venv/bin/python3.12 -X dev -m pytest -q",
            "sudo -u ci env A=1 timeout -s KILL 60 uv run --with x pytest",
            "poetry run coverage run -m pytest", "python manage.py test shop", "./manage.py test", "npm t",
            "npm --prefix web run test:unit", "pnpm --filter api test", "yarn jest", "npx -y vitest@2 run",
            "node --test", "cargo +nightly test", "go test ./...", "./gradlew :app:testDebugUnitTest",
            "mvn -q verify", "make -j4 -C api check", "bundle exec rspec", "dotnet test",
            "bash -lc 'cd api && pytest'", "docker compose exec web pytest", "./scripts/run_tests.sh",
            "time (pytest)", "eval pytest", "T=pytest; $T -q", "t() { pytest \"$@\"; }; t -q",
            "ssh ci 'cd x && pytest'", "bash <<'EOF'\npytest\nEOF", "out=$(pytest)",
            "pnpm turbo run test", "pnpm nx test api", "nx run api:test:ci", "nx affected -t test",
            "yarn workspaces foreach -A run test", "yarn workspace api jest", "deno task test", "rails test:system",
            "php vendor/bin/phpunit", "node node_modules/jest/bin/jest.js", "xcodebuild -scheme App test",
            "hatch run test", "pdm run test:cov", "make -j test", "make -j 4 test", "nix develop -c pytest",
            "mvn test -Dcheckstyle.skip=true", "mvn verify -DskipITs", "pytest -v",
        ],
        "lint": ["ruff check .", "npm run lint", "black --check .", "go vet ./...", "cargo clippy", "npm run check",
                 "./gradlew check -x test", "pixi run lint"],
        "typecheck": ["npx tsc --noEmit", "mypy src", "pnpm type-check", "yarn test:types"],
        "build": ["make", "npm run build", "mvn package -DskipTests", "cargo test --no-run", "node --check a",
                  "./gradlew testClasses", "./gradlew build", "make tests/test_cart", "make -j", "gcc -v a.c"],
        None: [
            "echo pytest", "grep -r pytest .", "which pytest", "command -v pytest", "pip install pytest",
            "pytest --version", "pytest --collect-only", "cat tsconfig.json", "git commit -m 'npm test'",
            "npm install jest", "npm ci", "make -n test", "make clean", "black .", "# pytest",
            "t() { pytest; }", "cat > run.sh <<EOF\npytest\nEOF", "test -f a", "true || pytest",
            "python generate_test_data.py", "python x.py -m pytest", "make test-data",
            "tox --notest", "pytest -V", "javac -version", "gcc -v", "make -v", "just --show test", "act -l",
            "hatch run ruff format", "pipenv run pip-compile", "rails db:test:prepare", "deno run test",
            "ninja -t clean",
        ],
    }.items(),
)  # fmt: skip
def test_a_check_is_known_by_what_runs(kind, texts):
    found = {text: [(check.kind, check.outcome) for check in checks(text)] for text in texts}
    assert found == {text: [(kind, "passed")] if kind else [] for text in texts}


@pytest.mark.parametrize(
    ("text", "code", "output", "expected"),
    [
        ("pytest", 1, RED, "failed"),
        ("pytest", 5, "", "unknown"),
        ("pytest", 0, "3 skipped in 0.1s", "unknown"),
        ("pytest", 127, "bash: pytest: command not found", ""),
        ("npm test", 1, 'npm error Missing script: "test"', ""),
        ("npm test", 0, "Tests: 1 failed, 8 passed, 9 total", "failed"),
        ("pytest | tail", 0, RED, "failed"),
        ("pytest | tail", 0, f"\x1b[32m=== {GREEN} ===\x1b[0m", "passed"),
        ("pytest | tail", 0, "....", "unknown"),
        ("pytest | grep -o '12 passed'", 0, "12 passed", "unknown"),
        ("set -o pipefail; pytest | tail", 0, "....", "passed"),
        ("bash -eo pipefail -c 'pytest | tail; ls'", 0, "", "passed"),
        ("pytest || true", 0, RED, "failed"),
        ("pytest; ls", 0, "", "unknown"),
        ("pytest &", 0, "", "unknown"),
        ("! pytest", 0, "", "failed"),
        (f"pytest >log 2>&1; echo '{GREEN}'", 0, GREEN, "unknown"),
        ("pytest >/dev/null; cat old.log", 0, GREEN, "unknown"),
        ("pytest >log 2>&1; tail -1 log", 0, GREEN, "passed"),
        ('pytest >log; echo "exit: $?"', 0, "exit: 0", "passed"),
        ('pytest >log; echo "exit: $?"', 0, "exit: 2", "failed"),
        ("pytest | tail; echo $?", 0, "0", "unknown"),
        ("pytest | tail; echo rc=${PIPESTATUS[0]}", 0, "rc=1", "failed"),
        ("pytest; rc=$?; ls; exit $rc", 0, "", "passed"),
        ("pytest >log && echo yes || echo no", 0, "yes", "passed"),
        ("pytest >log && echo yes || echo no", 0, "no", "failed"),
        ("if pytest >log; then echo good; else echo bad; fi", 0, "bad", "failed"),
        ("if ! pytest >log; then echo bad; fi", 0, "bad", "failed"),
        ("pytest || exit 1; ls", 0, "", "passed"),
        ("[ -f x ] || exit 0; pytest", 0, "", "unknown"),
        ("[ -f x ] && pytest; true", 0, "", "unknown"),
        ("set -e; pytest; ls", 0, "", "passed"),
        ("(set -e; pytest; ls) && ls", 0, "", "unknown"),
        ("for d in a b; do pytest $d; done", 0, "", "unknown passed"),
        ("find . -name 'test_*' -exec pytest {} \\;", 0, "", "unknown"),
        ("cd api && pytest", 1, "", "failed"),
        ("pytest && git commit", 1, GREEN, "passed"),
        ("ruff check && pytest", 1, "Found 2 errors.", "failed"),
        ("ruff check && pytest", 1, f"All checks passed!\n{RED}", "passed failed"),
        ("pytest a | tail -1; pytest b | tail -1", 0, f"{RED}\n{GREEN}", "failed passed"),
        ("pytest a | tail -1; pytest b | tail -1", 0, GREEN, "unknown unknown"),
        ("cargo test | tail", 0, f"{CARGO_OK}\ntest result: ok. 0 passed; 0 failed", "passed"),
        ("cargo test | head -1", 0, CARGO_OK, "unknown"),
        ("cargo test | grep 'test result'", 0, CARGO_OK, "passed"),
        ("go test ./... | grep ^ok", 0, "ok  \tshop\t0.1s", "unknown"),
        ("go test ./... | tail", 0, "ok  \tshop\t0.1s\nFAIL\tshop/tax\t0.1s\nFAIL", "failed"),
        (
            "npx vitest run | tail",
            0,
            " Test Files  1 failed | 2 passed (3)\n      Tests  8 passed (8)",
            "failed",
        ),
        ("npx tsc | head", 0, "", "passed"),
        ("npx tsc | head; echo ---; ls", 0, "---\na.ts", "passed"),
        ("npx tsc | grep cart", 0, "", "unknown"),
        ("npx tsc 2>/dev/null | head", 0, "", "unknown"),
        ("npx tsc | head", 0, "a.ts(1,1): error TS2304: Cannot find name", "failed"),
        ("cat > t.py <<'EOF' && pytest | tail\nx\nEOF", 0, GREEN, "passed"),
        ("pytest | tail", 0, f"FAIL Required test coverage of 90% not reached.\n{GREEN}", "failed"),
        ("pytest | tail", 0, f"!!!!! KeyboardInterrupt !!!!!\n{GREEN}", "failed"),
        ("tox | tail", 0, f"{GREEN}\n  py310: FAIL code 1 (2.1 seconds)", "failed"),
        ("pnpm -r test | tail", 0, f"{JEST_OK}\n ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL  api", "failed"),
        ("npm test --workspaces | tail -1", 0, JEST_OK, "unknown"),
        ("npm test --workspaces | tail -50", 0, JEST_OK, "passed"),
        ("playwright test | tail -2", 0, "    [chromium] › a.spec.ts › b\n  9 passed (4s)", "unknown"),
        ("playwright test | tail -2", 0, "  ✓  9 [chromium] › a.spec.ts › b\n  9 passed (4s)", "passed"),
        ("mocha | grep passing", 0, "  9 passing (20ms)", "unknown"),
        ("mocha | grep -E 'passing|failing'", 0, "  9 passing (20ms)", "passed"),
        ("mocha | tail -1", 0, "  9 passing (20ms)", "passed"),
        ("dotnet test | tail -1", 0, "Passed!  - Failed:     0, Passed:    12", "unknown"),
        ("dotnet test | tail -30", 0, "Passed!  - Failed:     0, Passed:    12", "passed"),
        ("dotnet test", 0, "No test matches the given testcase filter `a`\nBuild succeeded.", "unknown"),
        ("make test", 0, "make: 'test' is up to date.", "unknown"),
        ("make test", 0, "make: Nothing to be done for 'test'.", "unknown"),
        ("make all test", 0, f"make: Nothing to be done for 'all'.\n{GREEN}", "passed"),
        ("make", 0, "make: Nothing to be done for 'all'.", "passed"),
        ("gradle test", 0, "> Task :test NO-SOURCE\nBUILD SUCCESSFUL", "unknown"),
        ("gradle test", 0, "> Task :a:test NO-SOURCE\n> Task :b:test\nBUILD SUCCESSFUL", "passed"),
        ("gradle build", 0, "> Task :test NO-SOURCE\nBUILD SUCCESSFUL", "passed"),
        ("npm run test --if-present", 0, "", "unknown"),
        ("docker compose run -d web pytest", 0, "4f2a9c", "unknown"),
        ("docker exec -d web sh -c pytest", 0, "", "unknown"),
        ("python -m flake8", 1, "/usr/bin/python: No module named flake8", ""),
        ("pytest", 4, "E   ModuleNotFoundError: No module named 'shop'", "failed"),
        ("yarn lint", 1, 'error Command "lint" not found.', ""),
        ("gradle lint", 1, "Task 'lint' not found in root project 'a'.\nBUILD FAILED in 1s", ""),
        ("make lint test", 2, "make: *** No rule to make target 'lint'.  Stop.", ""),
        ("eslint .", 2, "ESLint couldn't find an eslint.config.js file.", ""),
        ("docker build .", 1, "Cannot connect to the Docker daemon", ""),
        ("ruff check a.py", 1, "a.py:1:1: E902 No such file or directory\nFound 1 error.", ""),
        ("tsc; npm run lint", 1, 'a.ts(1,1): error TS2304: a\nnpm error Missing script: "lint"', "failed"),
        ("./go.sh", 1, "# tests 3\n# pass 2\n# fail 1", "failed"),
        ("./sail test", 0, GREEN, "passed"),
        ("python show.py test.log", 0, GREEN, "unknown"),
        ("python upload.py", 1, "10 sent, 3 failed", ""),
        ("cat ci.log", 0, RED, ""),
    ],
)
def test_outcome(text, code, output, expected):
    assert " ".join(check.outcome for check in checks(text, code, output)) == expected


def test_a_failure_with_several_possible_causes_is_only_suspected():
    assert [check.suspected for check in checks("./prepare && pytest", 1)] == [True]


def test_powershell_runs_checks_too():
    (check,) = checks("Set-Location api; & .\\.venv\\Scripts\\Python.exe -m pytest", shell="powershell")
    assert (check.outcome, check.scope) == ("passed", ["/p/api"])


@pytest.mark.parametrize(
    ("later", "earlier", "covers"),
    [
        ("pytest", "pytest tests/a.py::test_x", True),
        ("pytest tests/", "pytest", True),
        ("make test", "pytest -k tax", True),
        ("cargo test", "cargo build", True),
        ("pytest -k tax", "pytest", False),
        ("pytest tests/a.py", "pytest", False),
        ("cd api && pytest", "pytest", False),
        ("npm test", "pytest", False),
        ("npm run test:unit", "npm run test:e2e", False),
        ("ruff check", "pytest", False),
        ("gradle test", "gradle integrationTest", False),
        ("gradle test", "gradle :app:testDebugUnitTest", True),
        ("gradle :app:test", "gradle test", False),
        ("vitest run", "playwright test", False),
        ("npm run test:e2e", "playwright test", True),
        ("go test .", "go test ./...", False),
        ("go test .", "go test ./tax", False),
        ("go test ./...", "go test ./tax", True),
        ("go test ./tax ./cart/...", "go build ./tax ./cart/a", True),
        ("go test ./...", "go test -race ./...", False),
        ("go test -race ./...", "go test ./...", True),
        ("go test ./...", "go test -tags=integration ./...", False),
        ("pytest tests/", "pytest integration/", False),
        ("pytest src", "pytest", False),
        ("pytest --cov src", "pytest", True),
        ("pytest --cov -k tax", "pytest", False),
        ("pytest --ignore-glob '*a*'", "pytest", False),
        ("pytest a.py::A", "pytest a.py::A::b", True),
        ("pytest a.py::A", "pytest a.py::A a.py::B", False),
        ("mypy src", "mypy .", True),
        ("mypy src", "mypy tests", False),
        ("npm test -- --testPathPattern=cart", "npm test", False),
        ("pnpm test --grep=cart", "pnpm test", False),
        ("npm test -- --reporter dot", "npm test", True),
        ("pnpm --filter a jest", "pnpm --filter b jest", False),
        ("vitest --changed", "vitest", False),
        ("make test TEST=a", "make test", False),
        ("make test V=1", "make test", True),
        ("just test tests/test_a.py", "just test", False),
        ("nx test web", "nx test api", False),
        ("nx run api:test", "nx test api", True),
        ("cargo test --exclude=api", "cargo test", False),
        ("cargo test", "cargo test --all-features", False),
        ("cargo clippy", "cargo clippy -- -D warnings", False),
        ("cargo clippy -- -Dwarnings", "cargo clippy -- -D warnings", True),
        ("mvn test", "mvn verify", False),
        ("mvn verify", "mvn test", True),
        ("mvn test -Dtest=A", "mvn test", False),
        ("prettier --check .", "npm run lint", False),
        ("eslint .", "npm run lint", True),
        ("npm run lint", "npm run check", False),
    ],
)
def test_a_rerun_covers_only_what_it_ran(later, earlier, covers):
    assert checks(later)[0].covers(checks(earlier)[0]) is covers
