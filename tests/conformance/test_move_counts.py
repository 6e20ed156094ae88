"""The plain judge, the checker, the general engine and JavaScript count the same lines."""

import random
from functools import cache

import pytest
from support.boards import after_random_play
from support.conformance import ask_node
from support.endgames import endgame_of_any_record, random_endgame
from support.games import named_and_random_games, pysolfc_games, random_record

from yukon_solver import _core
from yukon_solver.model.encoding import encode_board, encode_rules
from yukon_solver.model.rules import GAMES as NAMED

GAMES = named_and_random_games(60, seed=1)
ANY_GAMES = {
    "named": list(NAMED),
    "random": [random_record(random.Random(seed)) for seed in range(150)],
    "PySolFC's": list(pysolfc_games().values()),
}
DEEPER = 4


@cache
def boards_of(game):
    rng = random.Random(game)
    played = [after_random_play(game, rng.randrange(10**6), moves) for moves in (0, 15, 60)]
    return played + [random_endgame(game, rng, 6, 36) for _ in range(5)]


def boards_of_any(game):
    rng = random.Random(game)
    played = [after_random_play(game, rng.randrange(10**6), moves) for moves in (0, 25)]
    return played + [endgame_of_any_record(game, rng) for _ in range(3)]


def judge_count(piles, depth):
    moves = piles.legal_moves()
    if depth == 1:
        return len(moves)
    afters = [piles.copy() for _ in moves]
    for after, move in zip(afters, moves, strict=True):
        after.play(move)
    return sum(judge_count(after, depth - 1) for after in afters)


def checker_count(board, depth):
    return _core.count_lines(encode_rules(board.game), encode_board(board), depth)


def engine_count(board, depth):
    return _core.count_lines(encode_rules(board.game), encode_board(board), depth, by_engine=True)


def depth_to_reach(lines, board):
    return next((d for d in range(1, DEEPER) if checker_count(board, d) >= lines), DEEPER)


@pytest.mark.parametrize("games", ANY_GAMES.values(), ids=ANY_GAMES)
def test_the_checker_counts_as_the_judge_does(games):
    total = 0
    for board in (board for game in games for board in boards_of_any(game)):
        depth = depth_to_reach(15, board)
        total += checker_count(board, depth)
        assert checker_count(board, depth) == judge_count(board._thaw(), depth), str(board)
    assert total > 50 * len(games)


@pytest.mark.parametrize("games", ANY_GAMES.values(), ids=ANY_GAMES)
def test_the_general_engine_counts_as_the_checker_does_in_any_game(games):
    for board in (board for game in games for board in boards_of_any(game)):
        for depth in range(1, depth_to_reach(2000, board) + 1):
            assert engine_count(board, depth) == checker_count(board, depth), str(board)


@pytest.mark.parametrize("game", GAMES)
def test_the_general_engine_counts_as_the_checker_does(game):
    for board in boards_of(game):
        for depth in range(1, depth_to_reach(2000, board) + 1):
            assert engine_count(board, depth) == checker_count(board, depth), str(board)


@pytest.mark.parametrize("games", ANY_GAMES.values(), ids=ANY_GAMES)
def test_javascript_counts_as_the_judge_does(games):
    questions = [
        (board, depth_to_reach(15, board)) for game in games for board in boards_of_any(game)
    ]
    counts = ask_node("countLines", questions)
    assert counts == [judge_count(board._thaw(), depth) for board, depth in questions]
    assert sum(counts) > 50 * len(games)


def test_javascript_counts_as_the_engine_does():
    questions = [(board, depth_to_reach(100, board)) for game in GAMES for board in boards_of(game)]
    counts = ask_node("countLines", questions)
    assert counts == [engine_count(board, depth) for board, depth in questions]
    assert sum(counts) > 100_000
