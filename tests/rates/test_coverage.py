"""Seeded simulations of how often the intervals hold the truth. Run with -s for the figures."""

import math
from functools import cache
from itertools import product

import numpy as np
import pytest

from yukon_solver.rates.blocks import Method
from yukon_solver.rates.precision import Goal, Tally
from yukon_solver.support.intervals import Z, difference_interval

paired = cache(difference_interval)


def require_coverage(intervals, truth, most=1.0):
    """Within three standard errors of 95%, less half a point because counts are whole numbers."""
    share = np.mean([low <= truth <= high for low, high in intervals])
    print(f"{share:.1%} of {len(intervals)}")
    assert 0.945 - 3 * math.sqrt(0.95 * 0.05 / len(intervals)) <= share <= most


def test_the_ends_are_where_a_likelihood_found_by_search_rejects():
    for gained, lost, deals in [(23, 0, 10_000), (0, 0, 50), (9, 30, 120), (0, 7, 8), (5, 5, 10)]:
        for end in paired(gained, lost, gained, lost, deals):
            loss = np.linspace(max(0, -end), (1 - end) / 2, 200_001)
            shares = np.maximum([loss + end, loss, 1 - 2 * loss - end], 1e-300)
            likeliest = loss[np.argmax([gained, lost, deals - gained - lost] @ np.log(shares))]
            spread = math.sqrt(deals * (2 * likeliest + end * (1 - end)))
            assert abs(gained - lost - deals * end) / spread == pytest.approx(Z, abs=0.002)


def test_no_outcome_of_the_unknowns_leaves_the_interval():
    deals = 12
    for gained, lost in product(range(deals), repeat=2):
        if gained + lost < deals:
            for widest, cases in [
                ((gained, lost, gained + 1, lost), [(gained, lost), (gained + 1, lost)]),
                ((gained, lost, gained, lost + 1), [(gained, lost), (gained, lost + 1)]),
            ]:
                low, high = paired(*widest, deals)
                lows, highs = zip(*(paired(*case, *case, deals) for case in cases), strict=True)
                assert -1 <= low == min(lows) < max(highs) == high <= 1


@pytest.mark.parametrize(
    ("gain", "loss", "deals"),
    [
        (0.0023, 0, 10_000),
        (0.0023, 0, 1000),
        (0, 0.0002, 1000),
        (0.01, 0.01, 500),
        (0.15, 0.1, 200),
        (0.01, 0.83, 100),
        (0.3, 0.1, 20),
    ],
)
def test_a_difference_is_covered(gain, loss, deals):
    draws = np.random.default_rng(1).multinomial(deals, [gain, loss, 1 - gain - loss], 10_000)
    intervals = [paired(up, down, up, down, deals) for up, down, _ in draws.tolist()]
    require_coverage(intervals, gain - loss, most=0.97 if deals * (gain + loss) > 9 else 1)


def test_a_difference_is_covered_when_every_unknown_hides_a_gain():
    draws = np.random.default_rng(2).multinomial(1000, [0.01, 0.02, 0.03, 0.94], 2000).tolist()
    require_coverage([paired(up, down, up + hid, down, 1000) for up, down, hid, _ in draws], 0.02)


of_a_rate = Tally.of_rate


def of_a_difference(gained, lost, deals):
    return Tally.of_difference((gained, lost, gained, lost), deals)._replace(interval=paired)


@cache
def next_look(goal, tally):
    return goal.next_look([tally])


def stopped(goal, tally_of, shares, random):
    """The last look of a run whose deals are drawn with these shares."""
    counts, deals = np.zeros(3, int), goal.first_look()
    while True:
        counts += random.multinomial(deals - counts.sum(), [*shares, 1 - sum(shares)])
        tally = tally_of(*counts[:2].tolist(), deals)
        if goal.is_met([tally]) or goal.is_out_of_reach(tally):
            return tally
        deals = next_look(goal, tally)


@pytest.mark.parametrize(
    ("tally_of", "shares", "truth", "points", "runs"),
    [
        (of_a_rate, (0.895, 0), 0.895, 1, 1000),
        (of_a_rate, (0.5, 0), 0.5, 5, 1000),
        (of_a_rate, (0.9988, 0), 0.9988, 0.1, 1000),
        (of_a_rate, (0.975, 0), 0.975, 1, 1000),
        (of_a_rate, (0.8, 0.005), 0.805, 1, 1000),
        (of_a_difference, (0.0023, 0), 0.0023, 0.1, 1000),
        (of_a_difference, (0.03, 0.02), 0.01, 2, 500),
    ],
)
def test_the_stopping_rule_keeps_the_coverage(tally_of, shares, truth, points, runs):
    goal, random = Goal.of(points, Method()), np.random.default_rng(3)
    ends = [stopped(goal, tally_of, shares, random) for _ in range(runs)]
    widths = [tally.half_width / goal.half_width for tally in ends]
    assert np.mean(np.array(widths) <= 1) > 0.99
    assert np.median(widths) > 0.8
    require_coverage([tally.interval(*tally.counts, tally.deals) for tally in ends], truth)


def test_a_run_ends_when_the_unknowns_are_just_too_many():
    goal, random = Goal.of(1, Method()), np.random.default_rng(4)
    for _ in range(50):
        assert goal.is_out_of_reach(stopped(goal, of_a_rate, (0.8, 0.021), random))
