"""Plays each deal once as `rate --no-peek` does, without undo: the win rate and the CPU time.

The rate is also given for each tier of the winnable deals, which is the test of the tiers.
"""

import sys
import time

from each_game import run_for_each_game

import yukon_solver as ys
from yukon_solver.engine import Limits
from yukon_solver.engine.grades import TIERS
from yukon_solver.engine.playing import play_without_peeking
from yukon_solver.rates.interval import format_interval
from yukon_solver.support.intervals import rate_interval


def wins_with_memory(board: ys.Board) -> bool:
    return ys.replay(board, play_without_peeking(board, Limits())).is_won


def wins_by_hints_alone(board: ys.Board) -> bool:
    seen = set()
    while move := ys.hint(board, no_peek=True).move:
        seen.add(board)
        board = board.play(move)
        if board in seen:
            sys.exit(f"The hints looped at\n{board}")
    return board.is_won


def describe(outcomes: list[bool]) -> str:
    if not outcomes:
        return "no deals"
    wins, deals = sum(outcomes), len(outcomes)
    interval = format_interval(rate_interval(wins, 0, deals))
    return f"won {wins:,} of {deals:,}, {wins / deals:.1%} (95% interval {interval})"


def measure(game: str, seeds: range, *, forgetful: bool) -> None:
    wins = wins_by_hints_alone if forgetful else wins_with_memory
    start = time.process_time()
    won = {seed: wins(ys.deal(seed, game)) for seed in seeds}
    seconds = (time.process_time() - start) / len(seeds)
    print(f"{game}: {describe(list(won.values()))}, {seconds:.3f} s a game")
    by_tier: dict[str, list[bool]] = {tier: [] for tier in TIERS}
    for result in ys.solve_many(seeds, game=game, jobs=1):
        if result.verdict == "winnable":
            by_tier[ys.difficulty(ys.deal(result.seed, game)).tier].append(won[result.seed])
    for tier, outcomes in by_tier.items():
        print(f"  {tier:<6}  {describe(outcomes)}", flush=True)


if __name__ == "__main__":
    run_for_each_game(measure, __doc__, forgetful="never remember the stock")
