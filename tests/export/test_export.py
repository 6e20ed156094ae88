"""Each export holds the pool's deals exactly, and replaces nothing unasked."""

import csv
import hashlib
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.export import EXPORT_FORMATS

DATA = Path(__file__).parents[1] / "data"
# Twelve graded deals, with seeds on both sides of 2**63.
POOL = DATA / "export-pool.jsonl"
HEADER, *DEALS, SUMMARY = map(json.loads, POOL.read_text().splitlines())
COLUMNS = ("seed", "code", "moves", "difficulty", "tier", "line")


def exported(pool=POOL, **options):
    text = io.StringIO()
    ys.export_pool(pool, text, **options)
    return text.getvalue()


def edited_pool(path, header=None, **fields):
    records = [HEADER | (header or {}), *(deal | fields for deal in DEALS), SUMMARY]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def query(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("field", ["seed", "code"])
def test_lists(field):
    assert exported(format=f"{field}s").splitlines() == [deal[field] for deal in DEALS]
    with_lines = exported(format=f"{field}s", lines=True).splitlines()
    assert with_lines == [f"{deal[field]}\t{deal['line']}" for deal in DEALS]


def test_csv_holds_every_field_and_warns_of_long_seeds():
    notes = []
    rows = list(csv.DictReader(io.StringIO(exported(format="csv", note=notes.append))))
    assert rows == [
        {"position": str(position)}
        | {name: str(deal[name]) for name in COLUMNS}
        | {"id": "", "game": "yukon"}
        for position, deal in enumerate(DEALS)
    ]
    assert "--format spreadsheet" in notes[0]


def test_spreadsheet_keeps_long_seeds_whole_and_short_ones_plain(tmp_path):
    rows = csv.DictReader(io.StringIO(exported(format="spreadsheet")))
    assert [row["seed"] for row in rows] == [f'="{deal["seed"]}"' for deal in DEALS]
    ys.make_pool(short := tmp_path / "pool", 2, first_seed=10**14, max_nodes=500, grade=False)
    assert exported(short, format="spreadsheet") == exported(short, format="csv", note=pytest.fail)


def test_a_pools_text_never_becomes_a_formula(tmp_path):
    pool = edited_pool(tmp_path / "pool", {"difficulty_version": 99}, tier="=1+1")
    rows = csv.DictReader(io.StringIO(exported(pool, format="csv")))
    assert {row["tier"] for row in rows} == {"'=1+1"}


def test_sqlite_holds_every_field_and_finds_any_seed(tmp_path):
    assert ys.export_pool(POOL, out := tmp_path / "deals.db") == len(DEALS)
    assert query(out, "SELECT * FROM deals ORDER BY position") == [
        (position, *(deal[name] for name in COLUMNS), None, "yukon")
        for position, deal in enumerate(DEALS)
    ]
    last = DEALS[-1]
    assert int(last["seed"]) >= 2**63
    assert query(out, f"SELECT code FROM deals WHERE seed = '{last['seed']}'") == [(last["code"],)]
    assert query(out, "SELECT * FROM pool") == [("yukon-solver-sqlite", 1, "yukon", "default")]


def test_exports_begin_with_the_columns_of_their_frozen_samples(tmp_path):
    header, *rows = (DATA / "export-v1.csv").read_text().splitlines()
    expected = [f"{header},id,game", *(f"{row},,yukon" for row in rows)]
    assert exported(format="csv", daily=True).splitlines() == expected
    ys.export_pool(POOL, out := tmp_path / "deals.sqlite", daily=True)
    frozen = DATA / "export-v1.sqlite"
    assert query(out, "SELECT * FROM pool") == query(frozen, "SELECT * FROM pool")
    assert [row[:-2] for row in query(out, "SELECT * FROM deals")] == query(
        frozen, "SELECT * FROM deals"
    )
    assert query(out, "PRAGMA table_info(deals)")[:-2] == query(frozen, "PRAGMA table_info(deals)")


def test_shards_follow_the_chosen_order(tmp_path):
    ys.export_pool(POOL, out := tmp_path / "shards", format="shards", daily=True)
    shard = json.loads((out / "deals" / "0.json").read_text())
    assert [deal["code"] for deal in shard] == exported(format="codes", daily=True).split()
    assert json.loads((out / "index.json").read_text())["count"] == len(DEALS)


@pytest.mark.parametrize("form", EXPORT_FORMATS)
@pytest.mark.parametrize("lines", [True, False])
def test_lines_come_only_when_wanted(form, lines, tmp_path):
    flag = "--lines" if lines else "--no-lines"
    assert run(["export", str(POOL), "--format", form, flag, "--out", str(tmp_path / "out")]) == 0
    assert (DEALS[0]["line"].encode() in b"".join(contents(tmp_path).values())) == lines


@pytest.mark.parametrize("key", ["", "my site", "clé"])
def test_daily_order_is_the_documented_one(key):
    codes = [deal["code"] for deal in DEALS]
    expected = sorted(codes, key=lambda code: hashlib.sha256((key + code).encode()).digest())
    assert exported(format="codes", daily_key=key).split() == expected != codes


def test_command_prints_one_tier(capsys):
    assert run(["export", str(POOL), "--format", "seeds", "--tier", "hard"]) == 0
    hard = [deal["seed"] for deal in DEALS if deal["tier"] == "hard"]
    assert capsys.readouterr().out.split() == hard
    assert 0 < len(hard) < len(DEALS)


def test_deals_from_a_list_have_no_seeds(tmp_path):
    pool = edited_pool(tmp_path / "pool", {"dealer": None}, seed=None)
    with pytest.raises(ys.InputError, match="no seeds"):
        exported(pool, format="seeds")
    assert exported(pool, format="csv").splitlines()[1].startswith(f"0,,{DEALS[0]['code']},")
    ys.export_pool(pool, tmp_path / "deals.db")
    assert query(tmp_path / "deals.db", "SELECT DISTINCT seed FROM deals") == [(None,)]


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_nothing_is_replaced_unasked_or_by_a_failed_export(form, tmp_path):
    broken = edited_pool(tmp_path / "broken", code="?")
    ys.export_pool(POOL, out := tmp_path / "out", format=form)
    before = contents(tmp_path)
    with pytest.raises(ys.InputError, match="already exists"):
        ys.export_pool(POOL, out, format=form, daily=True)
    with pytest.raises(ys.InputError, match="line 2"):
        ys.export_pool(broken, out, format=form, overwrite=True)
    assert contents(tmp_path) == before
    ys.export_pool(POOL, out, format=form, daily=True, overwrite=True)
    assert contents(tmp_path) != before
    assert contents(tmp_path).keys() == before.keys()


def test_new_shards_replace_old_shards_and_nothing_else(tmp_path):
    ys.export_pool(POOL, tmp_path, format="shards")
    (tmp_path / "notes.txt").write_text("mine")
    ys.export_pool(POOL, tmp_path, format="shards", tier="easy", overwrite=True)
    assert [path.name for path in (tmp_path / "tiers").iterdir()] == ["easy-0.json"]
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pool", "choose a format"),
        ("pool --out deals.txt", "choose a format"),
        ("pool --format xml", "not an export format"),
        ("pool --format sqlite", "--out"),
        ("pool --out deals.csv --tier tricky", "not a tier"),
        ("pool --out nowhere/deals.csv", "no folder"),
        ("pool --out nowhere/shards --format shards", "cannot write"),
        ("pool --out pool --format csv --overwrite", "the pool itself"),
        ("pool --out pool --format shards --overwrite", "is a file"),
        ("pool --out . --format shards --overwrite", "other files"),
        ("pool --out . --format csv --overwrite", "folder"),
        ("unfinished --out deals.csv", "unfinished"),
        ("missing --out deals.csv", "cannot read"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pool").write_text(POOL.read_text())
    (tmp_path / "unfinished").write_text("".join(POOL.read_text().splitlines(True)[:-1]))
    before = contents(tmp_path)
    assert run(["export", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert contents(tmp_path) == before
