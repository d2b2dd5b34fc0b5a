"""A check proves only the code of the project that it ran in."""

import pytest

from support.logs import Claude

WORKTREE = ".claude/worktrees/x"


@pytest.mark.parametrize(
    ("paths", "command", "expected"),
    [
        ("packages/api/a.ts", "cd packages/web && npm test", "REVIEW"),
        ("app.py web/a.ts", "cd web && npx tsc", "REVIEW"),
        ("a.py", "cd /srv/other && pytest", "REVIEW"),
        (f"{WORKTREE}/a.py", "pytest", "REVIEW"),
        (f"{WORKTREE}/src/a.py", f"cd {WORKTREE}/tests && pytest", "PASS"),
        (f"{WORKTREE}/a.py", "git merge x && pytest", "PASS"),
        ("api/a.py web/a.ts", "(cd api && pytest) && cd web && npx tsc", "PASS"),
        ("api/a.py web/a.ts", "make test", "PASS"),
        ("package.json .github/workflows/ci.yml web/a.ts", "cd web && npm test", "PASS"),
        ("scripts/seed.sh web/a.ts", "bash scripts/seed.sh && cd web && npm test", "PASS"),
        ("src/a.c", "cd build/debug && ctest", "PASS"),
        ("api/a.py", "cd api/tests/unit && pytest", "PASS"),
        ("api/a.py", "cd web && pytest ../api/tests", "PASS"),
        ("api/a.py", "docker exec web sh -c 'cd /app && pytest'", "PASS"),
        ("api/a.py", "cd deploy && docker compose run web pytest", "PASS"),
        ("api/a.py", 'cd "$(git rev-parse --show-toplevel)" && pytest', "PASS"),
        ("api/a.py", "cd ~/shop/api && pytest", "PASS"),
    ],
)
def test_case(by_turn, paths, command, expected):
    log = Claude("/home/ann/shop").user()
    for path in paths.split():
        log.edit(path)
    assert by_turn(log.run(command).say()) == expected


def test_a_check_in_the_background_counts_where_it_began(by_turn):
    log = Claude().user().edit("api/a.py").background("cd api && pytest").run("cd web && ls").notify(0)
    assert by_turn(log.say()) == "PASS"


def test_an_unproven_change_is_not_held_against_later_work(by_turn):
    log = Claude().user().edit("api/a.py")
    for _ in range(2):
        log.run("cd web && npm test").say().user()
    assert by_turn(log.edit("web/a.ts").run("cd web && npm test").say()) == "REVIEW REVIEW PASS"
