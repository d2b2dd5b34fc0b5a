"""Output that the real runners printed for a small project, with its paths replaced.

Each case in captures/ is a command, its exit code with the right reading, and its output.
"""

import re
from pathlib import Path

import pytest

from gatescope.api import Keep, excerpt, shorten_output
from support.shell import checks, told

CASE = re.compile(r"^=== \$ (.*)\n=== exit (\d+): (.*)\n((?:(?!=== \$ ).*\n)*)", re.MULTILINE)
CASES = {
    f"{path.stem} {number}": (text, int(code), output.removesuffix("\n"), expected)
    for path in sorted(Path(__file__).with_name("captures").glob("*.txt"))
    for number, (text, code, expected, output) in enumerate(CASE.findall(path.read_text("utf-8")), 1)
}
FAILING = {
    name: case
    for name, case in CASES.items()
    if re.search(r"(test|lint|build|typecheck) failed", case[3]) and not re.search("[;&] ", case[0])
}
WORDS = ["passed", "pass", "ok", "error", "FAIL", "fail", "Tests", "Finished", "result", "SUCCESS", "src"]


@pytest.mark.parametrize(("text", "code", "output", "expected"), CASES.values(), ids=CASES)
def test_a_capture_is_read_rightly(text, code, output, expected):
    assert told(text, code, output) == expected


def filtered(lines):
    for count in (1, 2, 3, 5, 8):
        yield f"tail -{count}", lines[-count:]
        yield f"head -{count}", lines[:count]
    for word in WORDS:
        yield f"grep {word}", [line for line in lines if word in line]
        yield f"grep -v {word}", [line for line in lines if word not in line]


@pytest.mark.parametrize(("text", "code", "output", "expected"), FAILING.values(), ids=FAILING)
def test_no_filter_makes_a_failure_pass(text, code, output, expected):
    failed = {check.kind for check in checks(text, code, output) if check.outcome == "failed"}
    command = text if " | " in text else f"{text} 2>&1"
    passing = [
        stage
        for stage, lines in filtered(output.split("\n"))
        for check in checks(f"{command} | {stage}", 0, "\n".join(lines).strip("\n"))
        if check.kind in failed and check.outcome == "passed"
    ]
    assert passing == []


@pytest.mark.parametrize(("text", "code", "output", "expected"), FAILING.values(), ids=FAILING)
def test_a_failure_in_the_middle_of_a_long_output_is_kept(text, code, output, expected):
    filler = "some line of a log\n" * Keep.OUTPUT
    whole = f"{filler}{output}\n{filler}"
    short = shorten_output(whole)
    assert len(short) < 2 * Keep.OUTPUT
    assert told(text, code, short) == told(text, code, f"{filler[:1900]}{output}\n{filler[:1900]}")
    assert "passed" not in [
        check.outcome for check in checks(f"{text} | cat", 0, excerpt(whole, Keep.OUTPUT))
    ]
