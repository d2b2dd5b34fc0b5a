"""The interval for pass-or-fail pairs, beside an exact paired test of the same level."""

import math
import random
from functools import cache

import numpy as np
import pytest

from gatescope_builtin.engines.threshold.pass_interval import FEWEST_PAIRS, Flips
from scores.samples import cases, check, gate, write


@cache
def outcomes(count):
    """Every (falls, rises) among so many pairs."""
    return [(falls, rises) for falls in range(count + 1) for rises in range(count + 1 - falls)]


@cache
def intervals(count):
    changes = ([-1] * falls + [1] * rises + [0] * (count - falls - rises) for falls, rises in outcomes(count))
    return np.array([Flips(each).interval() for each in changes])


@cache
def chances_at_the_limit(count, limit):
    """Of each outcome, in 60 worlds whose true drop is the limit and whose noise differs."""
    falls, rises = np.array(outcomes(count)).T
    ways = np.array([float(math.comb(count, f) * math.comb(count - f, r)) for f, r in outcomes(count)])
    noise = np.linspace(0, (1 - limit) / 2, 60)[:, None]
    return (
        ways * (noise + limit) ** falls * noise**rises * abs(1 - limit - 2 * noise) ** (count - falls - rises)
    )


def our_verdicts(count, limit):
    low, high = intervals(count).T
    return {"PASS": low >= -limit, "FAIL": high < -limit}


def exact_verdicts(count, limit):
    """The exact unconditional test: outcomes in the order of their score, taken while no world errs over 2.5%."""
    falls, rises = np.array(outcomes(count)).T
    linear = (2 * count - falls + rises) * limit - falls - rises
    noise = (np.sqrt(linear**2 + 8 * count * rises * limit * (1 - limit)) - linear) / (4 * count)
    score = (falls - rises - count * limit) / np.sqrt(2 * noise + limit * (1 - limit))

    def region(order):
        error = chances_at_the_limit(count, limit)[:, order].cumsum(axis=1).max(axis=0)
        return np.isin(np.arange(len(order)), order[error <= 0.025])

    return {"PASS": region(np.argsort(score)), "FAIL": region(np.argsort(-score))}


@pytest.mark.parametrize("count", [FEWEST_PAIRS, 11, 12, 14, 17, 20, 25, 30, 40, 60])
def test_at_the_limit_either_verdict_errs_at_most_one_time_in_twenty(count):
    for limit in (0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3):
        for given in our_verdicts(count, limit).values():
            assert chances_at_the_limit(count, limit)[:, given].sum(axis=1).max() <= 0.05, limit


@pytest.mark.parametrize("count", [20, 40, 60])
@pytest.mark.parametrize(
    ("fall", "rise", "right"),
    [
        (0.01, 0.01, "PASS"),
        (0.02, 0.1, "PASS"),
        (0.1, 0.2, "PASS"),
        (0.15, 0, "FAIL"),
        (0.25, 0, "FAIL"),
        (0.3, 0.05, "FAIL"),
    ],
)
def test_it_decides_as_often_as_the_exact_test(count, fall, rise, right):
    draw, place = random.Random(count), {outcome: at for at, outcome in enumerate(outcomes(count))}
    trials = (draw.choices((-1, 1, 0), (fall, rise, 1 - fall - rise), k=count) for _ in range(2000))
    seen = [place[trial.count(-1), trial.count(1)] for trial in trials]
    ours, exact = (verdicts(count, 0.05)[right][seen].mean() for verdicts in (our_verdicts, exact_verdicts))
    assert ours >= exact - 0.01


def test_the_gate_uses_it_for_pass_or_fail_scores(gatescope):
    before, policy = write("before.json", cases(*[1] * 40)), gate({"threshold": None, "max_drop": 0.05})
    answer = check(gatescope, cases(*[0] * 7, *[1] * 33), policy, "--baseline", before)
    assert answer["verdict"] == "FAIL"
