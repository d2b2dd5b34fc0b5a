"""What the first format stored wrongly proves nothing once it is migrated."""

import pytest

from gatescope.api import Command, Outcome, Result, ToolCall
from gatescope.sessions.events.codec import pack, unpack
from gatescope.sessions.store.format1 import mended
from gatescope.testing import Session
from gatescope_builtin.archetypes.marker_requires_evidence import PROVIDES

GREEN = [Command(id="t", tool="Bash", text="pytest"), Result(id="t", outcome=Outcome.PASSED, exit_code=0)]
MISREAD = {
    "a monitor": [*GREEN, ToolCall(id="a", tool="Monitor"), Result(id="a", outcome=Outcome.PASSED)],
    "a persistent shell": [
        Command(id="a", tool="Bash", text="./test.sh"),
        Result(id="a", outcome=Outcome.PASSED, exit_code=0, output="3\n[Command finished with exit code 1]"),
    ],
    "withheld output": [
        *GREEN,
        Command(id="a", tool="Bash", text="sed -i s/x/y/ cart.py"),
        Result(id="a", outcome=Outcome.REFUSED, output="tool output rejected by policy"),
    ],
}


def verdicts(chunk):
    session = Session().prompt("Round half up.").edit("cart.py")
    for event in unpack(chunk):
        session.add(event)
    return {finding.verdict for finding in session.reply().findings(PROVIDES[0])}


@pytest.mark.parametrize("events", MISREAD.values(), ids=MISREAD)
def test_a_misreading_no_longer_passes(events):
    assert verdicts(pack(events)) == {"PASS"}
    assert verdicts(mended(pack(events))) in ({"FAIL"}, {"REVIEW"})


def test_a_sound_or_a_damaged_chunk_is_kept():
    assert [mended(chunk) for chunk in (pack(GREEN), b"junk")] == [pack(GREEN), b"junk"]


def test_a_run_lost_in_cut_text_is_not_settled_by_the_next():
    output = "tests/unit/test_a.py ..\n[…]\n===== 100 passed in 1.2s ====="
    session = Session().prompt("Round half up.").edit("cart.py")
    session.add(Command(id="a", tool="Bash", text="pytest tests/unit; pytest tests/integration"))
    session.add(Result(id="a", outcome=Outcome.PASSED, exit_code=0, output=output, size=9000))
    assert {finding.verdict for finding in session.reply().findings(PROVIDES[0])} == {"REVIEW"}
