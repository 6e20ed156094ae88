"""Fits the network of Yukon's keen player, by policy gradient. `trials.pyx` plays the games."""

import re
import sys
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from fitting.goals import Plan, Score, Weights
from fitting.sources import Block

_TABLE = re.compile(r"(?:^    0x.*\n)+", re.MULTILINE)
_ZERO_WEIGHT = 128
_TEMPERATURE = 200
_GREEDY = 1
_CURIOSITY = 0.01  # without it the player soon stops trying other steps
_FIRST_STRIDE = 0.8  # how far a round can move a weight
_SLOPE_DECAY, _SIZE_DECAY, _LEAST_SIZE = 0.9, 0.995, 0.3  # Adam's


class NetworkFit:
    def __init__(self, engine: ModuleType, block: Block, plan: Plan) -> None:
        self.trials, self.path, self.plan = engine.Trials(), block.path, plan
        shape = self.trials.shape(self._positions(range(1))[0])
        words = np.array([int(x, 16) for x in re.findall(r"0x\w+", self.path.read_text())], "<u8")
        self.present = words.view(np.uint8).astype(float).reshape(-1, shape[1]) - _ZERO_WEIGHT
        if self.present.shape != shape:
            if not plan.from_zero:
                sys.exit("The traits have changed since the last fit, so fit --from-zero.")
            self.present = np.zeros(shape)

    def run(self) -> Weights:
        plan = self.plan
        weights: Weights = self.present.copy()
        if plan.from_zero:  # units that start equal would stay equal
            weights = np.random.default_rng(0).normal(0, 4, weights.shape)
        slope, size = np.zeros_like(weights), np.zeros_like(weights)
        for index in range(plan.rounds):
            gradient = np.zeros(weights.shape, np.float32)
            seeds = plan.seeds_of(index)
            deals = zip(seeds, self._positions(seeds), strict=True)
            self.trials.add_gradient(_pack(weights), _TEMPERATURE, _CURIOSITY, deals, gradient)
            slope += (1 - _SLOPE_DECAY) * (gradient - slope)
            size += (1 - _SIZE_DECAY) * (gradient**2 - size)
            stride = plan.stride * _FIRST_STRIDE * min(1, 2 * (1 - index / plan.rounds))
            usual_slope = np.sqrt(size / (1 - _SIZE_DECAY ** (index + 1))) + _LEAST_SIZE
            weights += stride * slope / usual_slope
            weights.clip(1 - _ZERO_WEIGHT, _ZERO_WEIGHT - 1, out=weights)
        return weights

    def test(self, weights: Weights, seeds: range) -> Score:
        deals = zip(seeds, self._positions(seeds), strict=True)
        share = self.trials.count_wins(_pack(weights), _GREEDY, deals) / len(seeds)
        return Score(1 - share, f"{share:.2%} won")

    def describe(self, weights: Weights) -> str:
        return f"{np.count_nonzero(weights.round() - self.present)} of {weights.size} weights moved"

    def sources(self, weights: Weights) -> dict[Path, str]:
        rows = (" ".join(f"0x{word:016X}," for word in row) for row in _pack(weights))
        table = "".join(f"    {row}\n" for row in rows)
        return {self.path: _TABLE.sub(table, self.path.read_text())}

    def _positions(self, seeds: range) -> list[bytes]:
        from yukon_solver import deal
        from yukon_solver.model.encoding import encode_board

        return [encode_board(deal(seed, self.plan.games[0])) for seed in seeds]


def _pack(weights: Weights) -> NDArray[np.uint64]:
    return (weights.round() + _ZERO_WEIGHT).astype(np.uint8).view("<u8").astype(np.uint64)
