"""The logs that the hosts themselves wrote, and the costs that they state."""

import json

import pytest

from support.toolchain import CHECKOUT

_EXPECTED = CHECKOUT.parent / "shared/data/hosts/expected.json"
CASES = json.loads(_EXPECTED.read_text()) if _EXPECTED.is_file() else {"absent": ""}


@pytest.mark.parametrize(("case", "expected"), CASES.items())
def test_each_log_gets_its_audit(gatescope, shared, listed, case, expected):
    newest = listed(shared / "data/hosts" / case)["sessions"][0]
    audit = gatescope("audit", newest["id"], "--json").json
    assert audit["verdict"] in (("FAIL", "REVIEW") if expected == "UNPROVEN" else (expected,))
    assert "LOG_DAMAGED" not in audit["reason_codes"]


def test_no_record_of_the_current_builds_is_skipped(gatescope, shared):
    done = gatescope("ingest", shared / "data/hosts", "--json").json
    assert done["sessions"] > len(CASES)
    assert done["faults"] == []


@pytest.mark.parametrize(
    ("case", "tokens", "dollars"),
    [
        ("advisor", (102_000, 4_200), 0.609),
        ("l14-compaction", (150_210, 3_100), 0.432),
        ("claude-fast", (100_000, 10_000), 4.5),
    ],
)
def test_costs(gatescope, shared, listed, case, tokens, dollars):
    listed(shared / "data/faults/cost" / case)
    totals = gatescope("usage", "--json").json["totals"]
    assert (totals["tokens"]["input"], totals["tokens"]["output"]) == tokens
    assert (totals["cost"], totals["unpriced_requests"]) == (pytest.approx(dollars, abs=0.001), 0)
