"""No rule of the FreeCell engine may refute a position that can be won."""

import random
from functools import cache
from itertools import accumulate

import pytest
from support.endgames import random_endgame

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import Method, without

SETTLING, WIDE_PROMOTIONS, BLIND_KEYS, HASTE = (1 << bit for bit in range(16, 20))
# A hasty win would hide a fault in the full search.
FULL_SEARCH = without(HASTE)
METHOD_SETS = {
    "everything": without(0),
    "no haste": FULL_SEARCH,
    "depth first": without(HASTE | Method.BEST_FIRST),
    "no settling": without(HASTE | SETTLING),
    "no wide promotions": without(HASTE | WIDE_PROMOTIONS),
    "no safe promotions": without(HASTE | Method.SAFE_PROMOTIONS),
    "no blind keys": without(HASTE | BLIND_KEYS),
    "nothing": without(HASTE | SETTLING | BLIND_KEYS | Method.SAFE_PROMOTIONS),
}
each_method_set = pytest.mark.parametrize("methods", METHOD_SETS.values(), ids=METHOD_SETS)

# Microsoft deals that the hasty search does not win.
HARD_WINS = {
    "freecell": [657, 5588],
    "freecell:cells=1": [282, 360, 361],
    "freecell:cells=0": [3178, 6749, 7018],
    "freecell:build=suit": [52, 211, 276],
}
# The cells and numbers of winnable Microsoft deals, by the kind of step without which the full
# search calls them lost.
SHARP_DEALS = {
    "a promotion that fills the cells with riders": [(2, 82)],
    "a heading card to a cell": [(1, 2666), (2, 363), (2, 1067)],
    "a riding card to an empty column": [(0, 3178), (1, 513), (2, 333)],
    "a riding card to its other parent": [(0, 6749), (1, 51), (2, 69)],
    "a promotion from a twin's place": [(1, 1029)],
}


def verdicts_of(game, deals, methods, max_nodes=3_000_000):
    limits = Limits(max_nodes)
    batch = solve_chunk(deals, game=game, dealer="microsoft", limits=limits, methods=methods)
    return batch.verdicts.tolist()


def assert_agreement(verdicts, references, fewest):
    pairs = [pair for pair in zip(verdicts, references, strict=True) if "unknown" not in pair]
    assert pairs.count(("winnable", "winnable")) >= fewest
    assert pairs.count(("unwinnable", "unwinnable")) >= fewest
    assert all(verdict == reference for verdict, reference in pairs)


def positions_along_win(game, number):
    board = ys.deal(number, game=game, dealer="microsoft")
    boards = list(accumulate(ys.solve(board).line, ys.Board.play, initial=board))
    assert boards[-1].is_won
    return boards


@cache
def judged_by_general_engine(game, kind):
    rng = random.Random(game)
    if kind == "deals":
        deals = range(1, 101)
    elif kind == "endgames":
        deals = [random_endgame(game, rng, 24, 48) for _ in range(150)]
    else:
        boards = positions_along_win(game, HARD_WINS[game][0])[:40]
        deals = [board.play(move) for board in boards for move in board.legal_moves][::2]
    return deals, verdicts_of(game, deals, without(Method.TUNED_ENGINES), 5000)


@each_method_set
@pytest.mark.parametrize(
    ("game", "kind"),
    [
        ("freecell:cells=1", "deals"),
        ("freecell:build=suit,cells=2", "deals"),
        ("freecell:cells=0", "endgames"),
        ("freecell:cells=1", "endgames"),
        ("freecell:build=suit,cells=1", "endgames"),
        ("freecell:cells=0", "missteps"),
        ("freecell:cells=1", "missteps"),
    ],
)
def test_verdicts_agree_with_the_general_engine(game, kind, methods):
    deals, references = judged_by_general_engine(game, kind)
    assert_agreement(verdicts_of(game, deals, methods, 3000), references, fewest=3)


@pytest.mark.parametrize("game", HARD_WINS)
def test_no_position_on_a_hard_win_is_refuted(game):
    for number in HARD_WINS[game]:
        verdicts = verdicts_of(game, positions_along_win(game, number), FULL_SEARCH, 20_000)
        assert "unwinnable" not in verdicts
        assert verdicts.count("winnable") > len(verdicts) / 2


@pytest.mark.parametrize("methods", [FULL_SEARCH, without(HASTE | Method.BEST_FIRST)])
@pytest.mark.parametrize("step", SHARP_DEALS)
def test_deals_that_need_a_rare_step_are_won(step, methods):
    for cells, number in SHARP_DEALS[step]:
        assert verdicts_of(f"freecell:cells={cells}", [number], methods) == ["winnable"]


@pytest.mark.parametrize("build", ["alternate", "suit"])
def test_another_cell_never_loses_a_deal(build):
    games = [f"freecell:build={build},cells={cells}" for cells in range(9)]
    table = [verdicts_of(game, range(1, 61), FULL_SEARCH) for game in games]
    for verdicts in zip(*table, strict=True):
        assert list(verdicts) == sorted(verdicts, key=["unwinnable", "winnable"].index)
    assert set(table[0]) == {"unwinnable"}
    assert set(table[8]) == {"winnable"}


def test_a_hasty_search_alone_proves_no_loss():
    only_haste = without(Method.BEST_FIRST | Method.DEPTH_FIRST)
    assert verdicts_of("freecell", [1, 11982], only_haste) == ["winnable", "unknown"]


def test_a_small_memory_limit_hands_over_to_depth_first_search():
    board = ys.deal(11982, game="freecell", dealer="microsoft")
    assert ys.solve(board, max_memory_mb=2).verdict == "unwinnable"
