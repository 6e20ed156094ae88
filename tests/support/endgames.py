"""Random positions of any game, with few enough cards left to be searched in full."""

import random
from itertools import pairwise

from support.boards import endgame

from yukon_solver import Board, BoardError, deal
from yukon_solver.model.cards import CARDS
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import get_game


def random_endgame(game, rng, fewest, most):
    """The top cards of each suit, mostly in a few tall columns, and often riding on a parent."""
    rules = get_game(game)
    foundations = [13] * 4
    spread = rng.choice([1, 1, 3])
    for _ in range(rng.randint(fewest, most)):
        floor = max(1, max(foundations) - spread)
        foundations[rng.choice([suit for suit in range(4) if foundations[suit] >= floor])] -= 1
    cards = [card for card in CARDS if card.rank > foundations[card.suit]]
    rng.shuffle(cards)
    cells = _take(cards, rng.randint(0, rules.cells))
    talon = _take(cards, rng.randint(0, min(rules.stock_size, len(cards) * 2 // 3)))
    columns, face_down = _deal_columns(rules, cards, rng)
    if len(talon + cards) > rules.stock_size:
        return random_endgame(game, rng, fewest, most)
    drawn = rng.randint(0, len(talon))
    return Board(
        game=game,
        columns=columns,
        face_down=face_down,
        foundations=foundations,
        stock=talon[drawn:] + cards,
        waste=talon[:drawn],
        cells=cells,
        redeals=rng.randint(0, rules.redeals or 0),
    )


def endgame_of_any_record(game, rng):
    """A few suits, cut into runs that lie anywhere, so that copies meet and suits come together."""
    rules = get_game(game)
    while True:
        foundations, runs = [13] * len(rules.foundation_suits), []
        for pile in rng.sample(range(len(foundations)), rng.randint(1, 4)):
            foundations[pile] = 0 if rules.foundation == "suit" else rng.randint(4, 12)
            suit = rules.foundation_suits[pile]
            cards = CARDS[13 * suit + foundations[pile] : 13 * suit + 13][::-1]
            cuts = sorted(rng.choices(range(len(cards)), k=rng.choice([1, 2, 9])))
            runs += [cards[start:end] for start, end in pairwise([0, *cuts, len(cards)])]
        rng.shuffle(runs)
        columns, face_down = [[] for _ in rules.heights], [0] * rules.column_count
        cells, talon = [], []
        for run in filter(None, runs):
            index = rng.randrange(rules.column_count)
            if len(cells) + len(run) <= rules.cells and rng.random() < 0.5:
                cells += run
            elif len(talon) + len(run) <= rules.stock_size and rng.random() < 0.3:
                talon += run
            else:
                if any(rules.face_down) and rng.random() < 0.5:
                    face_down[index] = len(columns[index])
                columns[index] += run
        drawn = rng.randint(0, len(talon)) if rules.stock == "waste" else 0
        piles = {"stock": talon[drawn:], "waste": talon[:drawn], "cells": cells}
        try:
            return Board(
                game=game, columns=columns, face_down=face_down, foundations=foundations, **piles
            )
        except BoardError:
            if rng.random() < 0.02:  # Some games can hardly have such columns.
                return badly_played(game, rng, 40)


def tight_endgame(game, seed):
    """Three of its few cards are hidden, and how they lie often decides the game."""
    cards = ["TS", *(rank + suit for rank in "JQK" for suit in "HS"), "KC"]
    random.Random(seed).shuffle(cards)
    rules = get_game(game)
    if not rules.has_stock:
        columns = "{} {} | {} {}".format(*cards), "{} | {} {}".format(*cards[4:]), cards[7]
        return endgame(*columns, game=game)
    hides = any(rules.face_down)
    first = [f"{cards[0]} | {cards[1]}"] if hides else cards[:2]
    stock, waste = " ".join(cards[2 : 5 - hides]), " ".join(cards[5 - hides : 7])
    return endgame(*first, cards[7], stock=stock, waste=waste, game=game)


def badly_played(game, rng, moves):
    """A real deal after random moves, which lose it far more often than an endgame is lost."""
    board = deal(rng.randrange(10**9), game=game)
    for _ in range(moves):
        if board.legal_moves:
            board = board.play(rng.choice(board.legal_moves))
    return board


def _take(cards, count):
    return [cards.pop() for _ in range(min(count, len(cards)))]


def _deal_columns(rules, cards, rng):
    """Cards that find no place are left in `cards`, for the stock."""
    columns = [[] for _ in rules.heights]
    face_down = [0] * len(columns)
    in_use = rng.sample(range(len(columns)), rng.choice([2, 3, 4, len(columns), len(columns)]))
    tall = in_use[: rng.randint(1, 4)]
    riding = 1 if rules.keeps_runs else rng.choice([0, 0.2, 0.5])
    hiding = rng.choice([0, 0.5, 1]) if any(rules.face_down) else 0
    for turn in range(len(cards)):
        index = in_use[turn] if turn < len(in_use) else rng.choice(tall)
        column = columns[index]
        riders = [card for card in cards if column and lands_on(rules, card, column[-1])]
        card = riders[0] if riders and rng.random() < riding else cards[0]
        if rules.keeps_runs and column and card not in riders:
            if not any(rules.face_down):
                continue
            face_down[index] = len(column)
        elif face_down[index] + 1 == len(column) and rng.random() < hiding / 2:
            face_down[index] += 1
        cards.remove(card)
        column.append(card)
    return columns, face_down
