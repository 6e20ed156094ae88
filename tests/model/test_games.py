"""The rules record and its text."""

import pickle
import random
from dataclasses import FrozenInstanceError, replace

import pytest
from support.games import pysolfc_games, random_record, random_rules

import yukon_solver as ys
from yukon_solver import Rules
from yukon_solver.model.games import FAMILIAR_NAMES


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("yukon:build=suit", "russian"),
        ("russian:direction=either", "alaska"),
        ("alaska:build=alternate", "yukon:direction=either"),
        ("russian:build=any", "yukon:build=any"),
        ("yukon:take-back=yes,build=suit", "russian:take-back=yes"),
        (" Klondike: Redeals = 2, draw=1", "klondike:draw=1,redeals=2"),
        ("whitehorse:redeals=unlimited,cells=0", "whitehorse"),
        ("whitehorse:lift=pile", "whitehorse:lift=pile"),
        ("russian:columns=7x4,face-down=none", "australian"),
        ("russian:columns=7x7,face-down=4x3.3x0,stock=rows,gaps=yes,foundation=suit", "scorpion"),
        ("scorpion:empty=any", "wasp"),
        ("klondike:columns=7x3,face-down=covered,stock=rows,gaps=yes,empty=any", "easthaven"),
        ("spider:decks=1,columns=1.2.3.4.5.6.7", "spiderette"),
        ("spider:decks=1,columns=8.8.8.7.6.5.4.3.2.1,face-down=10x0", "simple-simon"),
        ("spider:build=suit,suits=2", "spider:suits=2,build=suit"),
        ("klondike:columns=7x1", "whitehorse"),
        (
            "klondike:stock=rows",
            "spiderette:gaps=yes,foundation=card,build=alternate,lift=run,empty=king,take-back=yes",
        ),
        ("klondike:columns=5.5.6.6.6", "klondike:columns=5.5.3x6"),
        ("yukon:columns=8x6,face-down=none", "yukon:columns=8x6,face-down=none"),
        ("spider:stock=waste", "spider:stock=waste"),
    ],
)
def test_a_game_is_written_in_one_way(text, canonical):
    assert str(Rules.parse(text)) == canonical
    assert ys.deal(1, text) == ys.deal(1, Rules.parse(text)) == ys.deal(1, canonical)


def test_any_record_round_trips():
    rng = random.Random(1)
    drawn = [draw(rng) for draw in (random_rules, random_record) for _ in range(100)]
    for rules in map(Rules.parse, [*drawn, *pysolfc_games().values()]):
        assert replace(rules) == rules
        assert Rules.parse(str(rules)) == eval(repr(rules)) == pickle.loads(pickle.dumps(rules))


def test_a_record_is_an_immutable_value():
    klondike = Rules.parse("klondike")
    assert {replace(klondike, draw=1): 1} == {Rules.parse("klondike:draw=1"): 1}
    assert replace(klondike, layout="whitehorse") == Rules.parse("whitehorse")
    assert Rules(layout="klondike", lift="run", take_back=True, draw=3) == klondike
    with pytest.raises(FrozenInstanceError):
        klondike.draw = 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("golf", "choose yukon, russian, alaska, whitehorse, klondike, freecell, australian"),
        ("Vegas", "write klondike:draw=1,redeals=0"),
        ("bakers-game:cells=2", "write freecell:build=suit"),
        ("Forty Thieves", "write forty-thieves"),
        ("freecell:columns=8x7", "columns deals 56 cards, but decks=1 has 52"),
        ("freecell:columns=3x7", "4 to 13 columns"),
        ("freecell:columns=4.0.4.4", "columns must deal a card"),
        ("freecell:columns=8*6", "not a value of columns"),
        ("freecell:face-down=8x6", "face-down hides the end card of column 5"),
        ("freecell:face-down=7x1", "face-down has 7 numbers for 8 columns"),
        ("yukon:columns=7x7", "needs face-down too"),
        ("eight-off:cells=3", "filled=4 needs 4 cells"),
        ("klondike:foundation=suit", "take-back=no"),
        ("spider:draw=3", "Spider has stock=rows, so it has no draw rule"),
        ("klondike:gaps=no", "no gaps rule"),
        ("spider:suits=3", "choose 4, 2 or 1"),
        (None, "is not a game"),
        ("yukon:", "choose decks, suits, columns, .*, take-back, draw, redeals or cells"),
        ("yukon:take-back", "choose yes or no"),
        ("klondike:draw=8", "choose 1, 2, 3, 4, 5, 6 or 7"),
        ("klondike:redeals=10", "9 or unlimited"),
        ("freecell:redeals=1", "FreeCell has no stock"),
        ("freecell:cells=1,cells=2", "two values"),
    ],
)
def test_an_error_lists_the_choices(text, cause):
    with pytest.raises(ys.InputError, match=cause):
        Rules.parse(text)


@pytest.mark.parametrize(
    "fields",
    [
        {"layout": "golf"},
        {"layout": "yukon:cells=1"},
        {"gaps": False},
        {"draw": 3},
        {"cells": True},
        {"take_back": "yes"},
    ],
)
def test_a_record_checks_its_fields(fields):
    with pytest.raises(ys.InputError):
        Rules(**fields)


def test_a_familiar_name_is_given_its_written_form():
    assert [Rules.parse(text).name for text in FAMILIAR_NAMES.values()] == [
        *FAMILIAR_NAMES.values()
    ]


def test_a_gained_waste_draws_one_with_no_redeal():
    for game in ("australian", "forty-thieves", "spider:stock=waste", "simple-simon:columns=8x6"):
        rules = Rules.parse(game)
        assert (rules.stock, rules.draw, rules.redeals) == ("waste", 1, 0)
