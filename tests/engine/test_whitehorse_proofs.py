"""No rule of the Whitehorse engine may refute a position that can be won."""

from collections import Counter
from itertools import islice

import pytest
from support.boards import endgame
from support.judging import judged
from support.plain_solver import is_winnable
from support.plain_whitehorse import can_be_won
from support.references import contradictions
from support.whitehorse_methods import (
    FRONT_TEST,
    KLONDIKE_METHODS,
    LADDER,
    LATE_FRONTS,
    NOGOODS,
    along_wins,
    border,
    decided,
    disagreements,
    plain_verdicts,
    solve_with,
)
from support.whitehorse_positions import SMALL_LOSS, under, with_waste

import yukon_solver as ys
from yukon_solver.engine.methods import ALL_METHODS, Method, without

SEARCHES = {
    "no pruning": Method.DEPTH_FIRST,
    "safe promotions": Method.DEPTH_FIRST | Method.SAFE_PROMOTIONS,
    "late clearing": Method.DEPTH_FIRST | Method.LATE_CLEARING,
    "shared waste keys": Method.DEPTH_FIRST | Method.SHARED_WASTE_KEYS,
    "dead ends": Method.DEPTH_FIRST | Method.DEAD_ENDS,
    "nogoods alone": NOGOODS | KLONDIKE_METHODS,
    "the ladder first": NOGOODS | LADDER | KLONDIKE_METHODS,
    "no playouts": without(Method.PLAYOUTS),
    "fronts at once": without(Method.PLAYOUTS | LATE_FRONTS),
    "everything": ALL_METHODS,
}
# These cannot find a win, so a win never hides a mistake of theirs.
REFUTERS = {
    "dead-end test alone": Method.DEAD_ENDS,
    "fronts alone": Method.FRONTS,
    "fronts with shared keys": Method.FRONTS | Method.SHARED_WASTE_KEYS,
    "fronts and their test": Method.FRONTS | Method.SHARED_WASTE_KEYS | FRONT_TEST,
}
METHOD_SETS = SEARCHES | REFUTERS
each_search = pytest.mark.parametrize("methods", SEARCHES.values(), ids=SEARCHES)
each_method_set = pytest.mark.parametrize("methods", METHOD_SETS.values(), ids=METHOD_SETS)

# Wins among the hardest in five million deals, and one that forcing aces from the stock loses.
HARD_WINS = [4854000, 3577085, 5856555, 5116943, 6875455, 6747299, 2484524, 4752730, 834]


def whitehorse(*columns, stock="", waste=""):
    return endgame(*columns, game="whitehorse", stock=stock, waste=waste)


@pytest.fixture(scope="module")
def small_positions():
    return plain_verdicts(border(1, SMALL_LOSS, range(6, 17), 3400, Method.DEPTH_FIRST, 6), 250)


def test_the_small_positions_are_many_and_varied(small_positions):
    census = Counter(small_positions.values())
    assert census.total() >= 2000
    assert min(census["winnable"], census["unwinnable"]) > 400
    assert sum(not all(board.columns) for board in small_positions) > 300
    assert sum(all(board.columns) for board in small_positions) > 100


def test_the_search_on_boards_confirms_small_losses(small_positions):
    losses = [board for board, verdict in small_positions.items() if verdict == "unwinnable"]
    assert not any(is_winnable(board) for board in losses[::20])


@each_search
def test_small_positions_agree_with_a_plain_search(methods, small_positions):
    batch = solve_with(methods, list(small_positions))
    assert batch.verdicts.tolist() == list(small_positions.values())
    for board, result in islice(zip(small_positions, batch, strict=True), 100):
        assert judged(board, result.line).is_won == (result.verdict == "winnable")


@pytest.mark.parametrize("methods", REFUTERS.values(), ids=REFUTERS)
def test_refuters_reject_only_small_positions_that_are_lost(methods, small_positions):
    assert disagreements(small_positions, methods) == []
    assert (solve_with(methods, list(small_positions)).verdicts == "unwinnable").sum() > 100


@pytest.fixture(scope="module")
def larger_positions():
    """Too large for the plain search, so the verdicts are those of the search with no pruning."""
    boards = [
        *border(2, SMALL_LOSS, range(10, 28), 5000, ALL_METHODS, 1000),
        *border(3, ys.deal(7001, "whitehorse"), range(30, 53), 2500, Method.DEPTH_FIRST, 150),
    ]
    return decided(boards, solve_with(Method.PLAYOUTS | Method.DEPTH_FIRST, boards, 5000))


