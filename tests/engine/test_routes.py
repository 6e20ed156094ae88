"""Routes lower the work left, whatever lines the search behind them finds."""

import random

import pytest
from support.boards import after_random_play
from support.hinting import follow, work_left
from support.plain_solver import is_winnable
from support.positions import random_yukon_position

from yukon_solver import _core, deal, replay
from yukon_solver.engine import Limits, advise, quick_wins
from yukon_solver.engine.limits import allowance_for
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.model.encoding import encode_board, encode_rules

GAMES = ["yukon", "whitehorse"]


def first_move(route):
    return route[0] if route else None


@pytest.mark.parametrize("game", GAMES)
def test_a_route_is_shuffles_and_then_one_exit(game):
    long_routes = 0

    def choose(board):
        nonlocal long_routes
        route = advise(board, Limits()).route
        if route:
            assert work_left(replay(board, route[:-1])) == work_left(board)
            assert work_left(replay(board, route)) < work_left(board)
            long_routes += len(route) > 1
        return first_move(route)

    for seed in range(12):
        follow(after_random_play(game, seed, seed), choose)
    assert long_routes > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_search_that_finds_other_lines_wins_too(game):
    methods = ALL_METHODS & ~(Method.SAFE_PROMOTIONS | Method.DEPTH_FIRST | Method.LATE_CLEARING)
    for seed in range(1, 5):
        boards = follow(
            deal(seed, game),
            lambda board: first_move(advise(board, Limits(), methods).route),
        )
        assert boards[-1].is_won


def test_awkward_positions_are_won_exactly_when_they_can_be():
    outcomes = set()
    for seed in range(150):
        board = random_yukon_position(random.Random(seed), 8, 14)
        boards = follow(board, lambda board: first_move(advise(board, Limits()).route))
        guesses = follow(
            board, lambda board: first_move(advise(board, Limits(), peeks=False).route)
        )
        winnable = is_winnable(board)
        outcomes.add(winnable)
        assert boards[-1].is_won == winnable
        assert winnable or not (guesses[-1].is_won or quick_wins(board, 10))
    assert outcomes == {True, False}


def test_a_limit_gives_the_same_route_or_none():
    boards = follow(deal(2, "whitehorse"), lambda board: first_move(advise(board, Limits()).route))
    cut_short = 0
    for board in boards[:40]:
        answer = advise(board, Limits())
        for nodes in range(0, 300, 10):
            limited = advise(board, Limits(max_nodes=nodes))
            assert limited == answer or limited[:3] == ("unknown", "nodes", ())
            cut_short += limited != answer
    assert 0 < cut_short < 40 * 30


def test_the_sampling_player_finishes_a_game_with_a_stock():
    boards = follow(
        deal(1, "whitehorse"), lambda board: first_move(advise(board, Limits(), peeks=False).route)
    )
    assert boards[-1].is_won


@pytest.mark.parametrize("position", [b"", bytes(72), encode_board(deal(1, "whitehorse"))])
def test_a_position_that_is_not_valid_is_refused(position):
    with pytest.raises(ValueError, match=r"position|bytes"):
        _core.quick_wins(encode_rules("yukon"), position, 1)
    for peeks in (True, False):
        with pytest.raises(ValueError, match=r"position|bytes"):
            _core.find_route(
                encode_rules("yukon"), position, allowance_for(Limits()), ALL_METHODS, peeks
            )
