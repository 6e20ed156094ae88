"""Each rule by which the general engine can say "lost", against searches that lack it."""

import random
from collections import Counter, defaultdict

import pytest
from support.games import random_record
from support.plain_solver import TooBig, is_winnable, shortest_length
from support.references import DATA

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import Method, without
from yukon_solver.model.board import steps
from yukon_solver.model.cards import CARDS
from yukon_solver.model.judge import lands_on

GENERAL = without(Method.TUNED_ENGINES)
UNPRUNED = Method(0)
CHOICES = {
    "decks": "1 1 2",
    "suits": "4 4 4 2 1",
    "build": "alternate suit other-suit any colour",
    "direction": "down down down either",
    "lift": "pile run card suit-run",
    "empty": "king any none",
    "foundation": "card card card suit",
    "take-back": "no yes",
    "cells": "0 0 0 1",
    "stock": "waste rows",
    "gaps": "yes no",
    "draw": "1 1 2 3",
    "redeals": "0 0 1 unlimited",
}
ONE_PARENT = {"decks": "1", "suits": "4", "build": "suit", "direction": "down", "cells": "0"}
# Each switch, with rules under which it has most to do.
SWITCHES = {
    "safe promotions": (Method.SAFE_PROMOTIONS, {"foundation": "card"}),
    "safe builds": (Method.SAFE_BUILDS, ONE_PARENT | {"lift": "pile pile run suit-run"}),
    "hops of runs": (Method.LATE_HOPS, {"lift": "run", "direction": "down", "foundation": "card"}),
    "hops of piles": (Method.LATE_HOPS, ONE_PARENT | {"lift": "pile", "empty": "any"}),
    "dead ends": (Method.DEAD_ENDS, {}),
    "floors": (Method.FLOOR_COUNTS, {"decks": "1", "suits": "4", "take-back": "no"}),
    "columns": (Method.COLUMN_SYMMETRY, {"stock": "rows rows waste"}),
    "wastes": (Method.SHARED_WASTE_KEYS, {"stock": "waste", "redeals": "unlimited"}),
    "outlines": (Method.BEST_FIRST, {"lift": "pile", "foundation": "card"}),
}


def cramped_game(rng, choices):
    spelled = {rule: rng.choice(values.split()) for rule, values in (CHOICES | choices).items()}
    for rule in ("gaps",) if spelled["stock"] == "waste" else ("draw", "redeals"):
        del spelled[rule]
    if spelled["foundation"] == "suit":
        spelled["take-back"] = "no"
    changes = ",".join(f"{rule}={value}" for rule, value in spelled.items())
    return ys.Rules.parse(f"yukon:columns=4x4,face-down=4x1,{changes}")


