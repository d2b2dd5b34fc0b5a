"""Long commands and output are judged whole, and then shortened."""

import pytest

from gatescope.api import Change, Command, Keep, Result, Run, excerpt, shorten_output
from gatescope.sessions.shell.output.lines import marked_lines, shown_lines
from gatescope.sessions.shell.shortening import LONGEST_COMMAND, MOST_DECIDING
from gatescope.testing import Session
from support.shell import checks, steps, told

GREEN, RED = "12 passed in 0.31s", "2 failed, 10 passed in 0.40s"
FILLER = "tests/test_a.py::test_case PASSED\n" * 200
NOTES = "cat > notes.md <<'EOF'\n" + "a line of the notes\n" * 2000 + "EOF\n"


def kept(text, output=""):
    events = Session().run(text, 0, output).events
    return next(e.text for e in events if type(e) is Command), next(
        e.output for e in events if type(e) is Result
    )


def test_every_summary_of_a_long_output_counts():
    text, output = kept("make test", f"{FILLER}{GREEN}\n{FILLER}{RED}\n{FILLER}{GREEN}\n{FILLER}")
    assert len(output) < Keep.OUTPUT + 200
    assert told(text, 0, output) == "test failed 34/2/0"


@pytest.mark.parametrize(
    ("shorten", "cut", "outcome"),
    [
        (str, "", "passed"),
        (shorten_output, "sifted", "passed"),
        (lambda output: excerpt(output, Keep.OUTPUT), "blind", "unknown"),
        (lambda output: shorten_output(f"{FILLER}... [9 lines truncated] ...\n{output}"), "blind", "unknown"),
    ],
)
def test_text_that_was_cut_unread_proves_no_pass(shorten, cut, outcome):
    output = shorten(f"{FILLER}{GREEN}")
    assert Command(tool="Bash", text="", output=output).cut == cut
    assert [check.outcome for check in checks("pytest | tail -500", 0, output)] == [outcome]
    assert [check.outcome for check in checks("pytest", 0, output)] == ["passed"]


def test_lines_that_were_left_out_still_fill_a_head():
    output = shorten_output("ok  \tshop\t0.1s\n" + FILLER)
    assert [told(f"go test -v ./... | head -{count}", 0, output) for count in (201, 300)] == [
        "test unknown",
        "test passed",
    ]


def test_output_may_be_shortened_as_it_comes():
    parts = [FILLER, f"{RED}\n", FILLER, FILLER]
    joined = ""
    for part in parts:
        joined = shorten_output(joined + part)
    assert told("pytest | tail -900", 0, joined) == "test failed 10/2/0"
    assert sum(line.stands_for for line in marked_lines(shown_lines(joined))) == "".join(parts).count("\n")


def test_past_the_limit_failures_are_kept_and_no_pass_is_proven():
    passes = "ok  \tshop/package\t0.1s\n" * (MOST_DECIDING // 10)
    assert len(shorten_output(passes)) < 2 * MOST_DECIDING
    assert told("go test ./... | cat", 0, shorten_output(passes)) == "test unknown"
    assert told("go test ./... | cat", 0, shorten_output(f"{passes}FAIL\ta\t1s\n{passes}")) == "test failed"


def test_the_middle_of_a_long_command_is_kept_and_only_file_contents_are_cut():
    code = "python - <<'EOF'\n" + "x = 1\n" * 2000 + "open('b.py', 'w')\n" + "x = 1\n" * 2000 + "EOF\n"
    text, _ = kept(f"{NOTES}sed -i s/a/b/ a.py\n{code}{NOTES}")
    assert len(text) < len(code) + 3 * Keep.EDIT
    changed = [step.path for step in steps(text) if isinstance(step, Change)]
    assert changed == ["/p/notes.md", "/p/a.py", "/p/b.py", "/p/notes.md"]


@pytest.mark.parametrize(
    "text",
    [excerpt(NOTES * 2, Keep.COMMAND), kept("echo " + "a" * LONGEST_COMMAND)[0]],
    ids=["stored", "huge"],
)
def test_a_command_that_was_cut_unread_may_have_changed_anything(text):
    assert [step.writes for step in steps(text) if isinstance(step, Run)][-1] == "likely"
