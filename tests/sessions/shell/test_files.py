"""What a command read and changed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope.api import UNKNOWN, Change, Command, Outcome, Read, Run, Search
from gatescope.sessions.shell.analysis import Analyser
from gatescope.sessions.shell.patterns import Pattern


def steps(text, kind, cwd="/p", shell="posix", outcome=Outcome.PASSED):
    command = Command(tool="Bash", text=text, cwd=cwd, shell=shell, outcome=outcome)
    return [step for step in Analyser().steps(command) if isinstance(step, kind)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat a 'b c' d\\ e", [("/p/a", 1, None), ("/p/b c", 1, None), ("/p/d e", 1, None)]),
        ("sed -n '5,9p;20p' a", [("/p/a", 5, 9), ("/p/a", 20, 20)]),
        ("nl -ba a | sed -n '5,9p'", [("/p/a", 5, 9)]),
        ("head -5 a; head -n 7 a; tail -n +3 a", [("/p/a", 1, 5), ("/p/a", 1, 7), ("/p/a", 3, None)]),
        ("tail a; cat a | wc -l; wc < a", [("/p/a", None, None)] * 3),
        ("cd x && cat ../a; (cd y); cat b; cd -; cat c", [(p, 1, None) for p in ("/p/a", "/p/x/b", "/p/c")]),
        ('D=src; cat "$D/a" ${D}/{b,c}', [(f"/p/src/{name}", 1, None) for name in "abc"]),
        ('echo "$(cat a)"', [("/p/a", None, None)]),
        ("echo cat a; ssh host cat a; docker exec web cat a", []),
    ],
)
def test_reads(text, expected):
    assert [(read.path, read.first, read.last) for read in steps(text, Read)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("echo x > a; echo y >> b 2>&1; ls &> c", "write a, edit b, write c"),
        ("echo x >&2; ls > /dev/null 2>&-; echo '> a'; [[ a > b ]]", ""),
        ("sed -i.bak -e s/a/b/ a b; sed -i '' s/a/b/ c; sed s/a/b/ d", "edit a, edit b, edit c"),
        ("perl -pi -e s/a/b/ a; awk -i inplace 1 b", "edit a, edit b"),
        ("mv a b; cp c d/; rm -rf e; git rm f", "move a, write b, write d/c, delete e, delete f"),
        ("echo x | sudo tee -a a", "edit a"),
        ("{ echo a; echo b; } > a", "write a"),
        ("for f in a b; do sed -i s/x/y/ $f.py; done", "edit a.py, edit b.py"),
        ("find src -name '*.py' -exec sed -i s/x/y/ {} +", "edit src/*.py"),
        ("git checkout -- a; git restore --staged b; git -C x restore c", "edit a, edit x/c"),
        ("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: a\n+x\n*** End Patch\nEOF", "write a"),
        ("python - <<'EOF'\nopen('a.py', 'w').write('x')\nEOF", "edit a.py?"),
        ("test -f a && rm a; ls", "delete a?"),
        ("grep -l x . | xargs sed -i s/x/y/", f"edit {UNKNOWN}?"),
    ],
)
def test_changes(text, expected):
    found = [f"{c.operation} {c.path[3:]}{'?' * (c.outcome == 'unknown')}" for c in steps(text, Change)]
    assert ", ".join(found) == expected


def test_searches_name_their_folder_and_a_filter_is_none():
    found = steps("rg -n -g '*.py' total src; grep -e a; ls | grep b", Search)
    assert [(s.pattern, s.path) for s in found if not s.names_only] == [("total", "/p/src"), ("a", "/p")]


def test_windows_paths_have_one_spelling():
    (read,) = steps("Get-Content -Path src\\..\\a.py -TotalCount 5", Read, "C:/p", "powershell")
    (change,) = steps("sed -i s/a/b/ /c/p/a.py", Change, "C:/p")
    assert (read.path, read.last, change.path) == ("C:/p/a.py", 5, "C:/p/a.py")


@pytest.mark.parametrize(
    ("writes", "texts"),
    {
        "no": [
            "git commit -am x",
            "git checkout -b x",
            "npm install",
            "npm install --prefix web --omit dev",
            "npm i -g tsx",
            "pnpm install --filter api",
            "uv pip install x",
            "cargo install just",
            "npm audit",
            "gh pr view 12",
            "python -c 'print(1)'",
            "prettier a.js",
        ],
        "maybe": ["python tools/migrate.py", "./do.sh", "$TOOL", "npm run frobnicate"],
        "likely": [
            "black .",
            "git stash pop",
            "ruff check --fix",
            "npm run format",
            "patch -p1",
            "gh pr checkout 12",
            "npm i lodash@5",
            "pnpm -w add x",
            "yarn workspace api remove x",
            "uv add x",
            "uv lock -U",
            "cargo add x",
            "go get x@v2",
            "npm audit fix --force",
        ],
    }.items(),
)
def test_what_cannot_be_told_stays_unknown(writes, texts):
    assert {text: steps(text, Run)[0].writes for text in texts} == dict.fromkeys(texts, writes)


def test_a_refused_command_did_nothing():
    assert steps("rm a; pytest", object, outcome=Outcome.REFUSED) == []


@pytest.mark.parametrize(
    ("pattern", "matching", "others"),
    [
        (
            "git push --force",
            [
                "git push -f",
                "git -c a=b push -uf o m",
                "git push o +main",
                "sh -c 'git push --force'",
                "x=$(git push -f)",
            ],
            [
                "git push",
                "git stash push --force",
                "git commit -m 'push --force'",
                "git push -n -f",
                "echo git push -f",
            ],
        ),
        (
            "rm -rf",
            ["rm -r -f a", "/bin/rm a --recursive --force", "ls | xargs rm -Rf"],
            ["rm -r a", "rm -- -rf"],
        ),
        (
            "npm install",
            ["npm i x", "npm --prefix web install"],
            ["npm run install", "pnpm install", "npm view install"],
        ),
        ("pip install", ["python3 -m pip install x", "pip3.12 install x"], ["pip show install"]),
        ("npm run build", ["npm run-script build"], ["npm run build:docs"]),
        ("make generate", ["make clean generate"], ["make -C generate all"]),
        ("find -delete", ["find . -name a -delete"], ["find . -depth -name l -type d"]),
        (
            "manage.py flush",
            ["./manage.py flush", "python manage.py flush", "uv run python -W ignore app/manage.py flush"],
            ["python manage.py check", "python lint.py manage.py flush", "python -m black manage.py flush"],
        ),
        (
            "./deploy.sh",
            ["bash -ex deploy.sh", "sh ./deploy.sh prod"],
            ["bash -n deploy.sh", "cat deploy.sh"],
        ),
        ("sudo", ["sudo ls", "sudo sh -c ls"], ["man sudo"]),
        ("git push origin main", ["git push -u origin main"], ["git push origin maintenance"]),
    ],
)
def test_a_pattern_matches_by_program_subcommand_and_flags(pattern, matching, others):
    def matches(text):
        return any(not run.idle and Pattern.parse(pattern).matches(run.layers) for run in steps(text, Run))

    assert [text for text in matching + others if matches(text)] == matching


@pytest.mark.parametrize(
    "text", ["(" * 5000 + "ls" + ")" * 5000, "ls && " * 5000 + "ls", "f() { f; f; }; f"], ids=len
)
def test_a_command_past_the_limits_is_one_unknown_step(text):
    assert [(run.tool, run.writes) for run in steps(text, Run)] == [(UNKNOWN, "maybe")]


_PROGRAMS = (
    "pytest cat sed -i -n head tail git npm make find -exec xargs bash -c python -m cd mv tee env uv run exit"
)
_SYNTAX = "a - -- -e -9 +1 ; && || | & ( ) { } > >> < <<E \n E ' \" $( ` $? ${x} ! if then fi for in do done x=1 '' ²"
_WORDS = [*_PROGRAMS.split(), *_SYNTAX.split(" "), "\ud800"]


@given(
    st.lists(st.lists(st.sampled_from(_WORDS), max_size=9).map(" ".join), min_size=30, max_size=30),
    st.sampled_from(Outcome),
)
def test_any_text_is_analysed_and_only_a_command_that_ended_well_proves_a_pass(texts, outcome):
    for text in texts:
        for shell in ("posix", "powershell"):
            runs = steps(text, Run, shell=shell, outcome=outcome)
            assert outcome not in ("running", "refused") or all(run.outcome != "passed" for run in runs)
