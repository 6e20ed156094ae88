"""Whitehorse lines, and how the Whitehorse schedule meets its limits."""

import pytest
from support.boards import after_random_play, endgame
from support.judging import judged

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method

# Decided by a playout, the dead-end test, a dive, a front, and a dive that fronts prune.
ONE_FOR_EACH_STAGE = [1, 390, 2042793, 2208855, 4696000]

with_and_without_playouts = pytest.mark.parametrize(
    "methods", [ALL_METHODS, ALL_METHODS & ~Method.PLAYOUTS], ids=["playouts", "depth-first"]
)


def solve_seed(seed, **limits):
    return ys.solve(ys.deal(seed, "whitehorse"), **limits)


@with_and_without_playouts
def test_lines_from_the_middle_of_a_game_win_and_never_circle_the_stock(methods):
    boards = [after_random_play("whitehorse", seed, moves=seed) for seed in range(150)]
    batch = solve_chunk(boards, game="whitehorse", limits=Limits(), methods=methods)
    assert (batch.verdicts == "winnable").sum() > 120
    for board, result in zip(boards, batch, strict=True):
        wastes = {board.waste}
        for move in result.line:
            board = board.play(move)
            if move.card is not None:
                wastes.clear()
            assert board.waste not in wastes
            wastes.add(board.waste)
        assert board.is_won == (result.verdict == "winnable")


def test_first_lines_average_under_190_moves():
    batch = ys.solve_many(range(1, 2001), game="whitehorse")
    assert batch.moves[batch.verdicts == "winnable"].mean() < 190


@with_and_without_playouts
@pytest.mark.parametrize(
    ("stock", "waste", "line"),
    [
        ("", "", ""),
        ("KS", "", "draw KS-F"),
        ("", "KS", "KS-F"),
        ("KS QS", "", "draw QS-F KS-F"),
        ("KS QS JS", "", "draw JS-F QS-F KS-F"),
    ],
)
def test_the_last_cards_need_no_spare_move(methods, stock, waste, line):
    board = endgame(game="whitehorse", stock=stock, waste=waste)
    result = solve_chunk([board], game="whitehorse", limits=Limits(), methods=methods)[0]
    assert result.line_text == line


@pytest.mark.parametrize("seed", ONE_FOR_EACH_STAGE)
def test_a_larger_node_limit_continues_the_same_search(seed):
    full = solve_seed(seed)
    just_enough = solve_seed(seed, max_nodes=full.nodes)
    assert full.verdict != "unknown"
    assert (just_enough.verdict, just_enough.line) == (full.verdict, full.line)
    for limit in (full.nodes // 3, full.nodes // 2, full.nodes - 2, full.nodes - 1):
        stopped = solve_seed(seed, max_nodes=limit)
        assert (stopped.verdict, stopped.limit, stopped.nodes) == ("unknown", "nodes", limit)


def test_a_result_does_not_depend_on_the_deals_before_it():
    seeds = ONE_FOR_EACH_STAGE[::-1] + ONE_FOR_EACH_STAGE
    for result in ys.solve_many(seeds, game="whitehorse", jobs=1):
        alone = solve_seed(result.seed)
        assert (result.nodes, result.line) == (alone.nodes, alone.line)
        assert judged(ys.deal(result.seed, "whitehorse"), result.line).is_won == bool(result.line)


def test_fronts_that_outgrow_the_memory_limit_end_in_unknown():
    result = solve_seed(4508418, max_memory_mb=1)
    assert (result.verdict, result.limit) == ("unknown", "memory")
