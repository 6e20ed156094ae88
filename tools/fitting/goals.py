"""What weights can be fitted to. Each goal is measured through the library, on the trial engine.

Importing the library loads an engine, so it waits until the trial one is in place.
"""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Weights = NDArray[np.float64]

_PLAYOUTS = 3
_NODES_OF_A_START = 1000
_COST_OF_UNKNOWN = 2


class Plan(NamedTuple):
    games: tuple[str, ...]
    rounds: int
    deals: int
    max_nodes: int
    first_seed: int
    stride: float
    from_zero: bool

    def seeds_of(self, round_index: int) -> range:
        start = self.first_seed + round_index * self.deals
        return range(start, start + self.deals)


class Score(NamedTuple):
    cost: float
    """Less is better."""
    summary: str
    """The same on every run."""


class Fit(Protocol):
    present: Weights

    def run(self) -> Weights: ...
    def test(self, weights: Weights, seeds: range) -> Score: ...
    def describe(self, weights: Weights) -> str: ...
    def sources(self, weights: Weights) -> dict[Path, str]: ...


def measure_speed(game: str, seeds: range, max_nodes: int) -> Score:
    """CPU time, since the nodes of one search can cost fifty times those of another."""
    from yukon_solver import solve_many

    started = time.process_time()
    batch = solve_many(seeds, game=game, jobs=1, max_nodes=max_nodes)
    seconds = (time.process_time() - started) / len(seeds)
    unknown = np.mean(batch.verdicts == "unknown")
    return Score(1e6 * seconds, f"{batch.nodes.mean():.2f} nodes a deal, {unknown:.2%} unknown")


def measure_nodes(game: str, seeds: range, max_nodes: int) -> Score:
    """By their logarithm, so that the rare hard deal does not drown the rest."""
    from yukon_solver import solve_many

    batch = solve_many(seeds, game=game, jobs=1, max_nodes=max_nodes)
    unknown = np.mean(batch.verdicts == "unknown")
    cost = np.log(batch.nodes + _NODES_OF_A_START).mean() + _COST_OF_UNKNOWN * unknown
    return Score(float(cost), f"{batch.nodes.mean():.2f} nodes a deal, {unknown:.2%} unknown")


def measure_moves(game: str, seeds: range, max_nodes: int) -> Score:
    from yukon_solver import solve_many

    batch = solve_many(seeds, game=game, jobs=1, max_nodes=max_nodes, short=True)
    moves = batch.moves.sum() / max(np.count_nonzero(batch.moves), 1)
    return Score(float(moves), f"{moves:.2f} moves a win")


def measure_wins(game: str, seeds: range, max_nodes: int) -> Score:
    from yukon_solver import deal
    from yukon_solver.engine import quick_wins

    wins = sum(quick_wins(deal(seed, game), _PLAYOUTS) for seed in seeds)
    share = wins / (_PLAYOUTS * len(seeds))
    return Score(1 - share, f"{share:.2%} won")


def measure_hints(game: str, seeds: range, max_nodes: int) -> Score:
    """A lost game counts by the cards that it left face down, since wins can be rare."""
    from yukon_solver import deal, hint

    wins, shortfall = 0, 0.0
    for seed in seeds:
        board = start = deal(seed, game)
        while move := hint(board, no_peek=True).move:
            board = board.play(move)
        wins += board.is_won
        shortfall += 0 if board.is_won else 0.3 + 0.7 * sum(board.face_down) / sum(start.face_down)
    return Score(shortfall / len(seeds), f"{wins / len(seeds):.2%} won, {shortfall:.2f} short")


class Goal(NamedTuple):
    help: str
    deals: int
    """In a round, by default."""
    measure: Callable[[str, range, int], Score] | None = None
    keeps_scale: bool = False
    """Larger points would drown the noise of grading, and every game on a deal would be alike."""


GOALS = {
    "speed": Goal("the CPU time of a verdict, in microseconds", 100, measure_speed),
    "nodes": Goal("the nodes of a verdict, where all cost alike", 8, measure_nodes),
    "moves": Goal("the length of the lines that narrow beams find", 4, measure_moves),
    "wins": Goal("the share of games that the quick player wins", 50, measure_wins, True),
    "hints": Goal("how far no-peek hints fall short of a win", 2, measure_hints),
    "network": Goal("the share that Yukon's keen player wins by its points alone", 200),
}
