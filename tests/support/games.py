"""Lists of games to run a test on."""

import random

from support.references import DATA

from yukon_solver.errors import InputError
from yukon_solver.model.rules import RECOGNISED, get_game
from yukon_solver.model.spelling import CHOICES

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


NARROW_CHOICES = {
    rule: [value for value in CHOICES[rule] if value not in ("colour", "suit-run")]
    for rule in ("build", "direction", "lift", "empty", "take-back", "draw", "redeals", "cells")
}
"""The rules of play that the one-deck general engine takes, on the recognised layouts."""


def random_rules(rng):
    """A recognised layout, with each of those rules drawn at random."""
    named = rng.choice(list(RECOGNISED))
    own = [rule for rule in NARROW_CHOICES if rule in RECOGNISED[named].spelled]
    rules = [rule for rule in own if rng.random() < 0.6]
    changes = ",".join(f"{rule}={rng.choice(NARROW_CHOICES[rule])}" for rule in rules)
    return get_game(f"{named}:{changes}" if changes else named).name


def random_record(rng):
    """Any game at all."""
    while True:
        heights = [rng.randint(1, rng.choice([1, 6, 16])) for _ in range(rng.randint(4, 13))]
        hidden = ".".join(str(rng.randrange(height)) for height in heights)
        spelled = {rule: rng.choice(list(values)) for rule, values in CHOICES.items() if values}
        spelled["columns"] = ".".join(map(str, heights))
        spelled["face-down"] = rng.choice([hidden, spelled["face-down"]])
        spelled["filled"] = rng.choice([0, spelled["filled"]])
        for rule in ("gaps",) if spelled["stock"] == "waste" else ("draw", "redeals"):
            del spelled[rule]
        try:
            return get_game("yukon:" + ",".join(f"{r}={v}" for r, v in spelled.items())).name
        except InputError:
            continue


def named_and_random_games(count, seed):
    """On the recognised layouts."""
    rng = random.Random(seed)
    drawn = (random_rules(rng) for _ in range(count))
    return list(dict.fromkeys([*RECOGNISED, *HOUSE_GAMES, *drawn]))


def pysolfc_games():
    """The spelling of each game of PySolFC's that the rules can express, by its name there."""
    _, *rows = (DATA / "pysolfc-games.tsv").read_text().splitlines()
    return dict(row.split("\t") for row in rows)
