"""Saving a rate, carrying on from the file, and retrying its unknowns."""

import codecs
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support.games import FIRST_GAMES

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.engine import DEFAULT_MAX_NODES
from yukon_solver.model.cards import deck_to_code
from yukon_solver.support.storage import single_writer

FROZEN = Path(__file__).parents[1] / "data" / "rate-v1.jsonl"
FIRST = {"seeds": "1-600", "max_nodes": 60}
HIGHER = 400
BLOCK_END = b"}}"


@pytest.fixture
def saved(tmp_path):
    ys.rate(**FIRST, out=tmp_path / "rate.jsonl")
    return tmp_path / "rate.jsonl"


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def cuts(data, start):
    """Lengths that a kill could leave: inside lines, and on both sides of their ends."""
    ends = [at + 1 for at in range(start, len(data)) if data[at] == ord("\n")]
    near_ends = [end + shift for end in (*ends[:2], *ends[-2:]) for shift in (-9, -1, 0)]
    return [start, start + 1, start + 30, ends[len(ends) // 2] + 20, *near_ends]


def refused(path, cause, **call):
    before = path.read_bytes()
    with pytest.raises(ys.InputError, match=cause):
        ys.rate(**call)
    assert path.read_bytes() == before


def never_solves(done, total):
    pytest.fail("it began to solve")


def test_file_lists_the_lost_and_unknown_seeds(saved):
    header, *blocks, summary = records(saved)
    assert (header["format"], header["version"]) == ("yukon-solver-rate", 1)
    batch = ys.solve_many("1-600", max_nodes=60)
    for verdict in ("unwinnable", "unknown"):
        listed = [seed for block in blocks for seed in block[verdict]]
        assert listed
        assert listed == [str(seed) for seed in batch.seeds[batch.verdicts == verdict]]
    assert summary == {"type": "summary", "complete": True, **ys.rate(**FIRST).to_json()}


@pytest.mark.parametrize("jobs", [1, 5])
def test_bytes_do_not_depend_on_jobs(saved, tmp_path, jobs):
    ys.rate(**FIRST, jobs=jobs, out=tmp_path / "other.jsonl")
    assert (tmp_path / "other.jsonl").read_bytes() == saved.read_bytes()


def test_any_cut_resumes_to_the_same_bytes_and_repeats_no_work(saved):
    whole, expected = saved.read_bytes(), ys.load_rate(saved)
    reports = []
    for size in cuts(whole, 0):
        saved.write_bytes(whole[:size])
        reports.clear()
        assert (
            ys.rate(**FIRST, out=saved, progress=lambda done, _: reports.append(done)) == expected
        )
        assert saved.read_bytes() == whole
        assert len(reports[1:]) == whole.count(BLOCK_END) - whole[:size].count(BLOCK_END)


def test_a_command_that_is_interrupted_and_then_killed_carries_on(tmp_path):
    out = tmp_path / "rate.jsonl"
    arguments = ["rate", "--seeds", "1-30000", "--max-nodes", "60", "--out", str(out)]
    out.touch()
    for stop, status in ((signal.SIGINT, 130), (signal.SIGKILL, -9)):
        enough = out.stat().st_size + 2000
        with subprocess.Popen([sys.executable, "-m", "yukon_solver", *arguments]) as process:
            while process.poll() is None and out.stat().st_size < enough:
                time.sleep(0.002)
            process.send_signal(stop)
        assert process.returncode == status
        with pytest.raises(ys.InputError, match="unfinished"):
            ys.load_rate(out)
    assert run(arguments) == 0
    ys.rate("1-30000", max_nodes=60, out=tmp_path / "unbroken.jsonl")
    assert out.read_bytes() == (tmp_path / "unbroken.jsonl").read_bytes()


def test_a_full_disk_loses_nothing(saved, tmp_path):
    out = tmp_path / "full.jsonl"
    script = (
        "import resource; from yukon_solver.cli.app import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)); main()"
    )
    arguments = ["rate", "--seeds", "1-600", "--max-nodes", "60", "--out", str(out)]
    full = subprocess.run(
        [sys.executable, "-B", "-c", script, *arguments], capture_output=True, text=True
    )
    assert (full.returncode, out.stat().st_size) == (2, 5000)
    assert "cannot write" in full.stderr
    assert run(arguments) == 0
    assert out.read_bytes() == saved.read_bytes()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seeds": "1-601"}, "seeds '1-600', not '1-601'"),
        ({"game": "whitehorse"}, "game 'yukon'"),
        ({"dealer": "kpat"}, "dealer 'default'"),
        ({"max_nodes": 61}, "max_nodes 60, not 61"),
        ({"max_seconds": 5}, "max_seconds none"),
        ({"max_memory_mb": 7}, "max_memory_mb"),
    ],
)
def test_other_settings_are_refused(saved, change, cause):
    saved.write_bytes(saved.read_bytes()[:2000])
    refused(saved, cause, **FIRST | change, out=saved)


