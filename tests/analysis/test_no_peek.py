"""Hints that use only what a player can see."""

from dataclasses import replace
from itertools import count, islice

import pytest
from support.boards import after_random_play, endgame
from support.hinting import as_seen, follow, hidden_cards, loose_cards, reshuffled

import yukon_solver as ys
from yukon_solver.engine import Limits
from yukon_solver.engine.playing import play_without_peeking
from yukon_solver.model.moves import DRAW, REDEAL


def guess(board):
    """By a player who forgets the stock. test_seen_stock.py has the one who remembers it."""
    return ys.hint(replace(board, seen_stock=False), no_peek=True)


@pytest.fixture(scope="module", params=["yukon", "whitehorse"])
def games(request):
    """Whole games, from fresh deals and from the mess that random moves leave."""
    starts = [ys.deal(seed, request.param) for seed in range(1, 11)]
    starts += [after_random_play(request.param, seed, 5 * seed) for seed in range(1, 11)]
    return [follow(board, lambda board: guess(board).move) for board in starts]


def test_at_least_half_of_the_fresh_deals_are_won(games):
    assert sum(boards[-1].is_won for boards in games[:10]) >= 5


def test_yukon_deals_that_the_quick_player_mostly_loses_are_often_won():
    boards = (ys.deal(seed) for seed in count(1))
    hard = list(islice((one for one in boards if 0.7 < ys.difficulty(one).score < 1), 20))
    ends = [ys.replay(board, play_without_peeking(board, Limits())) for board in hard]
    assert sum(end.is_won for end in ends) >= 8


def test_the_hidden_cards_make_no_difference(games):
    changed = 0
    for number, board in enumerate(board for boards in games for board in boards[::15]):
        hint = guess(board)
        other = reshuffled(board, number)
        changed += other != board
        assert guess(other) == guess(as_seen(board)) == hint
        assert hint.verdict is None
        assert not any(str(card) in hint.reason for card in hidden_cards(board))
    assert changed > 40


def positions_within_reach(board):
    """Those that moves to a column and turns of the stock lead to, up to the first that frees a
    loose card. Nothing comes back from a foundation.
    """
    found, waiting = {board}, [board]
    while waiting:
        start = waiting.pop()
        for after in map(start.play, start.legal_moves):
            if after not in found and sum(after.foundations) >= sum(board.foundations):
                found.add(after)
                if after.foundations == board.foundations and loose_cards(after) == loose_cards(
                    board
                ):
                    waiting.append(after)
    return found


def test_the_player_stops_only_when_stuck(games):
    stuck = [boards[-1] for boards in games if hidden_cards(boards[-1]) or boards[-1].waste]
    assert stuck
    for board in stuck:
        assert guess(board) == ys.Hint(None, "no move in sight makes progress", None)
        reach = positions_within_reach(board)
        assert {(loose_cards(other), other.foundations) for other in reach} == {
            (loose_cards(board), board.foundations)
        }


def test_the_waste_is_turned_over_only_for_a_card_that_can_be_played():
    columns = ["KC", "KD", "KH", "KS"]
    barren = endgame(*columns, game="whitehorse", waste="TC TD JC QC QD JD")
    fruitful = endgame(*columns, game="whitehorse", waste="JC TD TC QC QD JD")
    assert guess(fruitful).move == REDEAL
    assert guess(fruitful.play(REDEAL)).move == DRAW
    assert guess(barren).move != REDEAL


def test_with_nothing_hidden_the_hint_is_exact():
    assert guess(endgame("JS QS", "KS")).reason.startswith("the game is lost")
    assert guess(endgame()) == ys.Hint(None, "the game is won", None)
    assert str(guess(endgame("QS KS")).move) == "KS-2"
