"""Lost boards, and what the tests of their certificates share."""

import os
import random
import shutil
from functools import cache

import pytest
from support.positions import random_yukon_position

import yukon_solver as ys
from yukon_solver import certificates
from yukon_solver.engine import Limits, solve_chunk


def lost_among(boards):
    verdicts = solve_chunk(boards, game=boards[0].game, limits=Limits()).verdicts
    return [board for board, said in zip(boards, verdicts, strict=True) if said == "unwinnable"]


@cache
def lost_deals(last_seed, game="yukon"):
    return lost_among([ys.deal(seed, game) for seed in range(1, last_seed + 1)])


@cache
def lost_mid_games(count):
    """Real deals after careless play, and small endings with frozen twins."""
    rng = random.Random(count)
    boards = [random_yukon_position(rng, 14, 30) for _ in range(5 * count)]
    for seed in range(count):
        board = ys.deal(seed)
        for _ in range(rng.randrange(5, 50)):
            board = board.play(rng.choice(board.legal_moves)) if board.legal_moves else board
        boards.append(board)
    return lost_among(boards)


def is_accepted(certificate):
    return certificates.verify(certificate).ok


def with_steps(certificate, steps):
    return certificate | {"proof": {"steps": steps}}


def without_step(steps, gone):
    """The other steps, citing each other as before."""
    return [
        step | {"from": [cited - (cited > gone) for cited in step["from"] if cited != gone]}
        if "from" in step
        else step
        for step in steps[:gone] + steps[gone + 1 :]
    ]


def require_cadical():
    if not shutil.which("cadical"):
        (pytest.fail if os.environ.get("REQUIRE_PEERS") == "1" else pytest.skip)("needs cadical")
