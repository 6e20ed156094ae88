"""Pools with difficulties, quotas and short lines, and the stored samples of the format."""

from pathlib import Path

import pytest
from support.pools import quick_pool, read_records, run_command, write_records

import yukon_solver as ys
from yukon_solver.engine.grades import TIERS

DATA = Path(__file__).parents[1] / "data"
QUOTAS = {"easy": 2, "medium": 9, "hard": 4}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return ys.Pool(quick_pool(tmp_path_factory.mktemp("graded") / "pool", 60, grade=True))


def test_each_deal_carries_its_difficulty(graded):
    for deal in graded[:10]:
        grade = ys.difficulty(deal.board)
        assert (deal.difficulty, deal.tier) == (grade.score, grade.tier)
    assert graded.header["difficulty_version"] == grade.version
    assert graded.header["cut_offs"] == list(ys.tier_cut_offs())


def test_filter_splits_the_pool(graded):
    for tier in TIERS:
        assert list(graded.filter(tier)) == [deal for deal in graded if deal.tier == tier] != []
    assert graded.filter("hard")[0].seed not in graded.filter("easy")


def test_quotas_take_the_first_deals_of_each_tier(graded, tmp_path):
    pool = ys.Pool(quick_pool(tmp_path / "pool", None, tiers=QUOTAS, grade=True))
    assert set(pool) == {deal for tier in TIERS for deal in graded.filter(tier)[: QUOTAS[tier]]}
    winnable = [deal for deal in graded if deal.seed <= pool.summary.tried]
    assert pool.summary.surplus == len(winnable) - len(pool) > 0
    assert ys.verify(pool.path).ok


def test_quotas_carry_on_to_the_same_bytes(tmp_path):
    path = quick_pool(tmp_path / "pool", None, tiers=QUOTAS, grade=True, jobs=1)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) * 2 // 3])
    done = run_command(
        *("pool", "--tiers", "hard=4, Easy=2,medium=9", "--max-nodes", 300, "--out", path)
    )
    assert "over their tier's quota" in done.stdout
    assert path.read_bytes() == whole


def test_grading_is_a_setting_of_the_file(graded):
    with pytest.raises(ys.PoolError, match="difficulty_version"):
        quick_pool(graded.path, 70)


@pytest.mark.parametrize(
    ("line", "change", "cause"),
    [
        (2, {"tier": "hard", "difficulty": 0}, "line 2: difficulty 0.0 is easy, not 'hard'"),
        (2, {"difficulty": None}, "line 2: the pool is graded"),
        (1, {"cut_offs": [0.9, 0.1]}, "two rising numbers"),
        (1, {"tiers": {"easy": 1}}, "the header's quota is 1"),
    ],
)
def test_wrong_grade_is_a_fault(graded, tmp_path, line, change, cause):
    records = read_records(graded.path)
    records[line - 1].update(change)
    [fault] = ys.verify(write_records(tmp_path / "pool", records)).faults
    assert cause in str(fault)


def test_short_pool_has_the_same_deals_with_shorter_lines(tmp_path):
    options = {"tiers": "easy=1,medium=2,hard=1", "grade": True, "max_nodes": 100_000}
    first = ys.Pool(quick_pool(tmp_path / "first", None, **options))
    short = ys.Pool(quick_pool(tmp_path / "short", None, short=True, jobs=3, **options))
    assert [deal.seed for deal in short] == [deal.seed for deal in first]
    assert all(a.moves <= b.moves for a, b in zip(short, first, strict=True))
    assert sum(deal.moves for deal in short) < sum(deal.moves for deal in first)
    assert ys.verify(short.path).ok
    alone = quick_pool(tmp_path / "alone", None, short=True, jobs=1, **options)
    assert alone.read_bytes() == short.path.read_bytes()


@pytest.mark.parametrize("name", ["pool-v1.jsonl", "pool-v1-list.jsonl", "pool-v1-cut-offs.jsonl"])
def test_samples_of_version_1_open_whole(name):
    header, *records, summary = read_records(DATA / name)
    pool = ys.Pool(DATA / name)
    assert ys.verify(pool.path).ok
    assert (pool.header, header["version"]) == (header, 1)
    assert [(d.seed, d.code, d.line_text, d.moves, d.difficulty, d.tier) for d in pool] == [
        (r["seed"] and int(r["seed"]), r["code"], r["line"], r["moves"], r["difficulty"], r["tier"])
        for r in records
    ]
    for count in ("tried", "kept", "unwinnable", "unknown", "surplus", "duplicates"):
        assert getattr(pool.summary, count) == summary.get(count, 0)
