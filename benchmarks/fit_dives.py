"""Fit the points of Yukon's dives to the work that they leave, by simultaneous perturbation.

The script builds a private copy of the engine in which the points are variables, so it needs Cython
and a C compiler. New points change the search: see docs/internals/engine.md before you --write.
"""

import argparse
import re
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from types import ModuleType

import numpy as np
from fit_player import NATIVE, Points, Weights, compile_trials, copy_engine

from yukon_solver.engine.encoding import encode_rules

FILES = ("scores.pxd", "blame.pxd")
FIRST_ENUM = re.compile(r"^cdef enum:\n(?:    .*\n)+", re.MULTILINE)
TEST_SEEDS = range(3_000_001, 3_020_001)
FIRST_TRAINING_SEED = 50_000_001

NODES_A_WIN_SAVES = 600  # what the ordering search would have cost, in a dive's nodes
DEALS_A_ROUND = 20
NUDGE = 16  # in points
STRIDE = 0.004  # in points, for each node a deal by which a round's two trials differ

Cost = Callable[[Weights, range], float]


def find_points(name: str) -> Points:
    path = NATIVE / "yukon" / name
    return Points(path, FIRST_ENUM.findall(path.read_text())[0])


def build_trials(tables: list[Points], folder: Path) -> ModuleType:
    native = copy_engine(folder)
    places = count()
    for points in tables:
        variables = "cdef extern from *:\n" + "".join(
            f'    int {name} "fitted_points[{next(places)}]"\n' for name in points.weights
        )
        source = points.path.read_text().replace(points.block, variables)
        (native / points.path.relative_to(NATIVE)).write_text(source)
    return compile_trials("fit_dives.pyx", folder)


def fit(cost: Cost, weights: Weights, rounds: int, first_seed: int) -> Weights:
    random = np.random.default_rng(first_seed)
    for index in range(rounds):
        start = first_seed + index * DEALS_A_ROUND
        seeds = range(start, start + DEALS_A_ROUND)
        signs = random.choice([-1, 1], len(weights))
        gain = cost(weights - NUDGE * signs, seeds) - cost(weights + NUDGE * signs, seeds)
        weights = weights + STRIDE * (1 - index / rounds) * gain * signs
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50_000, help="default: 50000")
    parser.add_argument("--first-seed", type=int, default=FIRST_TRAINING_SEED)
    parser.add_argument("--write", action="store_true", help="put the new points in the source")
    arguments = parser.parse_args()
    tables = [find_points(name) for name in FILES]
    old = np.array([value for points in tables for value in points.weights.values()], float)
    rules = encode_rules("yukon")
    with tempfile.TemporaryDirectory() as folder:
        trials = build_trials(tables, Path(folder))

    def play(weights: Weights, seeds: range) -> tuple[float, float]:
        nodes, wins = trials.try_points(weights.round().astype(int).tolist(), rules, seeds)
        return nodes / len(seeds), wins / len(seeds)

    def cost(weights: Weights, seeds: range) -> float:
        nodes, wins = play(weights, seeds)
        return nodes - NODES_A_WIN_SAVES * wins

    new = fit(cost, old, arguments.rounds, arguments.first_seed)
    for label, weights in [("Before", old), ("After", new)]:
        print("{}: {:.1f} nodes a deal, {:.2%} won".format(label, *play(weights, TEST_SEEDS)))
    for points in tables:
        block, new = points.with_weights(new), new[len(points.weights) :]
        print(block)
        if arguments.write:
            points.path.write_text(points.path.read_text().replace(points.block, block))


if __name__ == "__main__":
    main()
