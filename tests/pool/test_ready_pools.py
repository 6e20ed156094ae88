from pathlib import Path

import pytest
from support.games import FIRST_GAMES

import yukon_solver as ys
from yukon_solver.engine.grades import DIFFICULTY_VERSION, TIERS

POOLS = Path(__file__).parents[2] / "pools"


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_ready_pool_is_sound_graded_and_short(game):
    pool = ys.Pool.ready(game)
    assert pool.path.read_bytes() == (POOLS / f"{game}.jsonl").read_bytes()
    report = ys.verify(pool.path)
    assert (report.faults, report.deals, pool.game) == ((), 3000, game)
    assert pool.header["short"] is True
    assert pool.header["difficulty_version"] == DIFFICULTY_VERSION
    assert pool.header["cut_offs"] == list(ys.tier_cut_offs(game))
    assert all(0.29 < len(pool.filter(tier)) / len(pool) < 0.38 for tier in TIERS)
    for deal in pool[::100]:
        assert deal.difficulty == ys.difficulty(deal.board).score
