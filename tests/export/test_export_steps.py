"""The steps of a line move the cards as the rules do, with no knowledge of the rules."""

import csv
import json
import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest
from support.endgames import endgame_of_any_record
from support.games import random_record

import yukon_solver as ys
from yukon_solver.export.steps import steps_of
from yukon_solver.model.cards import CARDS, SUITS
from yukon_solver.model.moves import format_line
from yukon_solver.model.rules import GAMES

POOL = Path(__file__).parents[1] / "data" / "export-pool.jsonl"


def piles_of(board):
    """Each pile with its top card last."""
    columns = {f"column-{number}": list(pile) for number, pile in enumerate(board.columns, 1)}
    return columns | {"stock": list(board.stock[::-1]), "waste": list(board.waste)}


def foundation_names(rules):
    suits = [SUITS[suit] for suit in rules.foundation_suits]
    copies = (suits[: place + 1].count(suit) for place, suit in enumerate(suits))
    return [f"foundation-{s}{n if n > 1 else ''}" for s, n in zip(suits, copies, strict=True)]


def follow_random_play(start, rng, length):
    """Move the cards by the steps alone, check each position, and return the steps."""
    boards, line, rules = [start], [], start.rules
    while len(line) < length and (moves := boards[-1].legal_moves):
        line.append(rng.choice(moves))
        boards.append(boards[-1].play(line[-1]))
    piles = defaultdict(list, piles_of(start))
    piles |= {f"cell-{number}": [card] for number, card in enumerate(start.cells, 1)}
    names = foundation_names(rules)
    for name, suit, height in zip(names, rules.foundation_suits, start.foundations, strict=True):
        piles[name] = list(CARDS[13 * suit :][:height])
    steps = json.loads(steps_of(start, format_line(line)).text)
    for step, move, before, after in zip(steps, line, boards[:-1], boards[1:], strict=True):
        cards = [piles[step["from"]].pop() for _ in range(step["count"])]
        if step["to"] == "columns":
            for number, card in enumerate(cards, 1):
                piles[f"column-{number}"].append(card)
        else:
            piles[step["to"]] += cards if move.card is None else cards[::-1]
        for number in step.get("leaves", []):
            del piles[f"column-{number}"][-13:]
        assert step["move"] == str(move)
        assert piles_of(after).items() <= piles.items()
        if rules.foundation == "card":
            assert tuple(len(piles[name]) for name in names) == after.foundations
        cells = [piles[f"cell-{number + 1}"] for number in range(rules.cells)]
        assert sorted(filter(None, cells)) == sorted([card] for card in after.cells)
        counts = enumerate(zip(before.face_down, after.face_down, strict=True), 1)
        turned = [f"column-{number}" for number, (old, new) in counts if old != new]
        turned.sort(key=step["from"].__ne__)
        shown = [step["turns_up"], *step.get("also_turns_up", [])] if "turns_up" in step else []
        assert shown == [str(piles[name][-1]) for name in turned]
    return steps


@pytest.mark.parametrize("game", [*GAMES, "klondike:take-back=yes,draw=1,cells=2"])
def test_steps_follow_random_play(game):
    for seed in range(3):
        follow_random_play(ys.deal(seed, game), random.Random(seed), 120)


def test_steps_follow_the_endgames_of_any_rules():
    rng, steps = random.Random(1), []
    for _ in range(150):
        steps += follow_random_play(endgame_of_any_record(random_record(rng), rng), rng, 30)
    for field in ("from", "to"):
        assert {"foundation-C2", "foundation-S5", "cell-8"} <= {step[field] for step in steps}
    assert any("leaves" in step for step in steps)


def test_a_move_and_a_row_that_each_take_off_suits():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
    columns = [f"KS {run}", f"QS {run}", "JS AS", "TS 9S 8S 7S 6S 5S 4S 3S 2S"]
    fields = {
        "game": "spider:decks=1,suits=1,columns=4x6",
        "face_down": [1, 1, 1, 0],
        "foundations": [13, 0, 0, 0],
    }
    board = ys.Board(columns=columns, stock="AS AS", **fields)
    assert json.loads(steps_of(board, "3:AS-2").text) == [
        {"move": "3:AS-2", "from": "column-3", "to": "column-2", "count": 1}
        | {"leaves": [2], "turns_up": "JS", "also_turns_up": ["QS"]}
    ]
    assert json.loads(steps_of(board, "draw").text) == [
        {"move": "draw", "from": "stock", "to": "columns", "count": 2}
        | {"leaves": [1, 2], "turns_up": "KS", "also_turns_up": ["QS"]}
    ]
    with pytest.raises(ys.InputError, match="illegal move"):
        steps_of(board, "3:AS-2 3:AS-1")


def test_each_table_and_the_shards_hold_the_same_steps(tmp_path):
    deal = ys.Pool(POOL)[0]
    expected = json.loads(steps_of(deal.board, deal.line_text).text)
    assert expected[0] == {"move": "8C-4", "from": "column-3", "to": "column-4", "count": 1}
    for form in ("csv", "jsonl", "sqlite", "shards"):
        ys.export_pool(POOL, tmp_path / form, format=form, steps=True)
    with closing(sqlite3.connect(tmp_path / "sqlite")) as database:
        assert json.loads(database.execute("SELECT steps FROM deals").fetchone()[0]) == expected
    rows = csv.DictReader((tmp_path / "csv").read_text().splitlines())
    assert json.loads(next(rows)["steps"]) == expected
    assert json.loads((tmp_path / "jsonl").read_text().splitlines()[0])["steps"] == expected
    assert json.loads((tmp_path / "shards/deals/0.json").read_text())[0]["steps"] == expected
