"""Plays each deal once by `hint(no_peek=True)`, without undo: the win rate and the CPU time.

The rate is also given for each tier of the winnable deals, which is the test of the tiers.
"""

import argparse
import sys
import time

import yukon_solver as ys
from yukon_solver.games import GAMES
from yukon_solver.grading import TIERS
from yukon_solver.rates.interval import format_interval, rate_interval


def wins_without_peeking(board: ys.Board) -> bool:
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


def measure(game: str, seeds: range) -> None:
    start = time.process_time()
    won = {seed: wins_without_peeking(ys.deal(seed, game)) for seed in seeds}
    seconds = (time.process_time() - start) / len(seeds)
    print(f"{game}: {describe(list(won.values()))}, {seconds:.3f} s a game")
    by_tier: dict[str, list[bool]] = {tier: [] for tier in TIERS}
    for result in ys.solve_many(seeds, game=game, jobs=1):
        if result.verdict == "winnable":
            by_tier[ys.difficulty(ys.deal(result.seed, game)).tier].append(won[result.seed])
    for tier, outcomes in by_tier.items():
        print(f"  {tier:<6}  {describe(outcomes)}", flush=True)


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
