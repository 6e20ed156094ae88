"""The Whitehorse engine under limited redeals, other draws, and without take-back."""

from collections import Counter

import pytest
from support.judging import judged
from support.whitehorse_methods import (
    FRONT_TEST,
    KLONDIKE_METHODS,
    LADDER,
    LATE_FRONTS,
    NOGOODS,
    PASS_GAME,
    PASS_TEST,
    along_wins,
    both_sides,
    decided,
    disagreements,
    plain_verdicts,
    solve_with,
)
from support.whitehorse_positions import under

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method, without

TWO_REDEALS = "whitehorse:redeals=2"
SEARCHES = {
    "no pruning": Method.DEPTH_FIRST,
    "safe promotions": Method.DEPTH_FIRST | Method.SAFE_PROMOTIONS,
    "late clearing": Method.DEPTH_FIRST | Method.LATE_CLEARING,
    "shared waste keys": Method.DEPTH_FIRST | Method.SHARED_WASTE_KEYS,
    "dead ends": Method.DEPTH_FIRST | Method.DEAD_ENDS,
    "fronts at once": without(Method.PLAYOUTS | PASS_GAME | LATE_FRONTS),
    "the ladder first": NOGOODS | LADDER | KLONDIKE_METHODS,
    "no pass test": without(Method.PLAYOUTS | PASS_TEST),
    "no playouts": without(Method.PLAYOUTS),
    "everything": ALL_METHODS,
}
# These cannot find a win, so a win never hides a mistake of theirs.
REFUTERS = {
    "dead-end test alone": Method.DEAD_ENDS,
    "fronts alone": Method.FRONTS | Method.SHARED_WASTE_KEYS | FRONT_TEST,
    "pass game alone": PASS_GAME,
    "pass game and its test": PASS_GAME | PASS_TEST,
}
METHOD_SETS = SEARCHES | REFUTERS

# Each game, with the redeals that its positions have used.
GAMES = {
    "whitehorse:redeals=0": 0,
    "whitehorse:redeals=2": 1,
    "whitehorse:redeals=9": 7,
    "whitehorse:draw=1,redeals=0": 0,
    "whitehorse:take-back=no,draw=2,redeals=1": 0,
    "whitehorse:draw=4,redeals=3": 0,
    "whitehorse:draw=5": 0,
    "whitehorse:draw=6,redeals=1": 0,
    "whitehorse:take-back=no,draw=7": 0,
}
each_game = pytest.mark.parametrize("game", GAMES)

HARD_WINS = {
    TWO_REDEALS: [2000328, 2000042, 2000106],
    "whitehorse:redeals=1": [2000135, 2000200],
    "whitehorse:redeals=3": [2000086],
    "whitehorse:draw=1,redeals=1": [2000142],
    "whitehorse:draw=2,redeals=1": [2000049],
    "whitehorse:draw=5,redeals=4": [2000053],
    "whitehorse:draw=7": [2000326],
}


def assert_all_agree(expected, least_of_each, max_nodes):
    census = Counter(expected.values())
    assert min(census["winnable"], census["unwinnable"]) >= least_of_each
    for name, methods in METHOD_SETS.items():
        assert disagreements(expected, methods, max_nodes) == [], name


def test_small_positions_agree_with_a_plain_search():
    expected = plain_verdicts(
        both_sides("whitehorse:take-back=no,draw=2,redeals=1", 0, range(15), 200), 150
    )
    assert_all_agree(expected, 10, 100_000)
    assert "unknown" not in solve_with(ALL_METHODS, list(expected)).verdicts


@each_game
@pytest.mark.parametrize(
    ("sizes", "count"),
    [(range(27), 500), pytest.param(range(22, 41), 4000, marks=pytest.mark.slow)],
)
def test_larger_positions_agree_with_the_general_engine(game, sizes, count):
    boards = both_sides(game, GAMES[game], sizes, count)
    general = without(Method.TUNED_ENGINES)
    batch = solve_chunk(boards, game=game, limits=Limits(3000), methods=general)
    assert_all_agree(decided(boards, batch), count // 20, 500)


@pytest.mark.parametrize("game", HARD_WINS)
def test_no_position_on_a_hard_win_is_refuted(game):
    boards = along_wins(game, HARD_WINS[game])
    for name, methods in METHOD_SETS.items():
        assert "unwinnable" not in solve_with(methods, boards, 300).verdicts, name


def test_each_redeal_counts():
    """Of these deals, each is won with just so many redeals, however they come to be left."""
    for seed, needed in {2000191: 1, 2000002: 2, 2000086: 3}.items():
        deal = ys.deal(seed, "whitehorse")
        for allowed, used in [(needed, 0), (9, 9 - needed)]:
            board = under(f"whitehorse:redeals={allowed}", deal, used)
            line = ys.solve(board).line
            assert judged(board, line).is_won
            assert line.count(ys.Move.parse("redeal")) == needed
            assert ys.solve(under(board.game, deal, used + 1)).verdict == "unwinnable"


def test_the_pass_test_proves_losses_that_the_pass_game_alone_cannot_finish():
    batch = solve_with(ALL_METHODS, range(1, 41), 5000, TWO_REDEALS)
    losses = batch.seeds[batch.verdicts == "unwinnable"].tolist()
    assert len(losses) >= 3
    assert "unknown" in solve_with(without(PASS_TEST), losses, 5000, TWO_REDEALS).verdicts
    assert "unknown" in solve_with(without(PASS_GAME), losses, 5000, TWO_REDEALS).verdicts


def test_fronts_prove_losses_under_many_redeals():
    seeds, game = [2117015, 2208855, 2298542], "whitehorse:redeals=9"
    assert set(solve_with(ALL_METHODS, seeds, 20_000, game).verdicts) == {"unwinnable"}
    assert "unknown" in solve_with(without(Method.FRONTS), seeds, 20_000, game).verdicts


def test_the_deals_that_a_separate_program_won_are_won():
    batch = ys.solve_many([19, 27, 30, 38, 59], game=TWO_REDEALS, jobs=1)
    assert set(batch.verdicts) == {"winnable"}
