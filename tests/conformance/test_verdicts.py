"""The general engine against plain search, and every tuned engine against the general one."""

import random
from collections import Counter

import pytest
from support.endgames import badly_played, random_endgame
from support.games import HOUSE_GAMES, named_and_random_games, random_rules
from support.plain_solver import TooBig, is_winnable, shortest_length

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method, without
from yukon_solver.model.rules import RECOGNISED

GENERAL = without(Method.TUNED_ENGINES)
UNPRUNED = Method.COLUMN_SYMMETRY
# Each value of a rule allows every move that those before it do.
LOOSENINGS = [
    ("build", ["alternate", "other-suit", "any"]),
    ("build", ["suit", "any"]),
    ("direction", ["down", "either"]),
    ("lift", ["card", "run", "pile"]),
    ("empty", ["none", "king", "any"]),
    ("take-back", ["no", "yes"]),
    ("redeals", ["0", "1", "2", "unlimited"]),
    ("cells", ["0", "1", "2"]),
]


def verdicts(boards, methods=ALL_METHODS, nodes=20_000):
    batch = solve_chunk(boards, game=boards[0].game, limits=Limits(nodes), methods=methods)
    return [result.verdict.value for result in batch]


def compare(boards, ones, others):
    """Fail on a contradiction, and count the verdicts that both reached."""
    for board, one, other in zip(boards, ones, others, strict=True):
        assert {one, other} != {"winnable", "unwinnable"}, str(board)
    return Counter(one for one, other in zip(ones, others, strict=True) if one == other)


def plain_verdict(board):
    try:
        return "winnable" if is_winnable(board, 150) else "unwinnable"
    except TooBig:
        return "unknown"


def test_the_general_engine_agrees_with_plain_search():
    rng = random.Random(2)
    agreed = Counter()
    for game in named_and_random_games(120, seed=2):
        boards = [random_endgame(game, rng, 6, 22) for _ in range(5)]
        agreed += compare(boards, verdicts(boards, GENERAL), list(map(plain_verdict, boards)))
    assert agreed["winnable"] > 100 and agreed["unwinnable"] > 20


def test_safe_promotions_and_relatives_change_no_verdict():
    rng = random.Random(3)
    agreed = Counter()
    for game in named_and_random_games(200, seed=3):
        boards = [random_endgame(game, rng, 14, 40) for _ in range(15)]
        unpruned = verdicts(boards, UNPRUNED, 3000)
        agreed += compare(boards, verdicts(boards, GENERAL, 3000), unpruned)
        compare(boards, verdicts(boards, nodes=3000), unpruned)
    assert agreed["winnable"] > 500 and agreed["unwinnable"] > 200


@pytest.mark.parametrize("game", [*RECOGNISED, *HOUSE_GAMES])
def test_a_tuned_engine_agrees_with_the_general_one(game):
    rng = random.Random(game)
    boards = [random_endgame(game, rng, 28, 48) for _ in range(120)]
    boards += [badly_played(game, rng, rng.randint(10, 60)) for _ in range(60)]
    agreed = compare(boards, verdicts(boards), verdicts(boards, GENERAL, 6000))
    assert agreed["winnable"] > 5 and agreed["unwinnable"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "values"), LOOSENINGS)
def test_a_stricter_game_is_never_won_where_a_looser_one_is_lost(rule, values):
    rng = random.Random(rule)
    freed = 0
    for game in named_and_random_games(30, seed=4):
        rules = ys.Rules.parse(game)
        if rule not in rules.spelled:
            continue
        family = [_changed(rules, rule, value) for value in values]
        boards = [random_endgame(family[0], rng, 16, 44) for _ in range(10)]
        for board in boards + [badly_played(family[0], rng, 50) for _ in range(4)]:
            found = [verdicts([_as_game(board, kin)], nodes=2000)[0] for kin in family]
            decided = [verdict == "winnable" for verdict in found if verdict != "unknown"]
            assert decided == sorted(decided), f"{family} {found}\n{board}"
            freed += len(set(decided)) == 2
    assert freed > 0


def _changed(rules, rule, value):
    changes = ",".join(f"{name}={text}" for name, text in (rules.spelled | {rule: value}).items())
    return ys.Rules.parse(f"{rules.name.partition(':')[0]}:{changes}").name


def _as_game(board, game):
    fields = ("columns", "face_down", "foundations", "stock", "waste", "cells")
    redeals = 0 if ys.Rules.parse(game).redeals is None else board.redeals
    return ys.Board(game=game, redeals=redeals, **{name: getattr(board, name) for name in fields})


@pytest.mark.slow
def test_shortest_lines_of_any_game_are_those_of_plain_search():
    rng = random.Random(5)
    compared = 0
    for _ in range(150):
        board = random_endgame(random_rules(rng), rng, 4, 9)
        try:
            shortest = shortest_length(board, 250)
        except TooBig:
            continue
        for methods in (ALL_METHODS, without(Method.BEAMS)):
            result = solve_chunk(
                [board], game=board.game, limits=Limits(), optimal=True, methods=methods
            )[0]
            assert result.lower_bound == shortest, str(board)
            assert len(result.line) == (shortest or 0)
        compared += shortest is not None
    assert compared > 30
