"""A rebuild, however it ends, never gives a published day another deal."""

import json
import shutil
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import pytest
from support.folders import contents, open_files, stopping_points
from support.web import SAMPLE_POOLS

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.site import writing

YUKON, WHITEHORSE = SAMPLE_POOLS["yukon"], SAMPLE_POOLS["whitehorse"]
PUBLISHED = [date.today() - timedelta(back) for back in range(-1, 20)]
DAY_ONE = PUBLISHED[-1]


@pytest.fixture(autouse=True)
def small_page(tmp_path_factory, monkeypatch):
    static = tmp_path_factory.mktemp("static")
    (static / "js").mkdir()
    for name in ("index.html", "rules.html", "js/main.js", "sw.js"):
        (static / name).write_text(name)
    monkeypatch.setattr(writing, "STATIC", static)
    monkeypatch.setattr(writing, "GAMES", ["yukon"])


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


def index(site, game="yukon"):
    return json.loads((site / "pools" / game / "index.json").read_text())


def deals(site):
    return json.loads((site / "pools/yukon/deals/0.json").read_text())


def codes_on(days, site):
    """By the rule of pool.js."""
    usual = [{"from": "1970-01-01", "position": 0, "count": index(site)["count"]}]
    periods, codes = index(site).get("calendar", usual), []
    for day in days:
        period = [period for period in periods if period["from"] <= str(day)][-1]
        position = period["position"] + (day - date.fromisoformat(period["from"])).days
        codes.append(deals(site)[position % period["count"]]["code"])
    return codes


@pytest.mark.parametrize("day_one", [None, DAY_ONE])
def test_a_rebuild_keeps_the_calendar_as_the_pool_grows(site, day_one):
    pool = ys.Pool(YUKON)
    ys.make_site(site, pool[2:5], games=(), day_one=day_one)
    before, published = contents(site), codes_on(PUBLISHED, site)
    ys.make_site(site, pool[2:5], games=())
    assert contents(site) == before
    for _ in range(2):
        assert run(["site", "--out", str(site), "--game=yukon", f"--pool={YUKON}"]) == 0
        assert codes_on(PUBLISHED, site) == published
    coming = [PUBLISHED[0] + timedelta(days) for days in range(1, len(pool) + 2)]
    assert set(codes_on(coming, site)) == set(pool.codes())


@pytest.mark.parametrize("change", [[], [f"--pool={YUKON}", "--day-one=2020-01-01"]])
def test_other_deals_or_another_day_one_need_no_extend(site, change, tmp_path, capsys):
    ys.make_pool(tmp_path / "own", 3, first_seed=10**9, grade=False)
    ys.make_site(site, YUKON if change else tmp_path / "own", games=(), day_one=DAY_ONE)
    before, command = contents(site), ["site", "--out", str(site), "--game=yukon", *change]
    assert run(command) == 2
    assert "--no-extend" in capsys.readouterr().err
    assert contents(site) == before
    assert run([*command, "--no-extend"]) == 0
    assert index(site).get("calendar", [{}])[0].get("from") == ("2020-01-01" if change else None)


def test_a_new_game_shares_day_one_and_a_dropped_one_keeps_its_days(site):
    ys.make_site(site, YUKON, games=(), day_one=DAY_ONE)
    before = contents(site / "pools/yukon")
    ys.make_site(site, WHITEHORSE, games=())
    assert index(site, "whitehorse")["calendar"][0]["from"] == str(DAY_ONE)
    assert "yukon" not in (site / "js/offered.js").read_text()
    assert contents(site / "pools/yukon") == before
    ys.make_site(site, WHITEHORSE, games=(), extend=False)
    assert not (site / "pools/yukon").exists()


def test_a_damaged_index_does_not_start_the_calendar_afresh(site):
    ys.make_site(site, YUKON, games=(), day_one=DAY_ONE)
    (site / "pools/yukon/index.json").write_text("{")
    with pytest.raises(ys.InputError, match="--no-extend"):
        ys.make_site(site, YUKON, games=(), overwrite=True)


