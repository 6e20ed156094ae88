"""The CPU time to grade a winnable deal, and how such deals fall into the tiers.

no_peek.py shows how a stronger player fares in each tier.
"""

import argparse
import statistics
import time

import yukon_solver as ys
from yukon_solver.games import GAMES
from yukon_solver.grading import TIERS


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="default: each in turn")
    parser.add_argument("--deals", type=int, default=1000, help="default: 1000")
    parser.add_argument("--first-seed", type=int, default=1, help="default: 1")
    arguments = parser.parse_args()
    for game in [arguments.game] if arguments.game else GAMES:
        measure(game, range(arguments.first_seed, arguments.first_seed + arguments.deals))


if __name__ == "__main__":
    main()
