"""Extending and merging rate files, and running to a precision."""

import json
import shutil
from pathlib import Path

import pytest
from support.pools import codes_of, read_records

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.dealing.dealers import get_dealer

DATA = Path(__file__).parents[1] / "data"
FEW_NODES = {"max_nodes": 60}
GAMES = ["yukon", "russian"]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def half_width(result):
    low, high = result.interval
    return 50 * (high - low)


def interrupt_after(deals):
    def progress(done, total):
        if done > deals:
            raise KeyboardInterrupt

    return progress


def test_an_extension_solves_only_new_seeds_and_survives_an_interruption():
    before, seen = ys.rate("1-40", **FEW_NODES, out="rate"), []
    shutil.copy("rate", "unbroken")
    with pytest.raises(KeyboardInterrupt):
        ys.rate("1-90,200", **FEW_NODES, out="rate", progress=interrupt_after(59))
    assert ys.load_rate("rate") == before
    result = ys.rate("1-90,200", **FEW_NODES, out="rate", progress=lambda *now: seen.append(now))
    assert (seen[0], seen[-1]) == ((60, 91), (91, 91))
    assert result == ys.load_rate("rate") == ys.rate("1-90,200", **FEW_NODES)
    ys.rate("1-90,200", **FEW_NODES, out="unbroken", jobs=1)
    assert contents() == dict.fromkeys(["rate", "unbroken"], Path("rate").read_bytes())


def test_an_extension_goes_through_the_retries():
    ys.rate("1-40", **FEW_NODES, out="rate", table="table.csv")
    for limit in (100, 400):
        ys.rate(retry="rate", max_nodes=limit, table="table.csv")
    notes = []
    ys.rate("1-90", **FEW_NODES, out="rate", table="table.csv", note=notes.append)
    assert "--show" in notes[0]
    assert ys.load_rate("rate", table="table.csv") == ys.rate(
        "1-90", max_nodes=400, table="one.csv"
    )
    assert Path("table.csv").read_bytes() == Path("one.csv").read_bytes()


def test_a_list_that_has_grown_extends_its_file():
    codes = codes_of(range(30))
    ys.rate(deals=codes[:10], **FEW_NODES, out="rate")
    with pytest.raises(ys.RateFileError, match="other deals"):
        ys.rate(deals=codes[1:], **FEW_NODES, out="rate")
    assert ys.rate(deals=codes, **FEW_NODES, out="rate") == ys.rate(deals=codes, **FEW_NODES)
    assert ys.rate(retry="rate", max_nodes=400) == ys.rate(deals=codes, max_nodes=400)


@pytest.mark.parametrize(
    ("sample", "own", "options"),
    [("rate-v1.jsonl", 24, FEW_NODES), ("rate-v2.jsonl", 6, {"no_peek": True})],
)
def test_a_released_file_is_extended_and_merged(sample, own, options):
    shutil.copy(DATA / sample, "old")
    ys.rate(own + 1, **options, out="new")
    if "max_nodes" in options:
        ys.rate(retry="new", max_nodes=500)
    old, new = ys.load_rate("old"), ys.load_rate("new")
    (total,) = ys.load_rates(["old", "new"], merge=True)
    assert total.counts == {name: old.counts[name] + new.counts[name] for name in old.counts}
    ys.rate(f"1-{own + 1}", **options, out="old")
    assert ys.load_rate("old").counts == total.counts
    assert read_records(Path("old"))[1:own] == read_records(DATA / sample)[1:own]


def test_merged_files_are_one_run(capsys):
    for name, seeds in (("a", "41-70"), ("b", "1-40")):
        ys.rate(seeds, **FEW_NODES, out=name, table="table.csv")
        ys.rate(retry=name, max_nodes=400, table="table.csv")
    whole = ys.rate("1-70", max_nodes=400, table="one.csv")
    command = "rate --show a --show b --merge --json --out sum --table table.csv"
    for _ in range(2):
        assert run(command.split()) == 0
        assert json.loads(capsys.readouterr().out) == whole.to_json()
    assert Path("table.csv").read_bytes() == Path("one.csv").read_bytes()
    assert ys.load_rate("sum") == whole
    assert ys.rate(retry="sum", max_nodes=900) == ys.rate("1-70", max_nodes=900)

    ys.rate("71-80", max_nodes=400, out="direct")
    assert ys.load_rates(["a", "b", "direct"], merge=True) == [ys.rate("1-80", max_nodes=400)]
    with pytest.raises(ys.RateFileError, match="different retries"):
        ys.load_rates(["a", "direct"], merge=True, out="other")


