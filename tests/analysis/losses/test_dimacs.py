"""A SAT solver that shares nothing with this project confirms the order proofs."""

import random
import subprocess

import pytest
from support.losses import (
    is_accepted,
    lost_deals,
    lost_mid_games,
    require_cadical,
    with_steps,
    without_step,
)

import yukon_solver as ys
from yukon_solver.certificates.checker import dimacs

SATISFIABLE, UNSATISFIABLE = 10, 20


@pytest.fixture(autouse=True)
def needs_cadical():
    require_cadical()


def cadical(certificate):
    formula = dimacs.write(certificate)
    command = ["cadical", "-q", "-n", "--strict"]
    return subprocess.run(command, input=formula, text=True, capture_output=True).returncode


def test_cadical_finds_the_clauses_unsatisfiable():
    boards = lost_deals(1500)[:6] + lost_mid_games(300)[::16] + lost_deals(120, "russian")[:5]
    assert {cadical(ys.certify(board)) for board in boards} == {UNSATISFIABLE}


@pytest.mark.slow
def test_the_checker_refuses_each_proof_that_cadical_finds_a_way_round():
    rng = random.Random(1)
    needed = 0
    for certificate in map(ys.certify, lost_deals(1500)):
        steps = certificate["proof"]["steps"]
        if 2 <= len(steps) <= 40:
            gone = rng.choice([number for number, step in enumerate(steps) if "from" not in step])
            mutant = with_steps(certificate, without_step(steps, gone))
            if cadical(mutant) == SATISFIABLE:
                assert not is_accepted(mutant)
                needed += 1
    assert needed > 50