def cramped_board(rules, rng, size):
    """About that many cards on four columns, with many a card on its parent."""
    heights, by_suits = [13] * len(rules.foundation_suits), rules.foundation == "suit"
    piles = rng.sample(range(len(heights)), rng.randint(1, 2) if by_suits else rng.randint(2, 4))
    for pile in piles * 13 if by_suits else rng.choices(piles, k=size):
        heights[pile] = max(0, heights[pile] - 1)
    tops = zip(rules.foundation_suits, heights, strict=True)
    cards = [card for suit, height in tops for card in CARDS[13 * suit + height : 13 * suit + 13]]
    rng.shuffle(cards)
    cells = [cards.pop() for _ in range(rules.cells)]
    talon = [cards.pop() for _ in range(rng.choice([0, rng.randint(0, len(cards) // 2)]))]
    columns, riding = [[], [], [], []], rng.choice([0.5, 0.8] if by_suits else [0, 0.3, 0.6])
    while cards:
        column = rng.choice(columns)
        riders = [card for card in cards if column and lands_on(rules, card, column[-1])]
        column.append(riders[0] if riders and rng.random() < riding else cards[0])
        cards.remove(column[-1])
    drawn = rng.randint(0, len(talon)) if rules.stock == "waste" else 0
    return ys.Board(
        game=rules.name,
        columns=columns,
        face_down=[rng.choice([0, rng.randrange(len(pile) or 1)]) for pile in columns],
        foundations=heights,
        stock=talon[drawn:],
        waste=talon[:drawn],
        cells=cells,
    )


def cramped_boards(seed, choices, games, sizes):
    rng = random.Random(seed)
    for _ in range(games):
        rules = cramped_game(rng, choices)
        yield [cramped_board(rules, rng, rng.randint(*sizes)) for _ in range(12)]


def solved(boards, methods, nodes, **aim):
    limits = Limits(nodes)
    return list(solve_chunk(boards, game=boards[0].game, limits=limits, methods=methods, **aim))


def test_with_no_pruning_it_agrees_with_plain_search():
    agreed = Counter()
    for boards in cramped_boards(1, {}, 40, (6, 14)):
        for board, result in zip(boards, solved(boards, UNPRUNED, 2000), strict=True):
            try:
                verdict = "winnable" if is_winnable(board, 300) else "unwinnable"
            except TooBig:
                continue
            assert result.verdict in (verdict, "unknown"), str(board)
            agreed[result.verdict.value] += 1
    assert min(agreed["winnable"], agreed["unwinnable"]) > 60


@pytest.mark.parametrize("games", [60, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("switch", SWITCHES)
def test_a_switch_changes_no_verdict(switch, games):
    method, choices = SWITCHES[switch]
    acted = Counter()
    for boards in cramped_boards(f"{switch} {games}", choices, games, (8, 22)):
        runs = (solved(boards, methods, 1500) for methods in (UNPRUNED, method, GENERAL))
        for board, plain, alone, together in zip(boards, *runs, strict=True):
            verdicts = {result.verdict.value for result in (plain, alone, together)}
            assert not verdicts >= {"winnable", "unwinnable"}, str(board)
            acted[plain.verdict.value] += alone.nodes != plain.nodes
    assert min(acted["winnable"], acted["unwinnable"]) > 0


def test_shortest_lines_are_those_of_plain_search():
    compared = 0
    for boards in cramped_boards(2, {}, 25, (4, 7)):
        results = solved(boards, GENERAL, 20_000, optimal=True)
        for board, result in zip(boards, results, strict=True):
            try:
                shortest = shortest_length(board, 300)
            except TooBig:
                continue
            assert (len(result.line), result.lower_bound) == (shortest or 0, shortest), str(board)
            compared += shortest is not None
    assert compared > 60


@pytest.mark.parametrize("game", ["wasp", "scorpion", "australian", "whitehead", "easthaven", None])
def test_no_position_along_a_win_is_refuted(game):
    """The wins are found without the tests, and None stands for random records."""
    finding = without(Method.DEAD_ENDS | Method.FLOOR_COUNTS | Method.TUNED_ENGINES)
    rng, positions = random.Random(game), 0
    for seed in range(2_000_001, 2_000_041):
        start = ys.deal(seed, game or random_record(rng))
        if line := solved([start], finding, 3000)[0].line:
            boards = [start, *(board for _, board in steps(start, line))]
            assert "unwinnable" not in [result.verdict for result in solved(boards, GENERAL, 12)]
            positions += len(boards)
    assert positions > 100


def reference_verdicts():
    verdicts = defaultdict(dict)
    for row in (DATA / "layouts.tsv").read_text().splitlines()[1:]:
        game, seed, verdict = row.split("\t")
        verdicts[game][int(seed)] = verdict
    return verdicts


@pytest.mark.parametrize("game", reference_verdicts())
def test_no_reference_verdict_is_contradicted(game):
    """By the general engine, and by the game's own if it has one."""
    known = reference_verdicts()[game]
    boards = [ys.deal(seed, game) for seed in known]
    for methods in (GENERAL, without(0)):
        found = [result.verdict.value for result in solved(boards, methods, 10_000)]
        assert all(
            one in (other, "unknown") for one, other in zip(found, known.values(), strict=True)
        )
    assert found.count("unknown") < len(found) / 2