def test_another_search_version_is_refused(saved, monkeypatch):
    monkeypatch.setattr("yukon_solver.rates.run.SEARCH_VERSION", 0)
    refused(saved, "search_version", **FIRST, out=saved)


def test_a_second_writer_is_refused(saved):
    with single_writer(saved):
        refused(saved, "already writing", **FIRST, out=saved)
        refused(saved, "already writing", retry=saved)


@pytest.mark.parametrize(
    "content",
    [b"notes", b"notes\n", b"\xff\x00", b'{"type":"header"}\n', b'see "yukon-solver-rate"'],
)
def test_another_kind_of_file_is_left_alone(tmp_path, content):
    (out := tmp_path / "mine").write_bytes(content)
    refused(out, "mine", **FIRST, out=out)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"version":1', b'"version":2', "line 1: the file has format version 2"),
        (b'"deals":2,', b'"deals":3,', "line 2: the block's counts"),
        (b'"unknown":[', b'"unknown":[7,', "line 2"),
        (b'"type":"block"', b'"type":"retry"', "line 2"),
        (b"}}\n", b"}\n", "line 2"),
        (b'"deals":600', b'"deals":602', "the summary does not agree"),
        (b'"deals":600', b'"deals":500', "more than 500"),
    ],
)
def test_damage_is_refused_with_its_place(saved, old, new, cause):
    saved.write_bytes(saved.read_bytes().replace(old, new, 1))
    refused(saved, cause, **FIRST, out=saved)


def test_a_file_saved_by_an_editor_still_works(saved):
    text = saved.read_bytes().replace(b"\n", b"\r\n").rstrip()
    saved.write_bytes(codecs.BOM_UTF8 + text)
    assert ys.load_rate(saved) == ys.rate(**FIRST)
    assert ys.rate(retry=saved, max_nodes=HIGHER) == ys.load_rate(saved)


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_retries_merge_to_the_result_of_one_run_at_their_limit(tmp_path, game):
    out = tmp_path / "rate.jsonl"
    unknown = ys.rate(**FIRST, game=game, out=out).unknown
    totals = []
    for limit in (150, HIGHER):
        merged = ys.rate(retry=out, max_nodes=limit, progress=lambda _, n: totals.append(n))
        assert merged == ys.rate("1-600", game=game, max_nodes=limit) == ys.load_rate(out)
        assert totals[-1] == unknown > merged.unknown
        unknown = merged.unknown


