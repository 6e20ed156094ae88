"""Random Whitehorse positions at the border between won and lost.

Fewer than one random position in 300 is lost, so these come from a walk among lost ones.
"""

from support.boards import endgame

from yukon_solver import Board
from yukon_solver.model.cards import CARDS, card_of
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import YUKON

SMALL_LOSS = endgame("KD QS", "KH", "KS", "6S", game="whitehorse", stock="5S QH 8S 9S QD JS 7S TS")


def walk_the_border(rng, start, is_lost, sizes):
    """Endless near neighbours of lost positions, with `sizes` cards off the foundations."""
    while True:
        board = neighbour(rng, start)
        if cards_left(board) in sizes and board != start:
            yield board
            if is_lost(board):
                start = board


def cards_left(board):
    return len(CARDS) - sum(board.foundations)


def with_waste(board, size):
    """The same cards in the same order, with `size` of them drawn."""
    row = board.waste + board.stock
    return _board(board.game, board.redeals, board.columns, board.foundations, row, size)


def under(game, board, redeals=0):
    """The same position in another game, with `redeals` used."""
    row = board.waste + board.stock
    return _board(game, redeals, board.columns, board.foundations, row, len(board.waste))


def _board(game, redeals, columns, foundations, row, waste):
    return Board(
        game=game,
        redeals=redeals,
        columns=columns,
        foundations=foundations,
        stock=row[waste:],
        waste=row[:waste],
    )


def neighbour(rng, board):
    """Put a card or two somewhere else, by no rule of play, and perhaps turn the stock."""
    columns = [list(column) for column in board.columns]
    foundations = list(board.foundations)
    row = list(board.waste + board.stock)
    loose = [_pick_up(rng, columns, foundations, row) for _ in range(rng.randint(1, 2))]
    for card in sorted(loose):
        homes = [column for column in columns if not column or lands_on(YUKON, card, column[-1])]
        if card.rank == foundations[card.suit] + 1 and rng.random() < 0.5:
            foundations[card.suit] += 1
        elif homes and (rng.random() < 0.6 or len(row) == 45):
            rng.choice(homes).append(card)
        elif len(row) < 45:
            row.insert(rng.randint(0, len(row)), card)
        else:
            return board
    waste = rng.randint(0, len(row)) if rng.random() < 0.3 else min(len(board.waste), len(row))
    return _board(board.game, board.redeals, columns, foundations, row, waste)


def _pick_up(rng, columns, foundations, row):
    while True:
        suit, column, kind = rng.randrange(4), rng.choice(columns), rng.random()
        if kind < 0.2 and foundations[suit]:
            foundations[suit] -= 1
            return card_of(suit, foundations[suit] + 1)
        if 0.2 <= kind < 0.5 and column:
            return column.pop()
        if kind >= 0.5 and row:
            return row.pop(rng.randrange(len(row)))
