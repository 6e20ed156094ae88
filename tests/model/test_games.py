"""The rules record and its text."""

import pickle
import random
from dataclasses import FrozenInstanceError, replace

import pytest
from support.games import random_rules

import yukon_solver as ys
from yukon_solver import Rules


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
    ],
)
def test_a_game_is_written_in_one_way(text, canonical):
    assert str(Rules.parse(text)) == canonical
    assert ys.deal(1, text) == ys.deal(1, Rules.parse(text)) == ys.deal(1, canonical)


def test_any_record_round_trips():
    rng = random.Random(1)
    for rules in (Rules.parse(random_rules(rng)) for _ in range(100)):
        assert Rules.parse(str(rules)) == eval(repr(rules)) == pickle.loads(pickle.dumps(rules))


def test_a_record_is_an_immutable_value():
    klondike = Rules.parse("klondike")
    assert {replace(klondike, draw=1): 1} == {Rules.parse("klondike:draw=1"): 1}
    with pytest.raises(FrozenInstanceError):
        klondike.draw = 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("spider", "choose yukon, russian, alaska, whitehorse, klondike or freecell"),
        (None, "is not a game"),
        ("yukon:", "choose build, direction, lift, empty, take-back, draw, redeals or cells"),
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
    "fields", [{"layout": "spider"}, {"draw": 3}, {"cells": True}, {"take_back": "yes"}]
)
def test_a_record_checks_its_fields(fields):
    with pytest.raises(ys.InputError):
        Rules(**fields)
