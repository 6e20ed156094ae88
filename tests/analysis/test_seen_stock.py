"""No-peek play with a stock that the player has seen."""

import random
from dataclasses import replace
from itertools import takewhile

import pytest
from support.hinting import as_seen, follow, reshuffled

import yukon_solver as ys
from yukon_solver.engine import Limits
from yukon_solver.engine.playing import play_without_peeking
from yukon_solver.model.moves import DRAW, REDEAL

GAMES = [
    "klondike",
    "klondike:draw=1",
    "klondike:draw=2",
    "klondike:redeals=2",
    "klondike:draw=5,take-back=no",
]


def guess(board):
    return ys.hint(board, no_peek=True)


def with_face_down_shuffled(board):
    piles = list(zip(board.columns, board.face_down, strict=True))
    cards = [card for column, count in piles for card in column[:count]]
    random.Random(0).shuffle(cards)
    columns = [[cards.pop() for _ in range(count)] + list(pile[count:]) for pile, count in piles]
    return replace(board, columns=columns)


def seen_deal(seed, game="klondike"):
    return replace(ys.deal(seed, game), seen_stock=True)


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, "klondike:build=suit", "whitehorse"])
@pytest.mark.parametrize("deal", [ys.deal, seen_deal], ids=["never seen", "seen"])
def test_hints_come_to_an_end(game, deal):
    lengths = [len(follow(deal(seed, game), lambda board: guess(board).move)) for seed in (1, 2)]
    assert max(lengths) > 10


def test_the_order_of_the_stock_counts_only_once_it_is_seen():
    changed = 0
    for seed in range(1, 21):
        board = ys.deal(seed, "klondike")
        assert guess(reshuffled(board, seed)) == guess(board)
        seen = seen_deal(seed)
        assert guess(with_face_down_shuffled(seen)) == guess(seen)
        changed += guess(replace(seen, stock=seen.stock[::-1])).reason != guess(seen).reason
    assert changed


def test_a_stock_with_unknown_cards_is_not_seen():
    for seed in range(1, 11):
        partial = as_seen(ys.deal(seed, "klondike"))
        assert guess(replace(partial, seen_stock=True)) == guess(partial)


def test_a_player_who_remembers_wins_many_games():
    boards = [ys.deal(seed, "klondike") for seed in range(1, 31)]
    ends = [ys.replay(board, play_without_peeking(board, Limits())) for board in boards]
    assert sum(end.is_won for end in ends) >= 8


@pytest.mark.parametrize("draws", [0, 2])
def test_a_whitehorse_player_goes_once_round_the_stock_and_then_wins(draws):
    for seed in range(1, 21):
        board = ys.replay(ys.deal(seed, "whitehorse"), [DRAW] * draws)
        line = play_without_peeking(board, Limits())
        look = line[:16]
        assert set(look) == {DRAW, REDEAL}
        assert ys.replay(board, look) == replace(board, seen_stock=True)
        assert ys.replay(board, line).is_won == (ys.solve(board).verdict == "winnable")


@pytest.mark.parametrize("game", ["whitehorse:redeals=1", "whitehorse:redeals=0"])
def test_no_redeal_is_spent_on_a_look(game):
    board = ys.deal(1, game)
    line = play_without_peeking(board, Limits())
    assert set(line[:15]) - {DRAW}
    for move in takewhile(lambda move: move != REDEAL, line):
        assert guess(board).move == move
        board = board.play(move)


def test_a_redeal_shows_the_stock():
    emptied = ys.replay(ys.deal(1, "klondike"), "draw " * 8)
    assert not emptied.seen_stock
    assert emptied.play("redeal").seen_stock
    assert ys.replay(emptied, "redeal draw").seen_stock


def test_following_the_hints_wins_what_the_rate_counts():
    def wins(board):
        while move := ys.hint(board, no_peek=True).move:
            board = board.play(move)
        return board.is_won

    seeds = range(1, 4)
    won = [seed for seed in seeds if wins(ys.deal(seed, "klondike"))]
    assert won == [seed for seed in seeds if ys.rate([seed], game="klondike", no_peek=True).won]
    assert won
