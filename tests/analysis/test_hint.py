"""Hints that see every card."""

import pytest
from support.boards import after_random_play, endgame
from support.hinting import as_seen, follow

import yukon_solver as ys

GAMES = ["yukon", "whitehorse"]


def hinted_move(board):
    return ys.hint(board).move


@pytest.mark.parametrize("game", GAMES)
def test_following_hints_wins_each_winnable_deal_of_a_thousand(game):
    for result in ys.solve_many(range(1, 1001), game=game, jobs=1):
        boards = follow(ys.deal(result.seed, game), hinted_move)
        assert boards[-1].is_won == (result.verdict == "winnable"), result.seed


@pytest.mark.parametrize("game", GAMES)
def test_hints_rescue_a_game_that_was_played_at_random(game):
    for seed in range(40):
        board = after_random_play(game, seed, 2 * seed)
        assert follow(board, hinted_move)[-1].is_won == (ys.solve(board).verdict == "winnable")


def test_a_hop_is_not_followed_by_the_hop_back():
    board = endgame("KH TH QC JH", "QS", "KS QH", "KC")
    assert ys.hint(board).reason == "prepares QC-F, which puts QC on its foundation"
    hopped = board.play(hinted_move(board))
    assert hopped == board.play("JH-2")
    assert ys.Move.parse("JH-1") in hopped.legal_moves
    assert follow(board, hinted_move)[-1].is_won


def test_a_card_comes_back_from_its_foundation_when_nothing_else_wins():
    # JH lies under QH, which has to wait on a black king.
    boards = follow(endgame(game="whitehorse", waste="JH QH KH"), hinted_move)
    assert boards[-1].is_won
    assert min(sum(board.foundations) for board in boards) == 48


def test_a_won_game_and_a_lost_one_say_so():
    assert ys.hint(endgame()) == ys.Hint(None, "the game is won", "winnable")
    lost = ys.hint(endgame("JS QS", "KS"))
    assert lost == ys.Hint(None, "the game is lost: no line wins from here", "unwinnable")


@pytest.mark.parametrize(
    ("option", "limit", "word"),
    [
        ("max_nodes", "nodes", "node"),
        ("max_seconds", "seconds", "time"),
        ("max_memory_mb", "memory", "memory"),
    ],
)
def test_a_limit_is_named(option, limit, word):
    hint = ys.hint(ys.deal(1), **{option: 0})
    assert (hint.move, hint.verdict, hint.limit) == (None, "unknown", limit)
    assert hint.reason.startswith(f"the {word} limit was reached")


def test_a_board_with_unseen_cards_gets_the_hint_that_does_not_peek():
    hint = ys.hint(as_seen(ys.deal(1)))
    assert hint == ys.hint(ys.deal(1), no_peek=True)
    assert hint.move and hint.verdict is None


def test_bad_input_is_refused():
    with pytest.raises(ys.InputError, match="expected a Board"):
        ys.hint("7D", no_peek=True)
    with pytest.raises(ys.InputError, match="node limit"):
        ys.hint(ys.deal(1), max_nodes=-1)
