"""A pool, its exports and a rate file hold their rules, whatever the game."""

import csv

import pytest
from support.games import HOUSE_GAMES
from support.pools import read_records

import yukon_solver as ys
from yukon_solver.model.rules import RECOGNISED

LIMITS = {"max_nodes": 5000}


@pytest.mark.parametrize("game", [*RECOGNISED, *HOUSE_GAMES, "yukon:build=any,cells=1"])
def test_the_rules_go_from_a_pool_through_an_export_to_a_rate(game, tmp_path):
    pool, table, out = tmp_path / "pool", tmp_path / "deals.csv", tmp_path / "rate"
    ys.make_pool(pool, 1, game=game, jobs=1, **LIMITS)
    assert ys.verify(pool).ok
    assert ys.Pool(pool)[0].board.game == game
    ys.export_pool(pool, table)
    assert [row["game"] for row in csv.DictReader(table.read_text().splitlines())] == [game]
    result = ys.rate(deals=table, out=out, **LIMITS)
    assert (result.game, result.winnable, read_records(out)[0]["game"]) == (game, 1, game)

    other = ys.Rules.parse(f"{game}{',' if ':' in game else ':'}empty=none")
    with pytest.raises(ys.PoolError, match="its game is"):
        ys.make_pool(pool, 2, game=other, **LIMITS)
    with pytest.raises(ys.RateFileError, match="game"):
        ys.rate(retry=out, game=other)
