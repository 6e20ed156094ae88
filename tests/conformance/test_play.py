"""Hints, no-peek play and grades serve any rules."""

import random

import pytest
from support.endgames import random_endgame
from support.games import named_and_random_games

import yukon_solver as ys
from yukon_solver.engine import Limits, quick_wins
from yukon_solver.engine.playing import play_without_peeking

each_game = pytest.mark.parametrize("game", named_and_random_games(40, seed=6))


def winnable_endgames(game, count):
    rng = random.Random(game)
    boards = (random_endgame(game, rng, 8, 20) for _ in range(400))
    winnable = (board for board in boards if ys.solve(board, max_nodes=2000).line)
    return [next(winnable) for _ in range(count)]


@each_game
def test_hints_win_without_a_repeat(game):
    for board in winnable_endgames(game, 3):
        seen = set()
        while not board.is_won:
            assert board not in seen
            seen.add(board)
            advice = ys.hint(board)
            assert advice.verdict == "winnable" and advice.reason, str(board)
            board = board.play(advice.move)


@each_game
def test_play_without_peeking_ends(game):
    board = winnable_endgames(game, 1)[0]
    boards = [board]
    for move in play_without_peeking(board, Limits()):
        boards.append(boards[-1].play(move))
    assert len(set(boards)) == len(boards)


@each_game
def test_the_quick_player_wins_no_lost_position(game):
    rng = random.Random(game)
    for board in (random_endgame(game, rng, 10, 30) for _ in range(6)):
        is_lost = ys.solve(board, max_nodes=20_000).verdict == "unwinnable"
        assert not (is_lost and quick_wins(board, 50)), str(board)
