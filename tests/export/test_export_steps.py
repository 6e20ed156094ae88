"""The steps of a line move the cards as the rules do, with no knowledge of the rules."""

import csv
import json
import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest

import yukon_solver as ys
from yukon_solver.export.steps import steps_of
from yukon_solver.model.cards import SUITS
from yukon_solver.model.rules import RECOGNISED

POOL = Path(__file__).parents[1] / "data" / "export-pool.jsonl"


def piles_of(board):
    """Each pile with its top card last."""
    columns = {f"column-{number}": list(pile) for number, pile in enumerate(board.columns, 1)}
    return columns | {"stock": list(board.stock[::-1]), "waste": list(board.waste)}


@pytest.mark.parametrize("game", [*RECOGNISED, "klondike:take-back=yes,draw=1,cells=2"])
def test_steps_follow_random_play(game):
    for seed in range(6):
        choose, boards, line = random.Random(seed).choice, [ys.deal(seed, game)], []
        while len(line) < 120 and (moves := boards[-1].legal_moves):
            line.append(choose(moves))
            boards.append(boards[-1].play(line[-1]))
        piles = defaultdict(list, piles_of(boards[0]))
        steps = steps_of(boards[0], tuple(line))
        for step, move, before, after in zip(steps, line, boards[:-1], boards[1:], strict=True):
            source = piles[step["from"]]
            cards = [source.pop() for _ in range(step["count"])]
            piles[step["to"]] += cards if move.card is None else cards[::-1]
            assert step["move"] == str(move)
            assert piles_of(after).items() <= piles.items()
            assert tuple(len(piles[f"foundation-{suit}"]) for suit in SUITS) == after.foundations
            cells = [piles[f"cell-{number + 1}"] for number in range(after.rules.cells)]
            assert sorted(filter(None, cells)) == sorted([card] for card in after.cells)
            turned = str(source[-1]) if before.face_down != after.face_down else None
            assert step.get("turns_up") == turned


def test_each_table_and_the_shards_hold_the_same_steps(tmp_path):
    deal = ys.Pool(POOL)[0]
    expected = steps_of(deal.board, deal.line)
    assert expected[0] == {"move": "8C-4", "from": "column-3", "to": "column-4", "count": 1}
    for form in ("csv", "jsonl", "sqlite", "shards"):
        ys.export_pool(POOL, tmp_path / form, format=form, steps=True)
    with closing(sqlite3.connect(tmp_path / "sqlite")) as database:
        assert json.loads(database.execute("SELECT steps FROM deals").fetchone()[0]) == expected
    rows = csv.DictReader((tmp_path / "csv").read_text().splitlines())
    assert json.loads(next(rows)["steps"]) == expected
    assert json.loads((tmp_path / "jsonl").read_text().splitlines()[0])["steps"] == expected
    assert json.loads((tmp_path / "shards/deals/0.json").read_text())[0]["steps"] == expected
