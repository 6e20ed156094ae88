"""Fits any marked enum, by simultaneous perturbation (SPSA).

Each round nudges every weight up or down at random, plays the same deals with those nudges and
with their opposites, and moves towards the better side.
"""

from pathlib import Path
from types import ModuleType

import numpy as np

from fitting.goals import Goal, Plan, Score, Weights
from fitting.sources import Block

_NUDGE = 0.3  # of the geometric mean of a weight's size and the median size
_FIRST_STRIDE = 0.1  # in nudges, for a round whose two sides differ by the usual amount
_LARGEST_GAIN = 2  # times the usual, so that one hard deal cannot throw the weights
_MEMORY = 50  # rounds


class PerturbationFit:
    def __init__(self, engine: ModuleType, blocks: list[Block], goal: Goal, plan: Plan) -> None:
        self.engine, self.blocks, self.goal, self.plan = engine, blocks, goal, plan
        self.present = np.array([w for block in blocks for w in block.weights.values()], float)

    def run(self) -> Weights:
        plan, sizes = self.plan, np.maximum(np.abs(self.present), 1)
        nudges = np.maximum(_NUDGE * np.sqrt(sizes * np.median(sizes)), 1)
        weights = np.zeros_like(self.present) if plan.from_zero else self.present.copy()
        random = np.random.default_rng(plan.first_seed)
        usual_gain = 0.0
        for index in range(plan.rounds):
            game, seeds = plan.games[index % len(plan.games)], plan.seeds_of(index)
            nudge = nudges * random.choice([-1, 1], len(weights))
            down, up = (self._score(weights + side * nudge, game, seeds) for side in (-1, 1))
            gain = down.cost - up.cost
            usual_gain += (abs(gain) - usual_gain) / min(index + 1, _MEMORY)
            if gain:
                stride = plan.stride * _FIRST_STRIDE * (1 - index / plan.rounds)
                weights += (
                    stride * nudge * np.clip(gain / usual_gain, -_LARGEST_GAIN, _LARGEST_GAIN)
                )
            if self.goal.keeps_scale:
                weights /= max(1.0, float(np.linalg.norm(weights) / np.linalg.norm(sizes)))
        return weights

    def test(self, weights: Weights, seeds: range) -> Score:
        games = self.plan.games
        scores = [self._score(weights, game, seeds) for game in games]
        cost = sum(score.cost for score in scores) / len(games)
        return Score(cost, " | ".join(score.summary for score in scores))

    def describe(self, weights: Weights) -> str:
        return "".join(block.with_weights(values) for block, values in self._by_block(weights))

    def sources(self, weights: Weights) -> dict[Path, str]:
        texts = {block.path: block.path.read_text() for block in self.blocks}
        for block, values in self._by_block(weights):
            texts[block.path] = texts[block.path].replace(block.text, block.with_weights(values))
        return texts

    def _score(self, weights: Weights, game: str, seeds: range) -> Score:
        assert self.goal.measure is not None
        for block, values in self._by_block(weights):
            self.engine.set_weights(block.place, values)
        return self.goal.measure(game, seeds, self.plan.max_nodes)

    def _by_block(self, weights: Weights) -> list[tuple[Block, list[int]]]:
        values = iter(weights.round().astype(int).tolist())
        return [(block, [next(values) for _ in block.weights]) for block in self.blocks]