@each_method_set
def test_larger_positions_agree_with_the_search_without_pruning(methods, larger_positions):
    assert min(Counter(larger_positions.values()).values()) > 1500
    assert disagreements(larger_positions, methods, max_nodes=500) == []


@each_search
def test_a_position_that_only_a_take_back_wins(methods):
    board = whitehorse("JD", "KS", "QD", "KH", "KC", "KD QS", "QH", stock="QC 9D TD JH")
    assert can_be_won(board, 10_000)
    assert judged(board, solve_with(methods, [board])[0].line).is_won
    strict = under("whitehorse:take-back=no", board)
    assert not can_be_won(strict, 10_000)
    assert solve_with(methods, [strict])[0].verdict == "unwinnable"


def test_positions_that_turn_on_the_waste_position(small_positions):
    losses = [board for board, verdict in small_positions.items() if verdict == "unwinnable"]
    turned = [
        with_waste(board, size)
        for board in losses[::20]
        for size in range(len(board.stock) + len(board.waste) + 1)
    ]
    expected = plain_verdicts(dict.fromkeys(turned), 250)
    assert Counter(expected.values())["winnable"] > 30  # and each differs from a loss in no card
    for methods in METHOD_SETS.values():
        assert disagreements(expected, methods) == []


@each_search
def test_wins_that_a_key_without_the_waste_position_would_lose(methods):
    boards = [
        whitehorse("KS", "JS", "9S", "TS", "QS", "8S", "QC", stock="TC", waste="7S JC 6S KC"),
        whitehorse("JS", "3S", "4S", "6S", "2S", "KD", "7S", waste="KC 8S QS TS KS 9S 5S"),
    ]
    for board, result in zip(boards, solve_with(methods, boards), strict=True):
        assert judged(board, result.line).is_won


@pytest.fixture(scope="module")
def positions_on_winning_lines():
    return along_wins("whitehorse", [*HARD_WINS, *range(1, 7)])


@each_method_set
def test_no_position_on_a_winning_line_is_refuted(methods, positions_on_winning_lines):
    batch = solve_with(methods, positions_on_winning_lines, max_nodes=3000)
    assert "unwinnable" not in batch.verdicts
    assert (batch.nodes < 3000).mean() > 0.5  # most ran to their end


@each_method_set
def test_deals_never_contradict_the_reference(methods):
    batch = solve_with(methods, [*range(1, 400), 1337, 1722, 4607, 7001, 7895], max_nodes=2000)
    assert contradictions(batch, "whitehorse-default.tsv") == []
    assert "unwinnable" in batch.verdicts


def test_a_front_that_runs_out_of_nodes_does_not_cut_a_dive_short():
    """Only a whole deal has many fronts that take more nodes than a dive allows them."""
    batch = solve_with(SEARCHES["fronts at once"], range(1, 101), max_nodes=50_000)
    assert set(batch.verdicts) == {"winnable"}


def test_every_reference_deal_is_decided_without_contradiction():
    batch = ys.solve_many(range(1, 10_001), game="whitehorse")
    assert contradictions(batch, "whitehorse-default.tsv") == []
    assert "unknown" not in batch.verdicts


def test_fronts_prove_losses_that_the_depth_first_search_cannot_finish():
    seeds = [2117015, 2208855, 2233751, 2298542]
    assert set(solve_with(ALL_METHODS, seeds, 50_000).verdicts) == {"unwinnable"}
    dives = without(Method.FRONTS | NOGOODS)
    assert set(solve_with(dives, seeds, 50_000).verdicts) == {"unknown"}


def test_nogoods_prove_losses_that_fronts_cannot_finish():
    assert solve_with(ALL_METHODS, [10256080], 100_000)[0].verdict == "unwinnable"
    assert solve_with(without(NOGOODS), [10256080], 100_000)[0].verdict == "unknown"


def test_the_ladder_proves_a_loss_that_fronts_and_nogoods_cannot_finish():
    assert solve_with(SEARCHES["the ladder first"], [20533595], 20_000)[0].verdict == "unwinnable"
    assert solve_with(without(LADDER), [20533595], 20_000)[0].verdict == "unknown"


def test_the_front_test_proves_a_loss_that_fronts_alone_cannot_finish():
    assert solve_with(ALL_METHODS, [15181450], 30_000)[0].verdict == "unwinnable"
    assert solve_with(without(FRONT_TEST), [15181450], 30_000)[0].verdict == "unknown"
