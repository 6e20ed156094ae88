"""The compiled checker must accept exactly the lines that the plain rules accept."""

import random

import pytest
from support.boards import after_random_play, endgame
from support.games import FIRST_GAMES
from support.judging import judged

import yukon_solver as ys
from yukon_solver.engine import check_line
from yukon_solver.model.cards import CARDS
from yukon_solver.model.moves import DRAW, REDEAL, Move, format_line


def wins_by_the_plain_rules(board, line):
    try:
        return judged(board, line).is_won
    except ys.IllegalMoveError:
        return False


def mutated(line, rng):
    line = list(line)
    at = rng.randrange(len(line))
    card_move = Move(line[at].card or rng.choice(CARDS), rng.choice([None, *range(1, 8)]))
    match rng.randrange(6):
        case 0:
            del line[at]
        case 1:
            line[at] = card_move
        case 2:
            line.insert(at, rng.choice([DRAW, REDEAL, card_move, line[at]]))
        case 3:
            line.insert(rng.randrange(len(line)), line.pop(at))
        case 4:
            line[at - 1], line[at] = line[at], line[at - 1]
        case 5:  # A take-back, put right again.
            line[at:at] = [line[at], card_move]
    return line


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_it_agrees_with_the_plain_rules_on_damaged_lines(game):
    rng = random.Random(3)
    answers = []
    for seed in range(60):
        board = after_random_play(game, seed, moves=seed % 4 * 8)
        line = ys.solve(board).line
        for attempt in [line, *(mutated(line, rng) for _ in range(60))] if line else []:
            answers.append(wins_by_the_plain_rules(board, attempt))
            assert check_line(board, game, format_line(attempt)) == answers[-1]
    assert min(answers.count(True), answers.count(False)) > 200


@pytest.mark.parametrize(
    ("board", "line", "wins"),
    [
        (endgame("KS | QS"), "QS-F KS-F", True),
        (endgame("KS | QS"), "QS-F", False),
        (endgame("KS | QS"), "KS-2 QS-F KS-F", False),
        (endgame("KS QS"), "KS-2 QS-F KS-F", True),
        (endgame("KS QS"), "QS-2 QS-F KS-F", False),
        (endgame("QS KS"), "QS-F KS-F", False),
        (endgame("KS QS KH"), "QS-1 KH-F QS-F KS-F", False),
        (endgame("KS"), "KH-2 KH-F KS-F", False),
        (endgame("KS", game="whitehorse"), "KH-2 KH-F KS-F", True),
        (endgame("KS", game="whitehorse"), "redeal KS-F", False),
        (endgame(game="whitehorse", stock="KS"), "KS-F", False),
        (endgame(game="whitehorse", stock="KS"), "draw redeal draw KS-F", True),
        (endgame(game="whitehorse", stock="KS"), "draw draw KS-F", False),
    ],
)
def test_each_rule(board, line, wins):
    assert wins_by_the_plain_rules(board, line) == wins
    assert check_line(board, board.game, line) == wins
