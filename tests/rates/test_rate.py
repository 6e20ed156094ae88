"""What a rate counts, and its interval."""

import json
import math
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import FIRST_GAMES
from support.pools import codes_of

import yukon_solver as ys
from yukon_solver.cli.app import run
from yukon_solver.engine import SEARCH_VERSION
from yukon_solver.rates.interval import format_interval, format_share
from yukon_solver.rates.plot import draw
from yukon_solver.support.intervals import rate_interval

FEW_NODES = 80


def counts(result):
    return result.winnable, result.unwinnable, result.unknown


@pytest.mark.parametrize(
    ("won", "deals", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_interval_without_unknowns_is_wilsons(won, deals, expected):
    assert rate_interval(won, 0, deals) == pytest.approx(expected, abs=5e-5)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.integers(0, 10**6), st.integers(1, 10**6))
def test_each_end_is_196_standard_errors_from_its_worst_case(won, lost, unknown):
    deals = won + lost + unknown
    low, high = rate_interval(won, unknown, deals)
    assert 0 <= low <= won / deals < (won + unknown) / deals <= high <= 1
    for end, observed in ((low, won), (high, won + unknown)):
        error = math.sqrt(end * (1 - end) / deals)
        assert abs(observed / deals - end) == pytest.approx(1.959964 * error, rel=1e-5)


def test_printing_never_narrows_an_interval_or_hides_a_deal():
    assert format_interval((0.892389, 0.893611)) == "89.23% to 89.37%"
    assert format_interval((0.998812, 0.998951)) == "99.881% to 99.896%"
    assert format_share(1, 1_000_000) == "0.0001%"
    assert format_share(999_999, 1_000_000) == "99.9999%"


@pytest.mark.parametrize("game", FIRST_GAMES)
@pytest.mark.parametrize("dealer", ["default", "mulberry32"])
def test_counts_are_those_of_the_solver(game, dealer):
    options = {"game": game, "dealer": dealer, "max_nodes": FEW_NODES}
    result = ys.rate("1-600,1000", **options)
    verdicts = Counter(ys.solve_many([*range(1, 601), 1000], **options).verdicts.tolist())
    assert counts(result) == (verdicts["winnable"], verdicts["unwinnable"], verdicts["unknown"])
    assert (result.deals, result.game, result.dealer) == (601, game, dealer)


def test_each_effort_point_is_what_that_limit_gives():
    points = ys.rate(range(300), max_nodes=700).effort
    assert points[-1].nodes == 700
    for point in points[::-4]:
        limited = ys.rate(range(300), max_nodes=point.nodes)
        assert (limited.winnable, limited.unwinnable) == (point.winnable, point.unwinnable)


def test_a_list_gives_the_counts_of_its_seeds(tmp_path):
    codes = codes_of(range(600))
    path = tmp_path / "deals.txt"
    path.write_text("\n".join(codes))
    expected = ys.rate(range(600), max_nodes=FEW_NODES)
    for deals in (path, iter(codes)):
        result = ys.rate(deals=deals, max_nodes=FEW_NODES)
        assert counts(result) == counts(expected)
        assert (result.seeds, result.dealer) == (None, None)


def test_a_huge_range_streams_and_reports_progress():
    class EnoughError(Exception):
        pass

    reports = []

    def progress(done, total):
        reports.append((done, total))
        if len(reports) == 3:
            raise EnoughError

    with pytest.raises(EnoughError):
        ys.rate(range(2**64), max_nodes=1, jobs=2, progress=progress)
    assert reports == [(0, 2**64), (1000, 2**64), (2000, 2**64)]


def test_command_prints_json(capsys):
    assert run(["rate", "--seeds", "1-100", "--max-nodes", "80", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    result = ys.rate(range(1, 101), max_nodes=80)
    assert printed == {
        "deals": 100,
        "winnable": result.winnable,
        "unwinnable": result.unwinnable,
        "unknown": result.unknown,
        "interval": list(rate_interval(result.winnable, result.unknown, 100)),
        "game": "yukon",
        "dealer": "default",
        "seeds": "1-100",
        "max_nodes": 80,
        "max_seconds": None,
        "max_memory_mb": result.max_memory_mb,
        "search_version": SEARCH_VERSION,
    }


def test_command_prints_a_report(capsys):
    assert run(["rate", "--seeds", "1-100", "--max-nodes", "80"]) == 0
    report = " ".join(capsys.readouterr().out.split())
    result = ys.rate(range(1, 101), max_nodes=80)
    assert f" winnable {result.winnable} {result.winnable}%" in report
    assert format_interval(result.interval) in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "give --seeds or --deals"),
        ("--seeds 9-1", "backwards"),
        ("--seeds 0-5 --dealer kpat", "takes seeds 1 to"),
        ("--seeds 1 --deals list.txt", "not both"),
        ("--deals list.txt --dealer kpat", "no dealer"),
        ("--deals list.txt", "line 2"),
        ("--deals missing.txt", "missing.txt"),
        ("--seeds 1 --by-rows", "only a list"),
        ("--seeds 1 --jobs 0", "jobs"),
        ("--seeds 1 --max-nodes -1", "negative"),
        ("--seeds 1 --plot plot.gif", ".png"),
        ("--seeds 1 --plot nowhere/plot.png", "cannot write"),
        ("--retry missing.jsonl", "cannot read missing.jsonl"),
        ("--show list.txt", "only reads"),
    ],
)
def test_bad_input_is_named_before_anything_is_written(
    arguments, cause, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text(f"{codes_of([1])[0]}\nnonsense\n")
    assert run(["rate", *arguments.split(), "--out", "rate.jsonl"]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["list.txt"]


def test_standard_output_is_not_taken_for_a_file_name(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert run(["rate", "--seeds", "1", "--out", "-"]) == 2
    assert "cannot be standard output" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("nothing", [{"seeds": []}, {"deals": []}, {}])
def test_a_rate_of_nothing_is_refused(nothing):
    with pytest.raises(ys.InputError, match="a rate needs"):
        ys.rate(**nothing)


@pytest.mark.parametrize(
    ("deals", "cause"),
    [
        (5, "a file name or a list of deal codes, not 5"),
        ("a\0b", "not a file name"),
        ([*codes_of([1]), "x"], "deal 2 of the list"),
    ],
)
def test_a_bad_list_is_refused_by_its_cause(deals, cause):
    with pytest.raises(ys.InputError, match=cause):
        ys.rate(deals=deals)


def test_plot_shows_the_shares_of_the_result():
    result = ys.rate(range(500), max_nodes=FEW_NODES)
    bands, tail = draw(result).axes
    for band, count in zip(
        bands.collections, (result.winnable, result.unknown, result.unwinnable), strict=True
    ):
        edge = [share for nodes, share in band.get_paths()[0].vertices if nodes == FEW_NODES]
        assert max(edge) - min(edge) == pytest.approx(count / 500)
    assert tuple(tail.lines[0].get_xydata()[-1]) == pytest.approx((FEW_NODES, result.unknown / 500))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(
    ("name", "start", "max_nodes"),
    [("a.png", b"\x89PNG", 100_000), ("a.SVG", b"<?xml", 0), ("a.pdf", b"%PDF", 1)],
)
def test_plot_takes_its_format_from_its_name(name, start, max_nodes, tmp_path):
    ys.rate(1, max_nodes=max_nodes, plot=tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_plot_without_matplotlib_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ys.InputError, match=r'pip install "\.\[plot\]"'):
        ys.rate(1, plot=tmp_path / "a.png", progress=lambda *_: pytest.fail("it began to solve"))
