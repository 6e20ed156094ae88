"""Python, the engine and JavaScript count the same lines from the same positions."""

import random
from functools import cache

import pytest
from support.boards import after_random_play
from support.conformance import ask_node
from support.endgames import random_endgame
from support.games import named_and_random_games

from yukon_solver import _core
from yukon_solver.engine.encoding import encode_board, encode_rules

GAMES = named_and_random_games(60, seed=1)
DEPTH = 2
DEEPER = 4


@cache
def boards_of(game):
    rng = random.Random(game)
    played = [after_random_play(game, rng.randrange(10**6), moves) for moves in (0, 15, 60)]
    return played + [random_endgame(game, rng, 6, 36) for _ in range(5)]


def python_count(board, depth):
    if depth == 1:
        return len(board.legal_moves)
    return sum(python_count(board.play(move), depth - 1) for move in board.legal_moves)


def engine_count(board, depth):
    return _core.count_lines(encode_rules(board.game), encode_board(board), depth)


@pytest.mark.parametrize("game", GAMES)
def test_the_engine_counts_as_python_does(game):
    for board in boards_of(game):
        for depth in range(1, DEPTH + 2):
            assert engine_count(board, depth) == python_count(board, depth), str(board)
            if engine_count(board, depth) > 150:
                break


def test_javascript_counts_as_the_engine_does():
    questions = [
        (board, next((d for d in range(DEEPER, 1, -1) if engine_count(board, d) < 1500), 1))
        for game in GAMES
        for board in boards_of(game)
    ]
    counts = ask_node("countLines", questions)
    assert counts == [engine_count(board, depth) for board, depth in questions]
    assert sum(counts) > 100_000
