"""Following hints, and a plain restatement of the measure that they must lower."""

import random
from dataclasses import replace
from itertools import islice

from yukon_solver.model.board import PartialBoard
from yukon_solver.model.cards import foundation_cards
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import YUKON, get_game


def follow(board, choose):
    """Every position from `board` until `choose` gives no move. Fails if one comes twice."""
    boards = {board: None}
    while move := choose(board):
        board = board.play(move)
        assert board not in boards, f"the hints loop at\n{board}"
        boards[board] = None
    return list(boards)


def loose_cards(board):
    count = len(board.stock) + len(board.waste)
    for column, hidden in zip(board.columns, board.face_down, strict=True):
        count += bool(column) and column[0].rank != 13
        count += sum(
            depth <= hidden or not lands_on(YUKON, column[depth], column[depth - 1])
            for depth in range(1, len(column))
        )
    return count


def work_left(board):
    home = set()
    for card in sorted(foundation_cards(board.foundations), key=lambda card: card.rank):
        riders_home = card.rank == 1 or sum(lands_on(YUKON, rider, card) for rider in home) == 2
        if riders_home or not get_game(board.game).take_back:
            home.add(card)
    return loose_cards(board) + 52 - len(home)


def _with_hidden(board, cards):
    cards = iter(cards)
    columns = tuple(
        (*islice(cards, hidden), *column[hidden:])
        for column, hidden in zip(board.columns, board.face_down, strict=True)
    )
    return {"columns": columns, "stock": tuple(islice(cards, len(board.stock)))}


def hidden_cards(board):
    piles = zip(board.columns, board.face_down, strict=True)
    return [card for column, hidden in piles for card in column[:hidden]] + list(board.stock)


def reshuffled(board, seed):
    """A board that looks the same to a player."""
    cards = hidden_cards(board)
    random.Random(seed).shuffle(cards)
    return replace(board, **_with_hidden(board, cards))


def as_seen(board):
    return PartialBoard(
        game=board.game,
        face_down=board.face_down,
        foundations=board.foundations,
        waste=board.waste,
        **_with_hidden(board, [None] * 52),
    )
