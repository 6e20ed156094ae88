"""Random Klondike positions at the border between won and lost, where a wrong rule would show."""

import random
from dataclasses import dataclass

from yukon_solver import Board
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import Method, without
from yukon_solver.model.cards import card_of
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import get_game

HOUSE_RULES = [
    "klondike",
    "klondike:draw=1",
    "klondike:take-back=no",
    "klondike:redeals=2",
    "klondike:draw=1,redeals=0",
    "klondike:take-back=no,draw=2,redeals=1",
    "klondike:draw=7",
]
GENERAL_ENGINE = without(Method.TUNED_ENGINES)
_LONGEST_ROW = 24


@dataclass
class _Piles:
    hidden: list
    runs: list
    foundations: list
    row: list


def border_positions(game, count, size, seed=0):
    """`count` wins and as many losses, as the general engine decides them."""
    boards = {"winnable": {}, "unwinnable": {}, "unknown": {}}

    def is_lost(board):
        batch = solve_chunk([board], game=game, limits=Limits(20_000), methods=GENERAL_ENGINE)
        if batch.verdicts[0] == "unwinnable" or boards["unwinnable"]:
            boards[str(batch.verdicts[0])][board] = None
        return batch.verdicts[0] == "unwinnable"

    walk = _walk_the_border(random.Random(seed), game, size, is_lost)
    while min(len(boards["winnable"]), len(boards["unwinnable"])) < count:
        next(walk)
    return list(boards["winnable"])[:count], list(boards["unwinnable"])[:count]


def _walk_the_border(rng, game, size, is_lost):
    """Endless near neighbours of lost positions, with about `size` cards off the foundations."""
    start = None
    while True:
        board = _neighbour(rng, start) if start else _scatter(rng, game, size)
        if abs(52 - sum(board.foundations) - size) <= 3 and board != start:
            yield board
            if is_lost(board):
                start = board if rng.random() < 0.97 else None


def _scatter(rng, game, size):
    foundations = [13] * 4
    cards = []
    while len(cards) < size:
        suit = rng.randrange(4)
        if foundations[suit]:
            cards.append(card_of(suit, foundations[suit]))
            foundations[suit] -= 1
    rng.shuffle(cards)
    piles = _Piles([[] for _ in range(7)], [[] for _ in range(7)], foundations, [])
    for card in cards:
        _put_down(rng, get_game(game), piles, card, may_promote=False)
    return _board(rng, game, piles, waste=0)


def _neighbour(rng, board):
    """Put a card or two somewhere else, by no rule of play, and perhaps turn the stock."""
    columns = list(zip(board.columns, board.face_down, strict=True))
    piles = _Piles(
        [list(column[:count]) for column, count in columns],
        [list(column[count:]) for column, count in columns],
        list(board.foundations),
        list(board.waste + board.stock),
    )
    for card in sorted(_pick_up(rng, piles) for _ in range(rng.randint(1, 2))):
        _put_down(rng, board.rules, piles, card, may_promote=True)
    return _board(rng, board.game, piles, len(board.waste))


def _pick_up(rng, piles):
    while True:
        suit, column, kind = rng.randrange(4), rng.randrange(7), rng.random()
        if kind < 0.15 and piles.foundations[suit]:
            piles.foundations[suit] -= 1
            return card_of(suit, piles.foundations[suit] + 1)
        if 0.15 <= kind < 0.4 and piles.runs[column]:
            return piles.runs[column].pop()
        pile = piles.hidden[column] if kind < 0.75 else piles.row
        if kind >= 0.4 and pile:
            return pile.pop(rng.randrange(len(pile)))


def _put_down(rng, rules, piles, card, may_promote):
    homes = [run for run in piles.runs if not run or lands_on(rules, card, run[-1])]
    if may_promote and card.rank == piles.foundations[card.suit] + 1 and rng.random() < 0.6:
        piles.foundations[card.suit] += 1
    elif homes and rng.random() < 0.4:
        rng.choice(homes).append(card)
    else:
        stacks = [pile for column, pile in enumerate(piles.hidden) if len(pile) < column]
        in_row = len(piles.row) < _LONGEST_ROW and rng.random() < 0.5
        pile = piles.row if in_row or not stacks else rng.choice(stacks)
        pile.insert(rng.randint(0, len(pile)), card)


def _board(rng, game, piles, waste):
    for hidden, run in zip(piles.hidden, piles.runs, strict=True):
        if hidden and not run:
            run.append(hidden.pop())
    if rng.random() < 0.3:
        waste = rng.randint(0, len(piles.row))
    return Board(
        game=game,
        columns=[hidden + run for hidden, run in zip(piles.hidden, piles.runs, strict=True)],
        face_down=[len(hidden) for hidden in piles.hidden],
        foundations=piles.foundations,
        stock=piles.row[waste:],
        waste=piles.row[:waste],
        redeals=rng.randint(0, get_game(game).redeals or 0),
    )
