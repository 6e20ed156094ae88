"""No rule of the Klondike engine may refute a position that can be won."""

from contextlib import suppress
from itertools import accumulate

import pytest
from support.klondike_positions import HOUSE_RULES, border_positions
from support.plain_solver import TooBig, is_winnable
from support.references import contradictions

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, without

STORED_NOGOODS, BACKJUMPS, SHORT_REASONS, FREE_STOCK, LATE_LADDER = (1 << n for n in range(16, 21))
METHOD_SETS = {
    "everything": ALL_METHODS,
    "no stored nogoods": without(STORED_NOGOODS),
    "no backjumps": without(BACKJUMPS),
    "no short reasons": without(SHORT_REASONS),
    "no free stock": without(FREE_STOCK),
    "the ladder first": without(LATE_LADDER),
    "nothing": without(STORED_NOGOODS | BACKJUMPS | SHORT_REASONS | FREE_STOCK),
}
each_method_set = pytest.mark.parametrize("methods", METHOD_SETS.values(), ids=METHOD_SETS)

REFERENCES = {"klondike": "klondike-draw-3.tsv", "klondike:draw=1": "klondike-draw-1.tsv"}
HARD_WINS = {
    "klondike": [2000849, 2000893],
    "klondike:take-back=no": [2001329],
    "klondike:draw=1": [409],
    "klondike:redeals=2": [2000253],
}


def solve_with(methods, game, deals, max_nodes=3_000_000):
    return solve_chunk(deals, game=game, limits=Limits(max_nodes), methods=methods)


@pytest.mark.parametrize("game", REFERENCES)
def test_every_reference_deal_is_decided_without_contradiction(game):
    batch = ys.solve_many(range(1, 1001), game=game, jobs=1)
    assert contradictions(batch, REFERENCES[game]) == []
    assert "unknown" not in batch.verdicts


@each_method_set
@pytest.mark.parametrize("game", REFERENCES)
def test_deals_never_contradict_the_reference(game, methods):
    batch = solve_with(methods, game, range(1, 200), max_nodes=1000)
    assert contradictions(batch, REFERENCES[game]) == []
    assert "winnable" in batch.verdicts
    assert "unwinnable" in batch.verdicts or not methods & BACKJUMPS


@pytest.mark.parametrize("game", HARD_WINS)
def test_no_position_on_a_hard_win_is_refuted(game):
    for result in ys.solve_many(HARD_WINS[game], game=game, jobs=1):
        boards = list(accumulate(result.line, ys.Board.play, initial=ys.deal(result.seed, game)))
        assert boards[-1].is_won
        batch = solve_with(ALL_METHODS, game, boards, max_nodes=5000)
        assert "unwinnable" not in batch.verdicts
        assert (batch.verdicts == "winnable").mean() > 0.5


def test_deals_that_fill_many_shelves_of_nogoods_are_decided():
    """The wins climb the whole ladder first."""
    batch = ys.solve_many([2116, 2126369, 2102874, 2117604], game="klondike", jobs=1)
    assert list(batch.verdicts) == ["unwinnable", "winnable", "winnable", "winnable"]
    assert batch.nodes.max() > 30_000


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_positions_at_the_border_agree_with_the_general_engine(game):
    wins, losses = border_positions(game, count=150, size=22)
    assert set(solve_with(ALL_METHODS, game, wins).verdicts) == {"winnable"}
    assert set(solve_with(ALL_METHODS, game, losses).verdicts) == {"unwinnable"}
    # With rules switched off, even a small loss can take millions of nodes.
    for methods in METHOD_SETS.values():
        assert "unwinnable" not in solve_with(methods, game, wins, max_nodes=2000).verdicts
        verdicts = set(solve_with(methods, game, losses, max_nodes=2000).verdicts)
        assert verdicts - {"unknown"} == {"unwinnable"}


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_small_positions_at_the_border_agree_with_a_plain_search(game):
    wins, losses = border_positions(game, count=40, size=16)
    plain = {}
    for board in (*wins, *losses):
        with suppress(TooBig):
            plain[board] = "winnable" if is_winnable(board, 1000) else "unwinnable"
    expected = list(plain.values())
    assert min(expected.count("winnable"), expected.count("unwinnable")) >= 10
    assert solve_with(ALL_METHODS, game, list(plain)).verdicts.tolist() == expected
    for methods in METHOD_SETS.values():
        verdicts = solve_with(methods, game, list(plain), max_nodes=2000).verdicts.tolist()
        pairs = zip(verdicts, expected, strict=True)
        assert all(ours in (right, "unknown") for ours, right in pairs)
