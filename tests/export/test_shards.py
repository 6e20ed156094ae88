"""JSON shards: what is written, and what the page's reader makes of it."""

import json
import shutil
import zlib
from dataclasses import replace
from datetime import date

import pytest
from support.web import SAMPLE_POOLS, SITE_DATA, ask_javascript, served

import yukon_solver as ys
from yukon_solver.export.shards import write_shards

DEALS = list(ys.Pool(SAMPLE_POOLS["yukon"]))
FROZEN = SITE_DATA / "shards-v1"
SAME_CHECKSUM = (
    "JoDSfgrCuUayIVXsWFPdZbTkzOectHMlGpvQnNAjRqmxhEBKwYiL",
    "yfJIFjGvbxLUTPsMwlYnurteWDoOZpQkcahBSEqNCVgiXmHRzKAd",
)


def write(deals, out, lines=True, shard_size=4):
    write_shards(deals, out, game="yukon", dealer="default", lines=lines, shard_size=shard_size)
    return json.loads((out / "index.json").read_text())


def ask(folder, *calls):
    with served(folder) as url:
        return ask_javascript("pool", url, calls)


def numbered(count):
    """Stand-ins with distinct codes: the format does not look inside a deal."""
    tiers = ("easy", "easy", "hard")
    return [replace(DEALS[0], seed=n, code=f"deal{n}", tier=tiers[n % 3]) for n in range(count)]


def test_frozen_sample_is_read_whole():
    calls = [("at", at) for at in range(len(DEALS))] + [("find", deal.code) for deal in DEALS]
    hard = [deal for deal in DEALS if deal.tier == "hard"]
    calls += [("at", at, "hard") for at in range(len(hard))]
    for (answer, _), deal in zip(ask(FROZEN, *calls), DEALS * 2 + hard, strict=True):
        assert answer == {
            "seed": str(deal.seed),
            "code": deal.code,
            "moves": deal.moves,
            "difficulty": deal.difficulty,
            "tier": deal.tier,
            "line": deal.line_text,
        }


def test_writer_still_makes_the_frozen_sample(tmp_path):
    def contents(folder):
        return {p.relative_to(folder): json.loads(p.read_text()) for p in folder.rglob("*.json")}

    write(DEALS, tmp_path)
    assert contents(tmp_path) == contents(FROZEN)


def test_each_question_loads_one_shard(tmp_path):
    index = write(numbered(300), tmp_path)
    assert (index["count"], index["tiers"]) == (300, {"easy": 200, "hard": 100})
    found, hard, absent = ask(tmp_path, ("find", "deal299"), ("at", 90, "hard"), ("find", "other"))
    bucket = zlib.crc32(b"deal299") % index["buckets"]
    assert found[0]["seed"] == "299"
    assert found[1] == ["index.json", f"lookup/{bucket}.json", "deals/74.json"]
    assert hard[0]["seed"] == "272"
    assert hard[1] == ["index.json", "tiers/hard-2.json", "deals/68.json"]
    assert absent[0] is None
    assert len(absent[1]) == 2


def test_a_shared_checksum_is_not_a_match(tmp_path):
    first, second = SAME_CHECKSUM
    assert zlib.crc32(first.encode()) == zlib.crc32(second.encode())
    write([replace(DEALS[0], code=first)], tmp_path / "one")
    write([replace(DEALS[0], code=code) for code in SAME_CHECKSUM], tmp_path / "both")
    assert ask(tmp_path / "one", ("find", second))[0][0] is None
    assert ask(tmp_path / "both", ("find", second))[0][0]["code"] == second


def test_deal_of_the_day_changes_at_local_midnight():
    times = ("2027-03-01T00:00", "2027-03-01T23:59", "2027-03-02T00:00")
    day = (date(2027, 3, 1) - date(1970, 1, 1)).days
    codes = [answer["code"] for answer, _ in ask(FROZEN, *(("ofTheDay", t) for t in times))]
    assert codes == [DEALS[at % len(DEALS)].code for at in (day, day, day + 1)]


def test_reader_refuses_a_newer_version(tmp_path):
    index = shutil.copytree(FROZEN, tmp_path / "shards") / "index.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | {"version": 2}))
    assert "version 2" in ask(index.parent, ("at", 0))[0][0]


def test_without_lines_grades_or_seeds(tmp_path):
    deal = replace(DEALS[0], seed=None, difficulty=None, tier=None)
    index = write([deal], tmp_path, lines=False)
    assert (index["lines"], index["tiers"]) == (False, {})
    assert json.loads((tmp_path / "deals" / "0.json").read_text()) == [
        {"seed": None, "code": deal.code, "moves": deal.moves, "difficulty": None, "tier": None}
    ]


def test_no_deals(tmp_path):
    assert write([], tmp_path)["count"] == 0
    assert ask(tmp_path, ("find", DEALS[0].code))[0][0] is None


def test_shards_are_written_while_deals_still_arrive(tmp_path):
    def deals():
        yield from DEALS[:5]
        assert [path.name for path in tmp_path.rglob("*.json")] == ["0.json"]

    assert write(deals(), tmp_path)["count"] == 5


def test_id_follows_the_content(tmp_path):
    assert write(DEALS, tmp_path / "a")["id"] != write(DEALS[::-1], tmp_path / "b")["id"]


def test_refuses_a_folder_in_use_and_a_tier_that_is_a_path(tmp_path):
    with pytest.raises(ys.InputError, match="tier"):
        write([replace(DEALS[0], tier="../up")], tmp_path)
    with pytest.raises(ys.InputError, match="new or empty folder"):
        write(DEALS, tmp_path)
