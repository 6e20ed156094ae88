"""Klondike's own search for short lines agrees with the general one, which plays on real piles."""

import pytest
from support.judging import judged
from support.klondike_positions import GENERAL_ENGINE, HOUSE_RULES, border_positions

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method, without


def shortest(boards, methods, max_nodes):
    game = boards[0].game
    return solve_chunk(boards, game=game, limits=Limits(max_nodes), optimal=True, methods=methods)


def assert_same_lengths(boards):
    general = shortest(boards, GENERAL_ENGINE, 30_000)
    proved = {
        board: result for board, result in zip(boards, general, strict=True) if result.optimal
    }
    assert len(proved) > len(boards) / 3
    for methods in (ALL_METHODS, without(Method.BEAMS), without(Method.DEAD_ENDS)):
        ours = shortest(list(proved), methods, 3_000_000)
        for board, result in zip(proved, ours, strict=True):
            assert len(result.line) == result.lower_bound == proved[board].lower_bound, str(board)


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_positions_that_are_barely_won(game):
    wins, _ = border_positions(game, count=100, size=20, seed=1)
    assert_same_lengths(wins)


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_positions_late_in_a_line(game):
    wins = [result for result in ys.solve_many(range(1, 21), game=game, jobs=1) if result.line]
    assert_same_lengths(
        [
            ys.replay(ys.deal(result.seed, game), result.line[: len(result.line) - left])
            for result in wins
            for left in (0, 30, 45, 60, 75)
        ]
    )


def test_a_whole_deal_is_proved_and_every_limit_keeps_to_its_length():
    board = ys.deal(2, "klondike:take-back=no")
    best = ys.solve(board, optimal=True, max_nodes=30_000_000)
    assert best.optimal
    for limits in ({"max_nodes": 3000}, {"max_nodes": 100_000}, {"max_memory_mb": 1}):
        result = ys.solve(board, optimal=True, **{"max_nodes": 300_000} | limits)
        assert result.lower_bound <= len(best.line) <= len(result.line)
        assert judged(board, result.line).is_won
