"""`Board`, which plays through the compiled checker, does just what the plain judge does."""

import copy
import pickle
import random
from dataclasses import FrozenInstanceError, fields, replace

import numpy as np
import pytest
from support.boards import after_random_play
from support.endgames import endgame_of_any_record
from support.games import random_record

import yukon_solver as ys
from yukon_solver import Board, Move
from yukon_solver.model.cards import CARDS
from yukon_solver.model.encoding import encode_move
from yukon_solver.model.judge import Piles
from yukon_solver.model.rules import GAMES

ANY_GAMES = [*GAMES, *(random_record(random.Random(seed)) for seed in range(200, 260))]


def near_miss(move, rng):
    """A move that differs from a legal one in one part, and so is seldom legal."""
    if move.card is None:
        return Move.parse(rng.choice(["draw", "redeal"]))
    return rng.choice(
        [
            replace(move, card=rng.choice(CARDS)),
            replace(move, column=rng.randint(1, 13), to_cell=False),
            replace(move, column=None, to_cell=rng.random() < 0.5),
            replace(move, source=rng.choice([None, "W", "C", "F"]), count=None),
            replace(move, source=rng.randint(1, 13), count=rng.choice([None, 1, 2, 3])),
        ]
    )


def by_the_judge(piles, move):
    after = piles.copy()
    try:
        after.play(move)
    except ys.IllegalMoveError:
        return None
    return after


def test_they_list_accept_and_play_the_same_moves():
    refused = suits_that_left = deeper_copies = 0
    for game in ANY_GAMES:
        rng = random.Random(game)
        for board in (ys.deal(1, game), *(endgame_of_any_record(game, rng) for _ in range(2))):
            piles = board._thaw()
            for _ in range(15):
                moves = board.legal_moves
                assert list(moves) == piles.legal_moves(), str(board)
                if not moves:
                    break
                deeper_copies += any(move.count for move in moves)
                for move in [near_miss(rng.choice(moves), rng), *rng.choices(moves, k=2)]:
                    after, judged = board._after(encode_move(move)), by_the_judge(piles, move)
                    assert (after and after._thaw()) == judged, f"{move}\n{board}"
                    refused += after is None
                suits_that_left += sum(after.foundations) - sum(board.foundations) > 1
                board, piles = after, judged
    assert refused > 500 and suits_that_left > 3 and deeper_copies > 3


@pytest.mark.parametrize("game", GAMES)
def test_they_deal_alike(game):
    deck = GAMES[game].deck[::-1]  # Whole suits lie in order, and may leave at once.
    assert Board.from_deck(deck, game)._thaw() == Piles.dealt(GAMES[game], deck)


def test_a_suit_leaves_with_the_deal():
    board = Board.from_deck(bytes(range(51, -1, -1)), "simple-simon:columns=4x13")
    assert board.is_won


@pytest.mark.parametrize("game", ["yukon", "klondike:redeals=3", "eight-off", "spider:suits=2"])
def test_a_board_is_an_immutable_value(game):
    board = after_random_play(game, 1, 60)
    copies = [replace(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))]
    assert {board, *copies} == {board}
    assert board != ys.deal(1, game) and board != board._thaw()
    assert replace(board, game=replace(board.rules, direction="either")) != board
    for each in fields(board):
        with pytest.raises(FrozenInstanceError):
            setattr(board, each.name, None)


def test_any_iterables_give_the_same_board():
    board = after_random_play("klondike", 1, 40)
    columns = ((np.uint8(card) for card in column) for column in board.columns)
    stock = " ".join(card.face for card in board.stock)
    assert (
        replace(board, columns=columns, face_down=np.array(board.face_down), stock=stock) == board
    )


def test_a_board_that_was_never_loaded_is_refused():
    for name in ("legal_moves", "columns", "stock", "is_won", "foundations"):
        with pytest.raises(ValueError, match="not been loaded"):
            getattr(Board.__new__(Board), name)
