"""The package as a user has it. This file also runs alone, against a wheel outside the checkout."""

import json
import subprocess
import sys
from importlib.resources import files

import pytest

import yukon_solver as ys


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_the_engine_wins_a_deal(game):
    board = ys.deal(1, game=game)
    assert ys.replay(board, ys.solve(board).line).is_won


def test_the_command_line_makes_a_pool_that_verifies(tmp_path):
    pool = tmp_path / "pool.jsonl"
    python("-m", "yukon_solver", "pool", "--count", 5, "--out", pool)
    python("-m", "yukon_solver", "verify", pool)
    assert json.loads(pool.read_text().splitlines()[-1])["complete"] is True


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_the_ready_pools_come_with_the_package(game):
    deal = ys.Pool.ready(game)[0]
    assert ys.replay(deal.board, deal.line).is_won


def test_importing_the_library_loads_no_heavy_or_optional_package():
    loaded = python("-c", "import sys, yukon_solver; print(*sys.modules)").split()
    assert "yukon_solver._core" in loaded
    assert not {"rich", "matplotlib", "distributed"} & set(loaded)


def test_the_package_is_typed():
    assert (files("yukon_solver") / "py.typed").is_file()
    assert (files("yukon_solver") / "_core.pyi").is_file()


def test_threads_share_boards_and_tables_that_are_filled_on_first_use():
    """In a fresh process, where all are empty. A free-threaded Python has to keep its GIL off."""
    script = """
import sys, sysconfig, threading
from concurrent.futures import ThreadPoolExecutor
import yukon_solver as ys

sys.setswitchinterval(1e-6)
games = ("yukon", "whitehorse", "freecell")
boards = [ys.deal(seed, game) for game in games for seed in range(500)]
start = threading.Barrier(4)

def look(_):
    start.wait()
    grades = [ys.difficulty(board) for board in boards[::250]]
    return grades, [(board.columns, board.legal_moves) for board in boards]

first, *others = ThreadPoolExecutor(4).map(look, range(4))
assert others == [first] * 3
assert not (sysconfig.get_config_var("Py_GIL_DISABLED") and sys._is_gil_enabled())
"""
    subprocess.run([sys.executable, "-c", script], check=True)
