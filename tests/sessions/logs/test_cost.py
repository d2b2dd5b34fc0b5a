"""What sets a request's price besides its model and tokens."""

from datetime import UTC, datetime

import pytest

from support.logs import Claude, Codex

MILLION = {"input_tokens": 1_000_000, "output_tokens": 0}


@pytest.fixture
def spent(gatescope, listed, logs):
    def run(log):
        listed(log.save(logs))
        return gatescope("usage", "--json").json["totals"]

    return run


def answered(model, **usage):
    log = Claude().user().say(id="m", model=model, input=1_000_000, output=0, read=0, write=0)
    log.say(id="m", model=model)
    log.records[-1]["message"]["usage"] = MILLION | usage  # only the last record has it all
    return log


@pytest.mark.parametrize(
    ("model", "usage", "dollars"),
    [
        ("claude-opus-4-7", {"speed": "standard"}, 5),
        ("claude-opus-4-7", {"speed": "fast"}, 30),
        ("claude-opus-4-8", {"speed": "fast"}, 10),
        ("claude-opus-4-7", {"inference_geo": "us"}, 5.5),
        ("claude-opus-4-7", {"iterations": [{"type": "message", **MILLION}]}, 5),
        ("claude-opus-4-7", {"iterations": [{"type": "compaction", **MILLION}]}, 10),
        (
            "claude-opus-4-7",
            {"iterations": [{"type": "advisor_message", "model": "claude-haiku-4-5", **MILLION}]},
            6,
        ),
    ],
)
def test_claude_code(spent, model, usage, dollars):
    totals = spent(answered(model, **usage))
    assert (totals["cost"], totals["unpriced_requests"]) == (pytest.approx(dollars), 0)


def test_a_tier_without_a_price_makes_the_cost_a_lower_bound(spent, gatescope):
    totals = spent(answered("claude-haiku-4-5", speed="fast"))
    assert (totals["cost"], totals["unpriced_requests"]) == (1, 1)
    assert "≥$1.00" in gatescope("usage").text


@pytest.mark.parametrize(
    ("month", "tier", "times", "unpriced"),
    [(11, "priority", 2, 0), (7, "priority", 1, 1), (7, "flex", None, 1)],
)
def test_codex_tiers(spent, month, tier, times, unpriced):
    log = Codex("/srv/shop", datetime(2026, month, 1, tzinfo=UTC))
    totals = spent(log.event("thread_settings_applied", thread_settings={"service_tier": tier}).user().say())
    standard = (100 * 1.25 + 900 * 0.125 + 10 * 10) / 1e6
    assert totals["cost"] == (times and pytest.approx(times * standard, abs=1e-6))
    assert totals["unpriced_requests"] == unpriced


@pytest.mark.parametrize("total_follows", ["never", "before", "after"])
def test_a_codex_compaction_counts_once(spent, total_follows):
    usage = {"input_tokens": 1000, "cached_input_tokens": 900, "output_tokens": 10}
    log = Codex().user().tokens().add(type="token_usage_record", payload={"response_id": "c", "usage": usage})
    log.tokens(again=total_follows != "before").add(type="compacted", payload={})
    log.tokens(again=total_follows != "after")
    log.add(type="token_usage_record", payload={"response_id": "r", "usage": usage})
    assert spent(log.say())["tokens"]["output"] == 30
