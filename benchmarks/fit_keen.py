"""Fit the weights of Yukon's keen player to the share of deals that it wins, by policy gradient.

The script builds the player's games, so it needs Cython and a C compiler. The weights steer the
no-peek hints, and no difficulty score: see docs/internals/hints.md before you --write.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from fit_player import NATIVE, compile_trials, copy_engine, positive
from numpy.typing import NDArray

from yukon_solver.engine.encoding import encode_rules

Weights = NDArray[np.float32]

SOURCE = NATIVE / "yukon" / "weights.pxd"
TABLE = re.compile(r"(?:^    0x.*\n)+", re.MULTILINE)
ZERO_WEIGHT = 128
TEST_SEEDS = range(3_000_001, 3_020_001)

DEALS_A_ROUND = 250
TEMPERATURE = 200
GREEDY = 1
CURIOSITY = 0.01  # without it the player soon stops trying other steps
FIRST_STRIDE = 0.8  # how far a round can move a weight
SLOPE_DECAY, SIZE_DECAY, LEAST_SIZE = 0.9, 0.995, 0.3  # Adam's


def pack(weights: Weights) -> NDArray[np.uint64]:
    return (weights.round() + ZERO_WEIGHT).astype(np.uint8).view("<u8").astype(np.uint64)


def read_weights(source: str, units: int) -> Weights:
    words = np.array([int(word, 16) for word in re.findall(r"0x\w+", source)], "<u8")
    return words.view(np.uint8).astype(np.float32).reshape(-1, units) - ZERO_WEIGHT


def with_weights(source: str, weights: Weights) -> str:
    rows = (" ".join(f"0x{word:016X}," for word in row) for row in pack(weights))
    return TABLE.sub("".join(f"    {row}\n" for row in rows), source)


def fit(trials: Any, weights: Weights, rounds: int, first_seed: int) -> Weights:
    weights = weights.copy()
    slope, size = np.zeros_like(weights), np.zeros_like(weights)
    for index in range(rounds):
        start = first_seed + index * DEALS_A_ROUND
        gradient = np.zeros_like(weights)
        seeds = range(start, start + DEALS_A_ROUND)
        trials.add_gradient(pack(weights), TEMPERATURE, CURIOSITY, seeds, gradient)
        slope += (1 - SLOPE_DECAY) * (gradient - slope)
        size += (1 - SIZE_DECAY) * (gradient**2 - size)
        stride = FIRST_STRIDE * min(1, 2 * (1 - index / rounds))
        weights += stride * slope / (np.sqrt(size / (1 - SIZE_DECAY ** (index + 1))) + LEAST_SIZE)
        weights.clip(1 - ZERO_WEIGHT, ZERO_WEIGHT - 1, out=weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=positive, default=3000, help="default: 3000")
    parser.add_argument("--first-seed", type=positive, default=10_000_000, help="default: 10000000")
    parser.add_argument("--from-zero", action="store_true", help="not from the present weights")
    parser.add_argument("--write", action="store_true", help="put the weights into the source")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy_engine(Path(folder))
        trials = compile_trials("fit_keen.pyx", Path(folder)).Trials(encode_rules("yukon"))
    shape, source = trials.shape(), SOURCE.read_text()
    if arguments.from_zero:  # Units that start equal would stay equal.
        start = np.random.default_rng(0).normal(0, 4, shape).astype(np.float32)
    else:
        start = read_weights(source, shape[1])
    if start.shape != shape:
        sys.exit("The traits have changed since the last fit, so fit --from-zero.")
    fitted = fit(trials, start, arguments.rounds, arguments.first_seed)
    before, after = (trials.share_won(pack(each), GREEDY, TEST_SEEDS) for each in (start, fitted))
    print(f"{before:.1%} of the test deals won before, {after:.1%} after")
    if arguments.write:
        SOURCE.write_text(with_weights(source, fitted))


if __name__ == "__main__":
    main()
