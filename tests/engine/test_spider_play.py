"""Short lines and both kinds of hint in the Spider family."""

import random

import pytest
from support.hinting import follow, reshuffled
from support.spider_positions import SMALL_GAMES, SPIDER_FAMILY, decided_positions, small_positions

import yukon_solver as ys


def last_board(board, **options):
    return follow(board, lambda board: ys.hint(board, **options).move)[-1]


@pytest.mark.parametrize(("suits", "most"), [(1, 106), (2, 124), (4, 165)])
def test_short_lines_are_short(suits, most):
    game = f"spider:suits={suits}"
    first = ys.solve_many(range(1, 4), game=game)
    short = ys.solve_many(range(1, 4), game=game, short=True, max_nodes=80_000)
    assert all(short.moves < first.moves)
    assert short.moves.mean() <= most


@pytest.mark.parametrize("game", SPIDER_FAMILY)
def test_hints_win_whole_deals(game):
    boards = [ys.deal(seed, game) for seed in range(1, 13)]
    easy = [board for board in boards if ys.solve(board, max_nodes=5000).verdict == "winnable"]
    assert len(easy) >= 3
    for board in easy[:3]:
        assert last_board(board).is_won


def test_hints_fill_many_gaps_before_a_row():
    """The solver's first lines join runs again that the last hint had split."""
    for seed in range(3_000_000, 3_000_006):
        assert last_board(ys.deal(seed, "spider:suits=1")).is_won


def test_hints_win_after_poor_moves():
    rng = random.Random(1)
    for seed in range(4):
        board = ys.deal(seed, "spider:suits=1")
        for _ in range(25):
            board = board.play(rng.choice(board.legal_moves))
        assert last_board(board).is_won == (ys.solve(board).verdict == "winnable")


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_hints_win_every_small_win_and_give_up_on_every_loss(game):
    won, lost = decided_positions(game)
    assert all(last_board(board).is_won for board in won)
    assert all(ys.hint(board).verdict == "unwinnable" for board in lost)


@pytest.mark.parametrize("game", SMALL_GAMES)
def test_no_peek_hints_come_to_an_end(game):
    ends = [
        last_board(board, no_peek=True, max_nodes=50_000) for board in small_positions(game)[:15]
    ]
    assert any(board.is_won for board in ends)


@pytest.mark.parametrize("game", ["spider:suits=2", "spider:gaps=yes", "spiderette"])
def test_no_peek_hints_do_not_depend_on_unseen_cards(game):
    boards = follow(ys.deal(1, game), lambda board: ys.hint(board, no_peek=True).move)
    for seed, board in enumerate(boards[::5]):
        if board.stock or any(board.face_down):
            assert ys.hint(reshuffled(board, seed), no_peek=True) == ys.hint(board, no_peek=True)


def test_the_no_peek_player_wins_most_games_of_one_suit():
    ends = [last_board(ys.deal(seed, "spider:suits=1"), no_peek=True) for seed in range(1, 11)]
    assert sum(board.is_won for board in ends) >= 8
