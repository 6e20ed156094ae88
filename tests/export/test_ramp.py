"""Calendars that climb from Monday to Sunday, and deals that a program has chosen."""

import csv
import io
import json
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest
from support.pools import codes_of, quick_pool

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.export.earlier import read_earlier

DATA = Path(__file__).parents[1] / "data"
THURSDAY = date(2099, 1, 1)


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    return ys.Pool(quick_pool(tmp_path_factory.mktemp("pool") / "pool", 80, grade=True))


def days_of(export, pool):
    """Each deal's first day, and the deal."""
    earlier = read_earlier(export)
    deals = (pool.lookup(code).deal for code in earlier.names)
    return [(earlier.calendar.first_day_of(at), deal) for at, deal in enumerate(deals)]


def is_ramped(days):
    weekdays = [day.weekday() for day, _ in sorted(days, key=lambda pair: pair[1].difficulty)]
    return len(days) > 7 and weekdays == sorted(weekdays)


@pytest.mark.parametrize("daily", [False, True])
@pytest.mark.parametrize("form", ["csv", "jsonl", "sqlite", "shards"])
def test_a_ramp_is_kept_by_an_extension_that_does_not_ask(pool, tmp_path, form, daily):
    out = tmp_path / "out"
    ys.export_pool(pool[:45], out, format=form, daily=daily, day_one=THURSDAY, ramp=True)
    before = days_of(out, pool)
    assert is_ramped(before)
    assert {deal for _, deal in before} == set(pool[:45])
    ys.export_pool(pool, out, format=form, daily=daily, extend=out)
    after = days_of(out, pool)
    assert after[:45] == before
    assert is_ramped(after[45:])
    assert read_earlier(out).calendar.is_ramped


def test_a_seventh_keeps_the_order_that_it_had(pool):
    out = io.StringIO()
    ys.export_pool(pool, out, format="csv", day_one=THURSDAY, ramp=True)
    rows = list(csv.DictReader(io.StringIO(out.getvalue())))
    assert [row["seventh"] for row in rows[:8]] == list("45671234")
    seeds = [int(row["seed"]) for row in rows[::7]]
    assert seeds == sorted(seeds)


def test_the_ramp_goes_on_after_days_that_repeated(pool, tmp_path):
    out, late = tmp_path / "out", THURSDAY + timedelta(24)
    ys.export_pool(pool[:20], out, format="shards", day_one=THURSDAY, ramp=True)
    ys.export_pool(pool, out, format="shards", extend=out, published_until=late)
    new = days_of(out, pool)[20:]
    assert (new[0][0], is_ramped(new)) == (late + timedelta(1), True)


def test_a_ramp_can_begin_after_the_published_days_and_can_end(pool, tmp_path):
    out, options = tmp_path / "out.csv", {"extend": tmp_path / "out.csv"}
    ys.export_pool(pool[:40], out, day_one=THURSDAY)
    before = days_of(out, pool)
    ys.export_pool(pool[:50], out, ramp=True, published_until=before[9][0], **options)
    after = days_of(out, pool)
    assert (after[:10], is_ramped(after[10:])) == (before[:10], True)
    assert (
        run(["export", str(pool.path), "--out", str(out), "--extend", str(out), "--no-ramp"]) == 0
    )
    assert [deal for _, deal in days_of(out, pool)] == [deal for _, deal in after] + list(pool[50:])


def test_a_site_keeps_its_ramp_and_gives_it_to_a_new_game(pool, tmp_path):
    other = ys.Pool(quick_pool(tmp_path / "other", 20, game="whitehorse", grade=True))
    site = tmp_path / "site"
    ys.make_site(site, pool[:30], games="yukon", day_one=THURSDAY, ramp=True)
    before = days_of(site / "pools/yukon", pool)
    ys.make_site(site, [pool, other], games="yukon")
    after = days_of(site / "pools/yukon", pool)
    assert (after[:30], is_ramped(before), is_ramped(after[30:])) == (before, True, True)
    assert is_ramped(days_of(site / "pools/whitehorse", other))
    with pytest.raises(ys.InputError, match="needs a --day-one"):
        ys.make_site(tmp_path / "new", pool, games="yukon", ramp=True)


def test_what_a_ramp_needs(pool, tmp_path):
    ungraded, old = quick_pool(tmp_path / "ungraded", 3), ys.Pool(DATA / "pool-v1.jsonl")
    for deals, options, cause in [
        (pool, {"day_one": None}, "needs a --day-one"),
        (pool, {"day_one": None, "format": "codes"}, "no place for steps or dates"),
        (ungraded, {}, "needs graded deals.*--regrade"),
        ([old[0], pool[0]], {}, "one difficulty version.*--regrade"),
    ]:
        with pytest.raises(ys.InputError, match=cause):
            ys.export_pool(
                deals, io.StringIO(), **{"format": "csv", "day_one": THURSDAY} | options, ramp=True
            )


def test_one_tier_is_extended_after_its_deals_were_regraded(pool, tmp_path):
    out = tmp_path / "out.csv"
    ys.export_pool([replace(deal, tier="hard") for deal in pool[:9]], out, tier="hard")
    ys.export_pool(pool, out, tier="hard", extend=out)
    assert read_earlier(out).names == [*pool[:9].codes(), *pool[9:].filter("hard").codes()]


def exported(deals, **options):
    out = io.StringIO()
    ys.export_pool(deals, out, format="jsonl", **options)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_chosen_deals_go_out_as_they_are(pool, tmp_path):
    chosen = sorted(pool.filter(lambda deal: deal.seed % 3 == 0), key=lambda deal: -deal.difficulty)
    assert len(chosen) == sum(deal.seed % 3 == 0 for deal in pool) > 10
    rows = exported(chosen, day_one=THURSDAY)
    assert [(int(row["seed"]), row["line"]) for row in rows] == [
        (d.seed, d.line_text) for d in chosen
    ]
    assert len(exported(iter(chosen), tier="easy")) == sum(deal.tier == "easy" for deal in chosen)
    ys.export_pool(tuple(chosen), tmp_path / "shards", format="shards")
    assert json.loads((tmp_path / "shards/index.json").read_text())["dealer"] == "default"


def test_chosen_deals_keep_their_ids(tmp_path):
    listed = list(zip(["007", "b", "=c"], codes_of([1, 2, 4]), strict=True))
    pool = ys.Pool(quick_pool(tmp_path / "pool", None, deals=listed, max_nodes=10_000))
    assert [row["id"] for row in exported([pool[2], pool[0]])] == ["=c", "007"]


def test_chosen_deals_are_checked(pool):
    for deals, cause in [
        ([], "no deals"),
        ([pool[0], 7], "deals of a Pool, not 7"),
        ([pool[0], pool[1], pool[0]], "position 0 comes again at 2"),
        ([pool[0], ys.Pool.ready("whitehorse")[0]], "one game, not yukon and whitehorse"),
        ([pool[0], replace(pool[1], seed=None, dealer=None)], "the default dealer and a list"),
        ([replace(pool[0], seed=999)], "not the deal that the default dealer gives"),
        ([replace(pool[0], line_text=pool[1].line_text)], "does not win"),
    ]:
        with pytest.raises(ys.InputError, match=cause):
            exported(deals)