def test_comparisons_are_extended_and_merged_game_by_game():
    whole = [rate.to_json() for rate in ys.compare_rates(GAMES, "1-30")]
    for name, seeds in (("a", "1-10"), ("b", "11-30")):
        ys.compare_rates(GAMES, seeds, out=name)
    for rates in (
        ys.load_rates(["a", "b"], merge=True, out="sum"),
        ys.load_rates("sum"),
        ys.compare_rates(GAMES, "1-30", out="a"),
    ):
        assert [rate.to_json() for rate in rates] == whole


@pytest.mark.parametrize(
    ("other", "arguments", "cause"),
    [
        ({"seeds": "4-9"}, "--show a --show b --merge", "overlap in 2 of their seeds"),
        ({}, "--show a --show a --merge", "overlap in 5"),
        ({"game": "russian"}, "--show a --show b --merge", "game 'russian', not 'yukon'"),
        ({"dealer": "kpat"}, "--show a --show b --merge", "dealer 'kpat'"),
        ({"max_nodes": 7}, "--show a --show b --merge", "max_nodes 7"),
        ({"certify": True}, "--show a --show b --merge", "with --certify"),
        ({"seeds": None, "deals": codes_of([9])}, "--show a --show b --merge", "of a list"),
        ({}, "--show a --show b --merge --out a", "already exists"),
        ({}, "--show a --out c", "only with --merge"),
        ({}, "--seeds 1 --merge", "--show"),
        ({}, "--seeds 1-4 --out a", "begin with its own"),
        ({}, "--seeds 0-9 --out a", "begin with its own"),
        ({}, "--seeds 1-9 --out a --max-nodes 7", "max_nodes"),
        ({}, "--seeds 1-9 --out a --game russian", "game 'yukon'"),
        ({}, "--precision 5 --out b", "seeds '6'"),
        ({}, "--precision 5 --seeds 1", "its own seeds"),
        ({}, "--precision 5 --retry a", "adds no deals"),
        ({}, "--precision 0", "from 0.0001 to 50"),
        ({}, "--precision nan", "from 0.0001 to 50"),
        ({}, "--precision 5 --first-seed 1-2", "one number"),
        ({}, "--seeds 1 --first-seed 2", "only with --precision"),
        ({}, "--seeds 1 --table t.csv --summary t.csv", "would replace"),
    ],
)
def test_what_does_not_add_up_is_refused(other, arguments, cause, capsys):
    ys.rate("1-5", out="a")
    ys.rate(**{"seeds": 6, **other}, out="b")
    before = contents()
    assert run(["rate", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert contents() == before


def test_a_precision_gives_one_file_whatever_the_jobs_and_interruptions():
    call, seen = {"precision": 3, "first_seed": 1001}, []
    result = ys.rate(**call, out="rate", jobs=1, progress=lambda *now: seen.append(now))
    assert 2.8 < half_width(result) <= 3
    assert result == ys.load_rate("rate") == ys.rate(range(1001, 1001 + result.deals))
    assert seen[-1] == (result.deals, result.deals)
    assert [done for done, _ in seen] == sorted(done for done, total in seen if done <= total)
    whole = Path("rate").read_bytes()
    for deals in (50, 150, result.deals - 1):
        with pytest.raises(KeyboardInterrupt):
            ys.rate(**call, out="broken", jobs=3, progress=interrupt_after(deals))
    Path("rate").write_bytes(whole[: len(whole) // 2])
    assert ys.rate(**call, out="broken") == ys.rate(**call, out="rate") == result
    assert contents() == {"rate": whole, "broken": whole}
    assert ys.rate(**call | {"precision": 4}, out="rate") == result
    assert half_width(ys.rate(**call | {"precision": 2.7}, out="rate")) <= 2.7


def test_a_comparison_runs_until_its_differences_are_narrow():
    call = {"games": ["yukon", "yukon:take-back=yes"], "precision": 1.5, "max_nodes": 50_000}
    first, second = ys.compare_rates(**call, out="unbroken")
    assert half_width(second.difference) <= 1.5 < half_width(first)
    with pytest.raises(KeyboardInterrupt):
        ys.compare_rates(**call, out="broken", progress=interrupt_after(2 * first.deals - 5))
    ys.compare_rates(**call, out="broken")
    assert contents("broken") == contents("unbroken")


def test_too_many_unknowns_stop_a_run_until_they_are_retried(capsys):
    arguments = ["rate", "--precision", "4", "--max-nodes", "60", "--out", "rate", "--json"]
    assert run(arguments) == 2
    printed = capsys.readouterr()
    assert f"{json.loads(printed.out)['unknown']} unknown verdicts" in printed.err
    ys.rate(retry="rate", max_nodes=100_000)
    assert run(arguments) == 0
    assert half_width(ys.load_rate("rate")) <= 4


def test_a_run_stops_where_the_seeds_end():
    with pytest.raises(ys.PrecisionError, match="ran out after 5 deals") as stop:
        ys.rate(precision=1, first_seed=get_dealer("default").last_seed - 4)
    assert stop.value.rates[0].deals == 5
