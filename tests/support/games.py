"""Lists of games to run a test on."""

import random

from yukon_solver.model.rules import CHOICES, GAMES, get_game

FIRST_GAMES = ("yukon", "whitehorse")
"""The two with ready pools and a sample of every stored format."""
HOUSE_GAMES = (
    "yukon:take-back=yes",
    "whitehorse:redeals=2",
    "whitehorse:draw=1,redeals=0",
    "klondike:draw=1",
    "klondike:take-back=no",
    "klondike:draw=1,redeals=0",
    "klondike:redeals=2",
    "freecell:cells=1",
    "freecell:build=suit",
)
"""House rules that people play, each with a tuned engine."""


def random_rules(rng):
    """Any layout, with each rule drawn at random."""
    named = rng.choice(list(GAMES))
    rules = [rule for rule in GAMES[named].spelled if rng.random() < 0.6]
    changes = ",".join(f"{rule}={rng.choice(list(CHOICES[rule]))}" for rule in rules)
    return get_game(f"{named}:{changes}" if changes else named).name


def named_and_random_games(count, seed):
    rng = random.Random(seed)
    return list(dict.fromkeys([*GAMES, *HOUSE_GAMES, *(random_rules(rng) for _ in range(count))]))
