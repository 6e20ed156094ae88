"""Day one, and calendars that grow while every published day keeps its deal."""

import csv
import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from support.pools import quick_pool
from support.web import ask_javascript, served

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.export import EXPORT_FORMATS
from yukon_solver.export.earlier import read_earlier

DATA = Path(__file__).parents[1] / "data"
DAY_ONE = date(2027, 3, 1)


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    return ys.Pool(quick_pool(tmp_path_factory.mktemp("pool") / "pool", 16))


def day(number):
    return DAY_ONE + timedelta(number)


def shown(folder, days):
    """The codes that pool.js gives for the first `days` days."""
    calls = [("ofTheDay", f"{day(number)}T12:00") for number in range(days)]
    with served(folder) as url:
        return [deal["code"] for deal, _ in ask_javascript("pool", url, calls)]


def shards(deals, out, **options):
    ys.export_pool(deals, out, format="shards", daily=True, **options)
    return out


def rows_of(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def test_day_one_gets_the_first_deal_in_shards_and_in_a_table(pool, tmp_path):
    ys.export_pool(pool[:5], tmp_path / "days.csv", daily=True, day_one="2027-03-01")
    rows = rows_of(tmp_path / "days.csv")
    assert [row["date"] for row in rows] == [str(day(number)) for number in range(5)]
    codes = shown(shards(pool[:5], tmp_path / "shards", day_one=DAY_ONE), 6)
    assert codes == [row["code"] for row in (*rows, rows[0])]


@pytest.mark.parametrize("day_one", [DAY_ONE, None], ids=["chosen", "released mapping"])
@pytest.mark.parametrize("published", [2, 7, 9], ids=["early", "just in time", "late"])
def test_published_days_stay_and_nothing_more_repeats(pool, tmp_path, day_one, published):
    out = shards(pool[:7], tmp_path / "shards", day_one=day_one)
    kept = max(7, published)
    expected = shown(out, kept)
    shards(pool[:11], out, extend=out, day_one=DAY_ONE, published_until=day(published - 1))
    longer = shown(out, kept + 4)
    shards(pool, out, extend=out, published_until=day(kept + 1))
    codes = shown(out, kept + 9)
    assert (codes[:kept], codes[: kept + 4]) == (expected, longer)
    assert sorted({*codes[:7]} | {*codes[kept:]}) == sorted(deal.code for deal in pool)

    ys.export_pool(pool, tmp_path / "days.csv", extend=out)
    for row in rows_of(tmp_path / "days.csv"):
        assert row["date"] == str(day(codes.index(row["code"])))


def test_the_days_up_to_tomorrow_count_as_published(pool, tmp_path):
    out = shards(pool[:7], tmp_path, day_one=date.today() - timedelta(30))
    shards(pool, out, extend=out)
    start = json.loads((out / "index.json").read_text())["calendar"][1]["from"]
    assert 1 <= (date.fromisoformat(start) - date.today()).days <= 3


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_every_format_is_extended_in_place(pool, tmp_path, form):
    dated = {} if form in ("seeds", "codes") else {"day_one": "2999-01-01"}
    ys.export_pool(pool[:7], out := tmp_path / "out", format=form, daily_key="mine", **dated)
    before = read_earlier(out)
    assert ys.export_pool(pool, out, format=form, daily_key="mine", extend=out) == 16
    after = read_earlier(out)
    assert (after.names[:7], len(set(after.names))) == (before.names, 16)
    assert (after.calendar and after.calendar.day_one) == (date(2999, 1, 1) if dated else None)


@pytest.mark.parametrize("name", ["export-v1.csv", "export-v1.sqlite"])
def test_exports_of_the_first_release_are_read_back(name, tmp_path):
    ys.export_pool(DATA / "export-pool.jsonl", tmp_path / "new.csv", extend=DATA / name)
    new, old = rows_of(tmp_path / "new.csv"), rows_of(DATA / "export-v1.csv")
    assert [row["code"] for row in new] == [row["code"] for row in old]


def test_replacing_shards_says_that_the_days_move(pool, tmp_path):
    notes = []
    shards(pool, shards(pool[:7], tmp_path), overwrite=True, note=notes.append)
    assert "--extend" in notes[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("long --day-one 1.3.2027", "a date like"),
        ("long --day-one 9999-12-30", "past the year 9999"),
        ("long --day-one 2027-03-01 --format codes", "no place for"),
        ("long --published-until 2027-03-01", "that is extended"),
        ("long --extend undated", "has no day one"),
        ("long --extend dated --day-one 2027-03-02", "is 2027-03-01, not 2027-03-02"),
        ("short --extend dated", "lack 2 deals of dated"),
        ("other --extend dated", "is for 'yukon', but the pool is for whitehorse"),
        ("long --extend missing", "cannot read missing"),
        ("long --extend long", "not a whole export"),
        ("long --extend .", "not a whole export"),
        ("long --extend sorted.csv", "sorted or removed"),
        ("long --extend twice", "a deal twice"),
    ],
)
def test_bad_input_is_named(pool, arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("long").write_bytes(pool.path.read_bytes())
    quick_pool(Path("short"), 3)
    quick_pool(Path("other"), 5, game="whitehorse")
    shards(pool[:5], "undated")
    shards(pool[:5], "dated", day_one=DAY_ONE)
    Path("sorted.csv").write_text(f"position,code\n1,{pool[0].code}\n")
    Path("twice").write_text(f"{pool[0].code}\n" * 2)
    assert run(["export", *arguments.split(), "--out", "out.csv"]) == 2
    assert cause in capsys.readouterr().err
    assert not Path("out.csv").exists()


@pytest.mark.parametrize("key", [-1, 0, b"key", "\ud800"])
def test_a_daily_key_is_text(pool, tmp_path, key):
    with pytest.raises(ys.InputError, match="the daily key is text"):
        ys.export_pool(pool, tmp_path / "out.csv", daily_key=key)
