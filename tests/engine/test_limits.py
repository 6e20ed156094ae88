"""Limits and interrupts end a search with `unknown` or an exception, never a wrong verdict."""

import signal
import threading
from contextlib import closing

import pytest
from support.games import FIRST_GAMES

import yukon_solver as ys
from yukon_solver import _core
from yukon_solver.engine import Limits, ordered_map, solve_chunk
from yukon_solver.engine.methods import Method
from yukon_solver.engine.results import REPORT
from yukon_solver.model.encoding import encode_board, encode_rules

HARD_LOSS = 37  # a search without pruning is still going after 40 million nodes


def search_without_pruning(**limits):
    """A search that only a limit or an interrupt ends in good time."""
    limits = Limits(**{"max_nodes": 10**12, "max_memory_mb": 500} | limits)
    methods = Method.TUNED_ENGINES | Method.DEPTH_FIRST
    return solve_chunk([HARD_LOSS], game="yukon", limits=limits, methods=methods)[0]


@pytest.mark.parametrize("game", FIRST_GAMES)
@pytest.mark.parametrize("max_nodes", [0, 1, 40, 100, 700, 2500])
def test_the_node_limit_is_strict_and_only_cuts_the_search_short(game, max_nodes):
    whole = ys.solve_many(range(300), game=game)
    cut = ys.solve_many(range(300), game=game, max_nodes=max_nodes)
    fits = whole.nodes <= max_nodes
    assert (cut.nodes == whole.nodes.clip(max=max_nodes)).all()
    assert (cut.verdicts[fits] == whole.verdicts[fits]).all()
    assert (cut.verdicts[~fits] == "unknown").all()
    assert [result.limit for result in cut] == [None if fit else "nodes" for fit in fits]


def test_a_full_table_gives_unknown():
    result = search_without_pruning(max_memory_mb=1)
    assert (result.verdict, result.limit, result.line) == ("unknown", "memory", ())
    assert 10_000 < result.nodes < 2**20 // 16


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_running_out_of_memory_at_any_point_never_changes_a_verdict(game):
    number = encode_rules(game)
    positions = b"".join(encode_board(ys.deal(seed, game=game)) for seed in range(60))

    def outcomes(max_bytes):
        allowance = _core.Allowance(10**5, 1e9, max_bytes, None, False)
        reports, _ = _core.solve_positions(number, positions, allowance, 0xFFFF)
        return [outcome for *_, outcome, _ in REPORT.iter_unpack(reports)]

    whole = outcomes(2**28)
    assert 1 not in outcomes(0)  # a dead end needs no memory, but a line does
    for step in range(40):
        for cut, full in zip(outcomes(int(4000 * 1.17**step)), whole, strict=True):
            assert cut in (0, full)


def test_the_time_limit_gives_unknown():
    result = search_without_pruning(max_seconds=0.01)
    assert (result.verdict, result.limit) == ("unknown", "seconds")


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_searches_that_are_under_way(jobs):
    finished = []

    def search(_):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        finished.append(search_without_pruning())

    with pytest.raises(KeyboardInterrupt):
        list(ordered_map(search, [0], jobs=jobs))
    assert finished == []


def test_closing_a_map_ends_its_searches():
    started, finished = threading.Event(), []

    def work(is_long):
        if is_long:
            started.set()
            finished.append(search_without_pruning())
        return started.wait()

    with closing(ordered_map(work, [False, True], jobs=2)) as answers:
        assert next(answers)
    assert finished == []


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({"max_nodes": -1}, "node limit cannot be negative"),
        ({"max_nodes": 2.5}, "whole number"),
        ({"max_nodes": "9"}, "whole number"),
        ({"max_memory_mb": -1}, "memory limit cannot be negative"),
        ({"max_seconds": -0.1}, "time limit cannot be negative"),
        ({"max_seconds": float("nan")}, "number of seconds"),
    ],
)
def test_a_bad_limit_is_refused(limits, cause):
    with pytest.raises(ys.InputError, match=cause):
        ys.solve(ys.deal(1), **limits)


def test_limits_beyond_any_machine_mean_no_limit():
    result = ys.solve(ys.deal(1), max_nodes=1e30, max_memory_mb=10**30, max_seconds=10**400)
    assert result.verdict == "winnable"
