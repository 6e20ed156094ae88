"""The engine, compiled for 64-bit Arm and emulated, gives the native answers node for node."""

import os
import struct
import subprocess
import sys
import sysconfig
from enum import IntEnum
from pathlib import Path

import pytest
from support.boards import after_random_play
from support.games import HOUSE_GAMES, named_and_random_games
from support.peers import peer
from support.spider_positions import SPIDER_FAMILY

import yukon_solver as ys
from yukon_solver import _core
from yukon_solver.engine.limits import Limits, allowance_for
from yukon_solver.engine.methods import ALL_METHODS
from yukon_solver.engine.results import REPORT
from yukon_solver.engine.shortening import Aim
from yukon_solver.model.encoding import encode_board, encode_rules
from yukon_solver.model.rules import RECOGNISED

pytestmark = pytest.mark.arm

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent
TARGET = "aarch64-linux-gnu"
# As in setup.py.
DIRECTIVES = "language_level=3,boundscheck=False,wraparound=False,cdivision=True"
FLAGS = [
    *("-O3", "-DNDEBUG", "-fwrapv", "-w", "-static"),
    # The linker drops Cython's module code. The calls to Python that remain only hear Ctrl-C.
    *("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"),
    *(
        f"-Wl,--defsym={name}=abort"
        for name in ("PyGILState_Ensure", "PyErr_CheckSignals", "PyGILState_Release")
    ),
]
EVERY_GAME = [*RECOGNISED, *HOUSE_GAMES]

Job = IntEnum("Job", "SOLVE HINT GRADE EXPLAIN PROVE", start=0)  # as in driver.pyx


@pytest.fixture(scope="module")
def emulated_driver(tmp_path_factory):
    emulator = peer("qemu-aarch64", "qemu-user")
    compiler = peer(f"{TARGET}-gcc", f"gcc-{TARGET}")
    folder = tmp_path_factory.mktemp("arm")
    source, driver = folder / "driver.c", folder / "driver"
    headers = Path(sysconfig.get_path("include"))
    # Debian's pyconfig.h points to a folder for each processor. This machine's has the same sizes.
    os.symlink(headers.parent / sysconfig.get_config_var("MULTIARCH"), folder / TARGET)
    includes = [f"-I{path}" for path in (headers, folder, TOP / "yukon_solver" / "_native")]
    cython = [sys.executable, "-m", "cython", "-X", DIRECTIVES, "-I", TOP]
    subprocess.run([*cython, "-o", source, HERE / "driver.pyx"], check=True)
    subprocess.run([compiler, *FLAGS, *includes, "-o", driver, source], check=True)
    return [emulator, driver]


def native_answer(job, option, limits, rules, position):
    """The fields that driver.pyx prints."""
    if job is Job.GRADE:
        score = _core.score_positions(rules, position, None, allowance_for(limits), True)
        return list(memoryview(score).cast("I"))
    question = rules, position, allowance_for(limits), ALL_METHODS, option
    if job is Job.SOLVE:
        report, line = _core.solve_positions(*question)
        nodes, _, _, lower_bound, outcome, halt = REPORT.unpack(report)
        return [outcome, halt, nodes, lower_bound, line.hex()]
    if job is Job.HINT:
        outcome, halt, line, reason = _core.find_route(*question)
        return [outcome, halt, line.hex(), reason.encode().hex()]
    outcome, halt, text, cards = _core.examine_loss(*question[:-1], job is Job.PROVE)
    return [outcome, halt, text.encode().hex(), cards]


@pytest.fixture
def assert_same_answers(emulated_driver):
    def compare(job, boards, option=0, nodes=20_000):
        limits = Limits(nodes)
        head = struct.pack("<QQBB", nodes, limits.max_memory_mb << 20, job, option)
        records = [(encode_rules(board.game), encode_board(board)) for board in boards]
        questions = b"".join(head + rules + position for rules, position in records)
        output = subprocess.run(emulated_driver, input=questions, capture_output=True, check=True)
        answers = output.stdout.decode().splitlines()
        for board, record, answer in zip(boards, records, answers, strict=True):
            expected = native_answer(job, option, limits, *record)
            assert answer == " ".join(map(str, expected)), str(board)
        assert len(set(answers)) > 1

    return compare


def boards_of(games, count):
    return [after_random_play(game, seed, seed % 12) for game in games for seed in range(count)]


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_the_deals_of_the_node_signature(assert_same_answers, game):
    boards = [ys.deal(seed, game) for seed in range(1, 5001)]
    assert_same_answers(Job.SOLVE, boards, nodes=Limits().max_nodes)


def test_verdicts_lines_and_nodes_of_any_game(assert_same_answers):
    boards = boards_of(EVERY_GAME, 40) + boards_of(named_and_random_games(30, seed=7), 2)
    assert_same_answers(Job.SOLVE, boards)


@pytest.mark.parametrize("aim", [Aim.SHORT_LINE, Aim.SHORTEST_LINE])
def test_shortened_lines(assert_same_answers, aim):
    assert_same_answers(Job.SOLVE, boards_of(RECOGNISED, 2), aim, nodes=60_000)


def test_the_spider_family(assert_same_answers):
    boards = boards_of(SPIDER_FAMILY, 2)
    assert_same_answers(Job.SOLVE, boards, Aim.SHORT_LINE)
    assert_same_answers(Job.HINT, boards, 0)


def test_grades(assert_same_answers):
    boards = boards_of(["yukon", "whitehorse"], 150) + boards_of(EVERY_GAME, 4)
    assert_same_answers(Job.GRADE, boards, 0)


@pytest.mark.parametrize("sight", range(3))
def test_hints(assert_same_answers, sight):
    assert_same_answers(Job.HINT, boards_of(EVERY_GAME, 2), sight)


@pytest.mark.parametrize("job", [Job.EXPLAIN, Job.PROVE])
def test_explanations_and_certificates(assert_same_answers, job):
    assert_same_answers(job, boards_of([*RECOGNISED, "whitehorse:draw=1,redeals=0"], 30))
