"""Hints, short lines, no-peek play and grades in Russian, Alaska and Yukon with take-back."""

from functools import cache

import pytest
from support.boards import endgame
from support.hinting import follow, reshuffled

import yukon_solver as ys

TAKE_BACK = "yukon:take-back=yes"
each_game = pytest.mark.parametrize("game", ["russian", "alaska", TAKE_BACK])


@cache
def winnable_deals(game):
    batch = ys.solve_many(range(1, 2001 if game == "russian" else 151), game=game, jobs=1)
    return {
        int(seed): ys.deal(int(seed), game) for seed in batch.seeds[batch.verdicts == "winnable"]
    }


def first_winnable(game, count):
    return list(winnable_deals(game).values())[:count]


@cache
def grades(game):
    return {seed: ys.difficulty(board) for seed, board in winnable_deals(game).items()}


def guess(board):
    return ys.hint(board, no_peek=True)


@cache
def games_without_peeking(game):
    """On easy deals, which a sound player should win, and on hard ones."""
    seeds = sorted(grades(game), key=lambda seed: grades(game)[seed].score)
    boards = [winnable_deals(game)[seed] for seed in seeds[:4] + seeds[-2:]]
    return [follow(board, lambda board: guess(board).move) for board in boards]


@each_game
def test_hints_win(game):
    for board in first_winnable(game, 5):
        assert follow(board, lambda board: ys.hint(board).move)[-1].is_won


def test_hints_take_back_where_the_win_needs_it():
    boards = follow(ys.deal(3341, TAKE_BACK), lambda board: ys.hint(board).move)
    heights = [sum(board.foundations) for board in boards]
    assert heights[-1] == 52
    assert heights != sorted(heights)


@each_game
def test_short_lines_are_shorter_and_win(game):
    first_moves = short_moves = 0
    for board in first_winnable(game, 3):
        result = ys.solve(board, short=True, max_nodes=100_000)
        assert ys.replay(board, result.line).is_won
        assert 52 < result.lower_bound <= len(result.line)
        first_moves += len(ys.solve(board).line)
        short_moves += len(result.line)
    assert short_moves < 0.95 * first_moves


@each_game
def test_easy_deals_are_won_without_peeking(game):
    assert sum(boards[-1].is_won for boards in games_without_peeking(game)[:4]) >= 2


@each_game
def test_the_face_down_cards_make_no_difference(game):
    boards = [board for boards in games_without_peeking(game) for board in boards[::8]]
    hiding = [board for board in boards if sum(board.face_down) > 2]
    assert len(hiding) > 10
    for number, board in enumerate(hiding):
        assert guess(reshuffled(board, number)) == guess(board)


def test_a_stuck_alaska_player_hops_down_to_make_way_and_does_not_hop_back():
    board = endgame("5S JH KH JD KD TS JS QS KS | 9S QD", "8S 7S QH", "6S", game="alaska")
    assert str(guess(board).move) == "7S-3"
    assert str(guess(board.play("7S-3")).move) == "9S-2"