@pytest.mark.parametrize("is_rebuild", [False, True])
def test_the_same_call_finishes_the_job_after_a_kill_at_any_point(site, is_rebuild):
    if is_rebuild:
        ys.make_site(site, ys.Pool(YUKON)[2:5], games=(), day_one=DAY_ONE)
    call = {"pools": YUKON, "games": (), "day_one": None if is_rebuild else DAY_ONE}
    with stopping_points(site) as killed:
        ys.make_site(site, **call)
    assert len(killed) > 12
    for folder in killed:
        ys.make_site(folder, **call)
        assert contents(folder) == contents(site)


@pytest.fixture
def interrupt(site, tmp_path, monkeypatch):
    """Rebuilds a small site, with Ctrl-C at a given move. Says whether the move was reached."""
    ys.make_site(tmp_path / "old", ys.Pool(YUKON)[2:5], games=(), day_one=DAY_ONE)
    replace = Path.replace

    def rebuild(stop):
        moves = iter(range(stop))

        def move(source, target):
            if next(moves, None) is None:
                raise KeyboardInterrupt
            return replace(source, target)

        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(tmp_path / "old", site)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", move)
            return run(["site", "--out", str(site), "--game=yukon", f"--pool={YUKON}"]) == 130

    return rebuild


def test_the_same_call_finishes_the_job_after_ctrl_c_at_any_point(site, interrupt):
    assert not interrupt(1000)
    whole, stop = contents(site), 0
    while interrupt(stop):
        ys.make_site(site, YUKON, games=())
        assert contents(site) == whole
        stop += 1
    assert stop > 10


def test_an_edit_after_an_interruption_is_kept(site, interrupt):
    assert interrupt(2)
    (site / "index.html").write_text("mine")
    with pytest.raises(ys.InputError, match="--overwrite"):
        ys.make_site(site, YUKON, games=())
    assert (site / "index.html").read_text() == "mine"
    ys.make_site(site, YUKON, games=(), overwrite=True)
    assert index(site)["calendar"][0]["from"] == str(DAY_ONE)


def test_a_new_calendar_mixes_a_pool_of_quotas_evenly(site, tmp_path):
    pool, even = tmp_path / "pool", Counter(easy=1, medium=1, hard=1)
    for quota in (8, 14):
        ys.make_pool(pool, tiers=dict.fromkeys(even, quota), max_nodes=2000)
        earlier = deals(site) if site.exists() else []
        ys.make_site(site, pool, games=(), day_one=DAY_ONE)
        tiers = [deal["tier"] for deal in deals(site)]
        assert deals(site)[: len(earlier)] == earlier
        assert tiers != [deal.tier for deal in ys.Pool(pool)]
        assert all(Counter(tiers[at : at + 3]) == even for at in range(0, 3 * quota, 3))

    def exported(**options):
        ys.export_pool(pool, out := tmp_path / "out", format="jsonl", overwrite=True, **options)
        return [json.loads(row)["tier"] for row in out.read_text().splitlines()]

    assert Counter(exported(day_one=DAY_ONE)[-3:]) == even
    assert exported() == [deal.tier for deal in ys.Pool(pool)]


def test_other_pools_keep_their_order(site, tmp_path):
    ys.make_pool(tmp_path / "pool", 20, max_nodes=2000)
    ys.make_site(site, tmp_path / "pool", games=(), day_one=DAY_ONE)
    assert [deal["code"] for deal in deals(site)] == list(ys.Pool(tmp_path / "pool").codes())


def test_the_pools_that_are_returned_can_be_read_but_hold_no_file(site, tmp_path):
    own, game = shutil.copy(YUKON, tmp_path / "own"), "whitehorse:draw=1"
    first = ys.make_site(site, own, games=game)
    second = ys.make_site(site, own, games=game)
    assert list(first["yukon"]) == list(second["yukon"]) == list(ys.Pool(YUKON))
    assert first[game][0] == second[game][0]
    assert open_files(tmp_path) == []
