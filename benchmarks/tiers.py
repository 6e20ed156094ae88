"""The quality of the grades: how winnable deals fall into the tiers, and how many share a score.

`--no-peek` also plays each deal once, as `rate --no-peek` does. That player should win fewer deals
in each harder tier.
"""

import argparse
import sys
from collections import Counter

import yukon_solver as ys
from yukon_solver.engine import Limits
from yukon_solver.engine.grades import TIERS
from yukon_solver.engine.playing import play_without_peeking
from yukon_solver.model.rules import GAMES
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


def measure(game: str, seeds: range, given: argparse.Namespace) -> None:
    columns = ys.solve_many(seeds, game=game, grade=True).to_columns()
    winnable = [at for at, verdict in enumerate(columns["verdict"]) if verdict == "winnable"]
    if not winnable:
        print(f"{game}: no winnable deals")
        return
    tiers = {tier: [at for at in winnable if columns["tier"][at] == tier] for tier in TIERS}
    count, scores = len(winnable), Counter(columns["difficulty"][at] for at in winnable)
    shares = ", ".join(f"{len(places) / count:.0%} {tier}" for tier, places in tiers.items())
    tied = max(scores.values()) / count
    print(f"{game}: of {count:,} winnable deals, {shares}; {tied:.1%} tie at most", flush=True)
    if given.no_peek or given.forgetful:
        wins = wins_by_hints_alone if given.forgetful else wins_with_memory
        won = [wins(ys.deal(seed, game)) for seed in seeds]
        print(f"  {'all':<6}  {describe(won)}")
        for tier, places in tiers.items():
            print(f"  {tier:<6}  {describe([won[at] for at in places])}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--game", help="any rules; default: each named game in turn")
    add("--deals", type=int, default=1000, help="default: 1000")
    add("--first-seed", type=int, default=1, help="default: 1")
    add("--no-peek", action="store_true", help="give the no-peek player's wins in each tier")
    add("--forgetful", action="store_true", help="the same, but never remember the stock")
    given = parser.parse_args()
    for game in [given.game] if given.game else GAMES:
        measure(game, range(given.first_seed, given.first_seed + given.deals), given)


if __name__ == "__main__":
    main()
