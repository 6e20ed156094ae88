"""Small random Yukon positions, made to be awkward."""

import random

from hypothesis import strategies as st

from yukon_solver import Board
from yukon_solver.model.cards import CARDS
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import YUKON


def random_yukon_position(rng, fewest=8, most=20):
    """The top cards of each suit in a few tall columns, often with cards riding on a parent.

    Riders make frozen twins, and tall columns make piles that would land on themselves.
    """
    foundations = [13] * 4
    for _ in range(rng.randint(fewest, most)):
        highest = max(foundations)
        suits = [suit for suit in range(4) if foundations[suit] >= max(1, highest - 1)]
        foundations[rng.choice(suits)] -= 1
    cards = [card for card in CARDS if card.rank > foundations[card.suit]]
    rng.shuffle(cards)
    columns = [[] for _ in range(7)]
    in_use = rng.sample(columns, rng.choice([1, 2, 2, 3, 3, 4, 7, 7]))
    tall = in_use[: rng.randint(1, 3)]
    riding = rng.choice([0, 0.2, 0.5])
    for index in range(len(cards)):
        column = in_use[index] if index < len(in_use) else rng.choice(tall)
        riders = [card for card in cards if column and lands_on(YUKON, card, column[-1])]
        card = riders[0] if riders and rng.random() < riding else cards[0]
        cards.remove(card)
        column.append(card)
    hidden = rng.choice([0, 0.5, 1])
    face_down = [rng.randint(0, int(hidden * max(0, len(column) - 1))) for column in columns]
    return Board(columns=columns, face_down=face_down, foundations=foundations)


def yukon_positions(fewest=8, most=20):
    # Drawing one seed keeps Hypothesis from favouring tidy, easily won layouts.
    seeds = st.integers(0, 2**48)
    return seeds.map(lambda seed: random_yukon_position(random.Random(seed), fewest, most))
