"""Extending a pool with higher quotas or a later release, and giving up on one that cannot grow."""

import re
import shutil
from collections import Counter
from pathlib import Path

import pytest
from support.pools import codes_of, quick_pool, read_records, write_records

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.engine import SEARCH_VERSION
from yukon_solver.engine.grades import DIFFICULTY_VERSION
from yukon_solver.pool import patience, resume

DATA = Path(__file__).parents[1] / "data"
LOW = {"easy": 2, "medium": 2, "hard": 2}
HIGH = {"easy": 6, "medium": 2, "hard": 4}


def with_quotas(path, tiers, **options):
    return quick_pool(path, None, tiers=tiers, grade=True, **options)


def without_summary(path):
    return path.read_bytes().rpartition(b'{"type":"summary"')[0]


def every_cut_gives_the_same_bytes(path, start, extend):
    whole = path.read_bytes()
    for cut in range(start, len(whole), 450):
        path.write_bytes(whole[:cut])
        assert extend().read_bytes() == whole


def test_higher_quotas_add_to_the_end_and_say_where(tmp_path):
    before = without_summary(path := with_quotas(tmp_path / "pool", LOW))
    pool = ys.Pool(with_quotas(path, HIGH))
    assert path.read_bytes().startswith(before)
    assert Counter(deal.tier for deal in pool) == HIGH
    assert pool.changes == {6: {"tiers": HIGH}}
    assert ys.verify(path).faults == ()
    every_cut_gives_the_same_bytes(path, len(before), lambda: with_quotas(path, HIGH))
    with pytest.raises(ys.PoolError, match="already holds 6 easy deals"):
        with_quotas(path, HIGH | {"easy": 5, "hard": 9})
    with pytest.raises(ys.PoolError, match="its tiers is"):
        quick_pool(path, 20, grade=True)


def test_a_pool_made_by_count_can_be_topped_up_by_tier(tmp_path):
    path = quick_pool(tmp_path / "pool", 2, grade=True)
    assert Counter(deal.tier for deal in ys.Pool(with_quotas(path, HIGH))) == HIGH
    assert ys.verify(path).faults == ()


def test_higher_quotas_take_back_the_surplus_of_a_list(tmp_path):
    deals = [(f"no. {seed}", code) for seed, code in enumerate(codes_of(range(30)))]
    low, high = {"easy": 1, "medium": 30, "hard": 1}, {"easy": 30, "medium": 30, "hard": 3}
    before = without_summary(path := with_quotas(tmp_path / "pool", low, deals=deals))
    grown = ys.Pool(with_quotas(path, high, deals=deals))
    fresh = ys.Pool(with_quotas(tmp_path / "fresh", high, deals=deals))
    assert path.read_bytes().startswith(before)
    assert (set(grown), grown.summary) == (set(fresh), fresh.summary)
    assert list(grown) != list(fresh)
    assert ys.verify(path).faults == ()
    every_cut_gives_the_same_bytes(path, len(before), lambda: with_quotas(path, high, deals=deals))


@pytest.mark.parametrize("is_finished", [True, False])
def test_an_earlier_search_and_grade_are_carried_on(tmp_path, is_finished):
    header, *deals, summary = read_records(quick_pool(tmp_path / "pool", 5, grade=True))
    header.update(search_version=0, difficulty_version=0, cut_offs=None)
    deals[0].update(difficulty=0.0, tier="hard")  # That grade had other cut-offs.
    path = write_records(tmp_path / "pool", [header, *deals, *[summary] * is_finished])
    before, notes = path.read_bytes().partition(b'{"type":"summary"')[0], []
    pool = ys.Pool(quick_pool(path, 9, grade=True, note=notes.append))
    assert path.read_bytes().startswith(before)
    now = {"search_version": SEARCH_VERSION, "difficulty_version": DIFFICULTY_VERSION}
    now["cut_offs"] = ys.tier_cut_offs()
    assert (len(pool), pool.changes) == (9, {5: now})
    assert "search_version, difficulty_version and cut_offs" in notes[1]
    assert "--regrade" in notes[2]
    assert ys.verify(path).faults == ()
    every_cut_gives_the_same_bytes(path, len(before), lambda: quick_pool(path, 9, grade=True))

    records = read_records(path)
    records[8].update(difficulty=0.0, tier="hard")
    records[9].update(search_version=0)
    faults = ys.verify(write_records(path, records)).faults
    assert [fault.line for fault in faults] == [9, 10]


def test_the_samples_of_the_first_release_can_be_extended(tmp_path):
    path = Path(shutil.copy(DATA / "pool-v1.jsonl", tmp_path))
    before = without_summary(path)
    assert len(ys.Pool(with_quotas(path, HIGH, first_seed=2**63))) == 12
    assert path.read_bytes().startswith(before)
    assert ys.verify(path).faults == ()


def test_overwrite_reads_no_deal_of_a_finished_pool(tmp_path, monkeypatch):
    whole = quick_pool(path := tmp_path / "pool").read_bytes()
    monkeypatch.setattr(resume, "read_deal", lambda *_: pytest.fail("it read the old pool"))
    reports = []
    quick_pool(path, overwrite=True, progress=lambda kept, _: reports.append(kept))
    assert (reports[0], path.read_bytes()) == (0, whole)


def test_a_game_that_is_never_won_is_remarked_on_and_given_up(tmp_path, capsys):
    arguments = ["--game", "yukon:lift=card,empty=none", "--give-up-after", "1500"]
    assert run(["pool", "--count", "5", "--out", str(tmp_path / "pool"), *arguments]) == 2
    said = capsys.readouterr().err
    assert "Still looking for a winnable deal" in said
    # It looks up after each batch, and their sizes follow the machine's speed.
    in_vain = re.search(r"no winnable deal was found in ([\d,]+) seeds", said)[1]
    assert 1500 <= int(in_vain.replace(",", "")) < 10_000


def test_a_pool_that_was_given_up_can_be_finished_with_what_it_has(tmp_path):
    options = {"max_nodes": 60, "jobs": 1}
    with pytest.raises(ys.InputError, match=r"ask for only the [\d,]+ kept") as refusal:
        quick_pool(tmp_path / "pool", 10**4, give_up_after=1, **options)
    kept = len(read_records(tmp_path / "pool")) - 1
    assert f"only the {kept:,} kept" in str(refusal.value)
    assert len(ys.Pool(quick_pool(tmp_path / "pool", kept, **options))) == kept


def test_a_slow_search_is_remarked_on_without_waiting_for_many_deals(tmp_path, monkeypatch):
    monkeypatch.setattr(patience, "_FIRST_NOTE_SECONDS", 0)
    notes = []
    quick_pool(tmp_path / "pool", None, deals=codes_of(range(9)), max_nodes=0, note=notes.append)
    assert notes[0].startswith("Still looking for a winnable deal: of ")
