"""`--regrade` changes a pool's grades, and nothing else in it."""

import shutil
from pathlib import Path

import pytest
from support.pools import codes_of, quick_pool, read_records, write_records

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.engine.grades import DIFFICULTY_VERSION

DATA = Path(__file__).parents[1] / "data"
GRADES = {"difficulty", "tier", "difficulty_version", "tiers", "cut_offs"}


def sample(name, folder):
    return Path(shutil.copy(DATA / name, folder))


def all_but_grades(path):
    return [{key: one[key] for key in one.keys() - GRADES} for one in read_records(path)]


def assert_graded_afresh(path):
    pool = ys.Pool(path)
    assert ys.verify(path).faults == ()
    assert pool.header["cut_offs"] == list(ys.tier_cut_offs(pool.game))
    assert pool.header["tiers"] is None
    for deal in pool:
        fresh = ys.Difficulty(deal.difficulty, deal.tier, deal.difficulty_version)
        assert ys.difficulty(deal.board) == fresh


@pytest.mark.parametrize("name", ["pool-v1.jsonl", "pool-v1-list.jsonl"])
def test_the_samples_of_the_first_release(name, tmp_path):
    path = sample(name, tmp_path)
    before = all_but_grades(path)
    assert run(["pool", "--regrade", "--out", str(path)]) == 0
    assert all_but_grades(path) == before
    assert_graded_afresh(path)


def test_two_versions_become_one_and_the_pool_grows_without_its_quotas(tmp_path):
    path, options = sample("pool-v1.jsonl", tmp_path), {"first_seed": 2**63, "grade": True}
    quick_pool(path, None, tiers="easy=4,medium=4,hard=4", **options)
    assert {deal.difficulty_version for deal in ys.Pool(path)} == {1, DIFFICULTY_VERSION}
    codes, notes = list(ys.Pool(path).codes()), []
    quick_pool(path, 15, regrade=True, note=notes.append, **options)
    assert list(ys.Pool(path).codes())[:12] == codes
    assert len(ys.Pool(path)) == 15
    assert "no longer has quotas" in notes[1]
    assert_graded_afresh(path)


def test_a_list_gets_back_what_its_quotas_turned_away(tmp_path):
    options = {"deals": codes_of(range(1, 31)), "grade": True}
    path = quick_pool(tmp_path / "pool", None, tiers="easy=1,medium=1,hard=20", **options)
    quick_pool(path, None, tiers="easy=3,medium=1,hard=20", **options)
    ys.make_pool(path, regrade=True)
    assert_graded_afresh(path)
    everything = ys.Pool(quick_pool(tmp_path / "all", None, **options))
    assert set(ys.Pool(quick_pool(path, None, **options))) == set(everything)
    assert_graded_afresh(path)


@pytest.mark.parametrize("is_finished", [True, False])
def test_an_ungraded_pool_becomes_the_graded_one(tmp_path, is_finished):
    path = quick_pool(tmp_path / "pool", 150)
    path.write_bytes(path.read_bytes()[: None if is_finished else -2000])
    ys.make_pool(path, regrade=True, jobs=2)
    whole = quick_pool(tmp_path / "graded", 150, grade=True).read_bytes()
    assert whole.startswith(path.read_bytes())
    assert quick_pool(path, 150, grade=True).read_bytes() == whole


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        ((0, {"difficulty_version": 99}), {}, "later yukon-solver"),
        ((3, {"line": "AS-F", "moves": 1}), {}, "line 4: the line does not win"),
        ((0, {}), {"game": "klondike"}, "is for yukon, not klondike"),
        ((0, {}), {"count": 9}, "other settings"),
        ((0, {}), {"count": 2, "max_nodes": 300}, "already holds 5 deals"),
        ((0, {}), {"overwrite": True}, "not with --overwrite"),
        ((0, {}), {"grade": False}, "--no-grade"),
    ],
)
def test_a_refusal_leaves_the_file_alone(tmp_path, change, options, cause):
    records = read_records(quick_pool(tmp_path / "pool", 5, grade=True))
    records[0].update(difficulty_version=1, cut_offs=None)
    records[change[0]].update(change[1])
    path = write_records(tmp_path / "pool", records)
    before = path.read_bytes()
    with pytest.raises(ys.InputError, match=cause):
        ys.make_pool(path, regrade=True, **options)
    assert path.read_bytes() == before


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ys.PoolError, match="absent"):
        ys.make_pool(tmp_path / "absent", regrade=True)
