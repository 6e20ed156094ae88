"""Pools, rate files and exports of a game whose codes have 104 letters."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest

import yukon_solver as ys
from yukon_solver.pool.verifier import verify

GAME = "spider:suits=1"


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    path = tmp_path_factory.mktemp("spider") / "pool.jsonl"
    for count in (2, 4):
        ys.make_pool(path, count, game=GAME, grade=False)
    with ys.Pool(path) as opened:
        yield opened


def test_a_pool_is_verified_and_searched(pool, tmp_path):
    assert not verify(pool.path).faults
    deal = pool[2]
    assert (len(deal.code), deal.board) == (104, ys.deal(deal.seed, GAME))
    assert [pool.lookup(key).deal for key in (deal.seed, deal.code, deal.board)] == [deal] * 3
    damaged = tmp_path / "damaged.jsonl"
    damaged.write_text(pool.path.read_text().replace(deal.code, deal.code[::-1]))
    assert "not the deal" in verify(damaged).faults[0].message


@pytest.mark.parametrize("form", ["codes", "csv", "jsonl"])
def test_an_export_is_a_list_for_another_pool(pool, tmp_path, form):
    ys.export_pool(pool, tmp_path / form, format=form, steps=form != "codes")
    for count in (2, 4):
        ys.make_pool(tmp_path / "pool", count, game=GAME, deals=tmp_path / form, grade=False)
    with ys.Pool(tmp_path / "pool") as again:
        assert [deal.code for deal in again] == [deal.code for deal in pool]


def test_each_export_has_the_dealt_rows_and_can_be_extended(pool, tmp_path):
    for form in ("csv", "sqlite", "shards"):
        options = {"format": form, "steps": True, "day_one": "2030-01-01"}
        ys.export_pool(pool[:2], tmp_path / form, **options)
        assert ys.export_pool(pool, tmp_path / form, extend=tmp_path / form, **options) == 4
    steps = json.loads((tmp_path / "shards/deals/0.json").read_text())[0]["steps"]
    assert [step["count"] for step in steps if step["to"] == "columns"] == [10] * 5
    assert sum(len(step.get("leaves", [])) for step in steps) == 8
    row = next(csv.DictReader((tmp_path / "csv").read_text().splitlines()))
    assert json.loads(row["steps"]) == steps
    with closing(sqlite3.connect(tmp_path / "sqlite")) as database:
        assert json.loads(database.execute("SELECT steps FROM deals").fetchone()[0]) == steps


def test_a_rate_of_listed_deals_names_them_by_code(pool, tmp_path):
    codes = [deal.code for deal in pool]
    options = {"game": GAME, "out": tmp_path / "rate", "table": tmp_path / "table.csv"}
    assert ys.rate(deals=codes, max_nodes=1, **options).unknown == 4
    rows = csv.DictReader((tmp_path / "table.csv").read_text().splitlines())
    assert [row["code"] for row in rows] == codes