def test_a_list_resumes_and_is_retried_without_the_list(tmp_path):
    codes = [deck_to_code(get_dealer("default").deck(seed)) for seed in range(600)]
    out = tmp_path / "rate.jsonl"
    ys.rate(deals=codes, max_nodes=60, out=out)
    whole = out.read_bytes()
    out.write_bytes(whole[: len(whole) // 2])
    refused(out, "other deals", deals=codes[::-1], max_nodes=60, out=out)
    ys.rate(deals=codes, max_nodes=60, out=out)
    assert out.read_bytes() == whole
    assert ys.rate(retry=out, max_nodes=HIGHER) == ys.rate(deals=codes, max_nodes=HIGHER)


def test_a_cut_retry_resumes_to_the_same_bytes(saved):
    start = saved.stat().st_size
    expected = ys.rate(retry=saved, max_nodes=HIGHER)
    whole = saved.read_bytes()
    for size in cuts(whole, start):
        saved.write_bytes(whole[:size])
        assert ys.rate(retry=saved, max_nodes=HIGHER) == expected
        assert saved.read_bytes() == whole


def test_an_unfinished_retry_keeps_its_limits(saved, tmp_path):
    first = ys.load_rate(saved)
    expected = ys.rate(retry=saved, max_nodes=HIGHER)
    saved.write_bytes(saved.read_bytes()[:-2000])
    assert ys.load_rate(saved) == first
    refused(saved, "unfinished retry with max_nodes 400, not 500", retry=saved, max_nodes=500)
    assert ys.rate(retry=saved, max_nodes=500, out=tmp_path / "copy.jsonl").max_nodes == 500
    assert ys.rate(retry=saved) == expected


def test_repeated_calls_solve_nothing_and_change_nothing(saved):
    first, merged = ys.load_rate(saved), ys.rate(retry=saved, max_nodes=HIGHER)
    whole = saved.read_bytes()
    assert ys.rate(**FIRST, out=saved, progress=never_solves) == first
    assert ys.rate("1-600", retry=saved, max_nodes=HIGHER, progress=never_solves) == merged
    assert saved.read_bytes() == whole


def test_a_retry_into_a_copy_leaves_the_original(saved, tmp_path):
    before, copy = saved.read_bytes(), tmp_path / "copy.jsonl"
    refused(saved, "higher limit", retry=saved, max_nodes=60, out=copy)
    assert not copy.exists()
    ys.rate(retry=saved, max_nodes=HIGHER, out=copy)
    copy.write_bytes(copy.read_bytes()[:-2000])
    ys.rate(retry=saved, max_nodes=HIGHER, out=copy)
    assert saved.read_bytes() == before
    ys.rate(retry=saved, max_nodes=HIGHER)
    assert saved.read_bytes() == copy.read_bytes()
    copy.write_text("mine")
    refused(copy, "not a retry of", retry=saved, out=copy)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ({"max_nodes": 60}, "higher limit"),
        ({"max_nodes": 59, "max_memory_mb": 999}, "higher limit"),
        ({"seeds": "1-5"}, "seeds '1-600'"),
        ({"game": "whitehorse"}, "game 'yukon'"),
        ({"dealer": "kpat"}, "dealer 'default'"),
    ],
)
def test_a_retry_that_does_not_fit_is_refused(saved, call, cause):
    refused(saved, cause, retry=saved, **call)


def test_an_unfinished_run_cannot_be_retried(saved):
    saved.write_bytes(saved.read_bytes()[:2000])
    refused(saved, "unfinished, at [0-9]+ of 600 deals", retry=saved)


@pytest.mark.parametrize(("first", "expected"), [(1, DEFAULT_MAX_NODES), (10**6, 10**7)])
def test_a_retry_without_a_limit_raises_it_once(tmp_path, first, expected):
    ys.rate(1, max_nodes=first, out=(out := tmp_path / "rate.jsonl"))
    assert [ys.rate(retry=out).max_nodes for _ in range(2)] == [expected, expected]


def test_show_reports_and_plots_without_solving(saved, tmp_path, monkeypatch, capsys):
    merged = ys.rate(retry=saved, max_nodes=HIGHER, plot=tmp_path / "solved.svg")
    monkeypatch.delattr("yukon_solver.rates.blocks.solve_chunk")
    assert run(["rate", "--show", str(saved), "--plot", str(tmp_path / "read.svg"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == merged.to_json()
    assert (tmp_path / "read.svg").read_bytes() == (tmp_path / "solved.svg").read_bytes()


def test_a_plot_never_replaces_the_rate_file(saved):
    out = saved.rename(saved.with_suffix(".svg"))
    refused(out, "would replace", **FIRST, out=out, plot=out)


def test_the_frozen_sample_opens_and_can_be_retried(tmp_path):
    result = ys.load_rate(FROZEN)
    assert (result.seeds, result.max_nodes, result.search_version) == ("1-24", 500, 1)
    assert (result.winnable, result.unwinnable, result.unknown) == (20, 1, 3)
    assert (60, 13, 1) in result.effort
    merged = ys.rate(retry=shutil.copy(FROZEN, tmp_path), max_nodes=5000)
    assert merged.deals == 24
    assert merged.winnable >= result.winnable
    assert merged.max_nodes == 5000
