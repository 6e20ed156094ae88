"""Every job of the library, on every named game."""

from functools import cache
from itertools import count

import pytest

import yukon_solver as ys
from yukon_solver.engine import Limits
from yukon_solver.engine.playing import play_without_peeking
from yukon_solver.model.rules import GAMES

NODES = 20_000
LAST_MOVES = 12

pytestmark = pytest.mark.parametrize("game", [*GAMES, "spider:suits=1"])


@cache
def won_deal(game):
    """The first that is won quickly, and its line."""
    results = (ys.solve(ys.deal(seed, game), max_nodes=5 * NODES) for seed in count(1))
    seed, result = next(pair for pair in enumerate(results, 1) if pair[1].line or pair[0] > 40)
    if not result.line:
        pytest.fail("none of forty deals was won")
    return ys.deal(seed, game), result.line


def endgame(game):
    board, line = won_deal(game)
    return ys.replay(board, line[:-LAST_MOVES])


def test_a_short_line_wins_and_is_no_longer(game):
    board, line = won_deal(game)
    short = ys.solve(board, short=True, max_nodes=6 * NODES)
    assert 0 < short.lower_bound <= len(short.line) <= len(line)
    assert ys.replay(board, short.line).is_won


def test_an_endgame_has_a_shortest_line(game):
    result = ys.solve(endgame(game), optimal=True, max_nodes=10 * NODES)
    assert 0 < result.lower_bound <= len(result.line) <= LAST_MOVES


def test_hints_win_an_endgame(game):
    board, met = endgame(game), set()
    while not board.is_won:
        assert board not in met
        met.add(board)
        board = board.play(ys.hint(board).move)


def test_a_guess_is_the_same_however_the_hidden_cards_lie(game):
    board, _ = won_deal(game)
    seen = board.as_seen()
    other = seen.filled(reversed(seen.unseen)) if isinstance(seen, ys.PartialBoard) else board
    guess = ys.hint(board, no_peek=True)
    assert guess.move in board.legal_moves
    assert guess == ys.hint(other, no_peek=True) == ys.hint(seen, no_peek=True)


def test_play_without_peeking_ends(game):
    board, line = won_deal(game)
    board = ys.replay(board, line[: len(line) * 2 // 3])
    played = ys.replay(board, play_without_peeking(board, Limits(NODES)))
    assert played.is_won or ys.hint(played, no_peek=True, max_nodes=NODES).move is None


def test_a_deal_has_a_grade(game):
    assert 0 <= ys.difficulty(won_deal(game)[0]).score <= 1


def test_odds_arrange_the_hidden_cards(game):
    board, _ = won_deal(game)
    found = ys.odds(board, samples=3, games=0, max_nodes=500)
    assert found.unseen == len(board.hidden_cards)
    assert set(found.moves) == set(board.legal_moves)
    assert found.verdict != "unwinnable"


def test_a_review_names_the_cards_that_turned_up(game):
    board, line = won_deal(game)
    line = line[: line.index(ys.Move.parse("draw")) + 1] if board.stock else line[:6]
    review = ys.review(board, line, samples=2, max_nodes=100)
    shown = [card for move in review.moves for card in move.turned_up]
    assert sorted(shown + ys.replay(board, line).hidden_cards) == sorted(board.hidden_cards)


def test_no_move_of_a_win_loses(game):
    board, line = won_deal(game)
    assert ys.losing_move(board, line[:-LAST_MOVES]).verdict == "winnable"
    assert "winnable" in ys.move_verdicts(endgame(game), max_nodes=NODES).values()
