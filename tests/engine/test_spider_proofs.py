"""The Spider family's verdicts and lower bounds, against a search that prunes nothing."""

import csv

import pytest
from support.references import DATA
from support.spider_positions import (
    SMALL_GAMES,
    SPIDER_FAMILY,
    decided_positions,
    search_plainly,
    small_positions,
)

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method, without

METHODS = {
    "everything": ALL_METHODS,
    "the exhaustive search": without(Method.BEAMS),
    "with no symmetry": without(Method.BEAMS | Method.COLUMN_SYMMETRY),
}


def solve_with(methods, game, deals, *limits):
    return solve_chunk(deals, game=game, limits=Limits(*limits), methods=methods)


def without_idle_order(board):
    columns = list(zip(board.columns, board.face_down, strict=True))
    dealt = len(board.stock)
    return *columns[:dealt], *sorted(columns[dealt:]), dealt


def test_the_positions_are_both_won_and_lost_with_and_without_a_stock():
    for verdict in zip(*map(decided_positions, SMALL_GAMES), strict=True):
        stocks = [bool(board.stock) for boards in verdict for board in boards]
        assert min(stocks.count(False), stocks.count(True)) >= 5


@pytest.mark.parametrize("methods", METHODS)
@pytest.mark.parametrize("game", SMALL_GAMES)
def test_verdicts_agree_with_a_plain_search(game, methods):
    won, lost = decided_positions(game)
    batch = solve_with(METHODS[methods], game, [*won, *lost])
    assert batch.verdicts.tolist() == ["winnable"] * len(won) + ["unwinnable"] * len(lost)
    if not METHODS[methods] & Method.BEAMS:
        assert batch.moves.tolist()[: len(won)] == list(won.values())


def assert_every_position_is_met_once(game, lost):
    for methods, key in ("with no symmetry", hash), ("the exhaustive search", without_idle_order):
        nodes = solve_with(METHODS[methods], game, list(lost)).nodes.tolist()
        assert nodes == [len(set(map(key, reached))) - 1 for reached in lost.values()]


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_a_proof_meets_every_position_once(game):
    assert_every_position_is_met_once(game, decided_positions(game)[1])


@pytest.mark.parametrize(
    "game",
    [
        "simple-simon",
        "simple-simon:decks=2,columns=13x8",
        "simple-simon:decks=2,suits=2,columns=13x8,face-down=covered",
        "spider:columns=10x10",
        "spiderette:columns=7x7",
    ],
)
def test_so_do_the_proofs_of_whole_deals(game):
    batch = solve_with(without(Method.BEAMS), game, range(1, 301), 1000)
    boards = [ys.deal(result.seed, game) for result in batch if result.verdict == "unwinnable"]
    lost = {board: search_plainly(board, 5000) for board in boards[:10]}
    lost = {board: reached for board, reached in lost.items() if reached is not None}
    assert max(map(len, lost.values())) > 20
    assert_every_position_is_met_once(game, lost)


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_the_methods_agree_on_larger_positions(game):
    batches = [solve_with(each, game, small_positions(game), 5000) for each in METHODS.values()]
    for verdicts in zip(*(batch.verdicts for batch in batches), strict=True):
        assert not {"winnable", "unwinnable"} <= set(verdicts)


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_shortest_lines_and_bounds_agree_with_a_plain_search(game):
    for board, length in decided_positions(game)[0].items():
        result = ys.solve(board, optimal=True)
        assert (len(result.line), result.optimal) == (length, True), str(board)
        hurried = ys.solve(board, short=True, max_nodes=ys.solve(board).nodes + 1)
        assert hurried.lower_bound <= length


@pytest.mark.parametrize("game", ["spiderette", "simple-simon"])
def test_the_reference_verdicts(game):
    with open(DATA / "layouts.tsv") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["game"] == game]
    batch = ys.solve_many([int(row["seed"]) for row in rows], game=game)
    assert batch.verdicts.tolist() == [row["verdict"] for row in rows]


@pytest.mark.parametrize("game", [*SPIDER_FAMILY[:3], "spider:gaps=yes", "spider:columns=13x4"])
def test_fresh_deals_are_won(game):
    assert set(ys.solve_many(range(1, 11), game=game).verdicts) == {"winnable"}


def test_too_few_cards_to_fill_the_gaps_lose_only_where_gaps_are_forbidden():
    spades = [rank + "S" for rank in "KQJT98765432A"]
    piles = {"columns": [spades[:3], *[[]] * 9], "stock": spades[3:], "foundations": [13] * 7 + [0]}
    assert ys.solve(ys.Board(game="spider", **piles)).verdict == "unwinnable"
    assert ys.solve(ys.Board(game="spider:gaps=yes", **piles)).verdict == "winnable"


@pytest.mark.parametrize("methods", METHODS)
def test_a_search_that_runs_out_of_memory_never_says_lost(methods):
    batch = solve_with(METHODS[methods], "spiderette", range(1, 13), 40_000, None, 1)
    full = ys.solve_many(range(1, 13), game="spiderette", max_nodes=100_000)
    assert "unknown" in batch.verdicts
    assert ("unwinnable", "winnable") not in zip(batch.verdicts, full.verdicts, strict=True)
