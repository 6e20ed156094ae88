"""The CPU time to grade a winnable deal, and how such deals fall into the tiers.

no_peek.py shows how a stronger player fares in each tier.
"""

import statistics
import time

from each_game import run_for_each_game

import yukon_solver as ys
from yukon_solver.engine.grades import TIERS


def measure(game: str, seeds: range) -> None:
    batch = ys.solve_many(seeds, game=game, jobs=1)
    boards = [ys.deal(int(seed), game) for seed in batch.seeds[batch.verdicts == "winnable"]]
    if not boards:
        print(f"{game}: no winnable deals")
        return
    start = time.process_time()
    grades = [ys.difficulty(board) for board in boards]
    milliseconds = 1000 * (time.process_time() - start) / len(boards)
    score = statistics.mean(grade.score for grade in grades)
    print(f"{game}: {len(boards):,} winnable deals, {milliseconds:.2f} ms a deal")
    print(f"  mean score {score:.3f}")
    for tier in TIERS:
        count = sum(grade.tier == tier for grade in grades)
        print(f"  {tier:<6}  {count:,} ({count / len(grades):.0%})")


if __name__ == "__main__":
    run_for_each_game(measure, __doc__)
