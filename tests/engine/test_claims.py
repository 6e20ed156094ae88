"""An engine takes only the games that it was argued for, so no new rule can inherit a proof."""

from itertools import product

import pytest

from yukon_solver import _core
from yukon_solver.model.encoding import encode_rules
from yukon_solver.model.spelling import MAX_COLUMNS

TAKE_BACK = {"take-back": ["no", "yes"]}
STOCK = {"draw": range(1, 8), "redeals": [*range(10), "unlimited"]}
LIFTS = ["pile", "run", "card"]
ANY_PLAY = TAKE_BACK | {
    "build": ["alternate", "suit", "other-suit", "any"],
    "direction": ["down", "either"],
    "lift": LIFTS,
    "empty": ["king", "any", "none"],
    "cells": range(9),
}
STRICTER = {"lift": LIFTS, "empty": ["king", "none"]}
# In the order of `claims_on`: each game that is taken, with the rules that may vary.
CLAIMS = {
    "solver": {
        "yukon": TAKE_BACK,
        "russian": TAKE_BACK,
        "alaska": {},
        "whitehorse": TAKE_BACK | STOCK | {"lift": ["pile", "run"]},
        "klondike": TAKE_BACK | STOCK | {"lift": ["pile", "run"]},
        "freecell": TAKE_BACK
        | {
            "build": ["alternate", "suit", "other-suit", "any", "colour"],
            "lift": ["run", "card"],
            "empty": ["king", "any", "none"],
            "cells": range(9),
        },
    },
    "prover": {"yukon": STRICTER, "russian": STRICTER, "whitehorse": TAKE_BACK | STOCK | STRICTER},
    "relatives": {
        "yukon": ANY_PLAY,
        "whitehorse": ANY_PLAY | STOCK,
        "klondike": ANY_PLAY | STOCK,
        "freecell": ANY_PLAY,
    },
}


def with_one_byte_changed(record):
    for place, value in product(range(len(record)), range(256)):
        yield record[:place] + bytes([value]) + record[place + 1 :]


@pytest.mark.parametrize("claimant", CLAIMS)
def test_a_changed_byte_is_refused_unless_it_spells_an_allowed_value(claimant):
    column = list(CLAIMS).index(claimant)
    games = CLAIMS[claimant]
    near = {
        game: {
            encode_rules(f"{game}:{rule}={value}")
            for rule, values in choices.items()
            for value in values
        }
        for game, choices in games.items()
    }
    for game in games:
        record = encode_rules(game)
        changed = set(with_one_byte_changed(record))
        allowed = changed & set().union(map(encode_rules, games), *near.values())
        assert near[game] <= allowed
        assert {rules for rules in changed if _core.claims_on(rules)[column]} == allowed, game


@pytest.mark.parametrize("game", ["spider", "spiderette", "simple-simon"])
def test_spider_takes_any_layout_but_no_other_rule_of_play(game):
    record = encode_rules(game)
    taken = [rules for rules in set(with_one_byte_changed(record)) if _core.claims_on(rules)[0]]
    layout_size = 1 + 2 * MAX_COLUMNS
    changes = ["suits=4", "suits=2", "suits=1"]
    if game != "simple-simon":
        changes += ["gaps=yes", "decks=2"]
    assert {rules[layout_size:] for rules in taken} == {
        encode_rules(f"{game}:{change}")[layout_size:] for change in changes
    }
    assert all(_core.claims_on(rules)[1:] == (False, False) for rules in taken)
