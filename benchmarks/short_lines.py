"""How short `--short` makes the lines, and how many of them `--optimal` proves.

It runs on one core and reports CPU time. Only the time limit of the proofs is wall-clock time.
"""

import argparse
import time
from statistics import mean

from yukon_solver import Result, deal, solve, solve_many
from yukon_solver.engine import DEFAULT_MAX_NODES

NO_NODE_LIMIT = 10**15


def describe(results: list[Result]) -> str:
    moves = mean(len(result.line) for result in results)
    bound = mean(result.lower_bound for result in results)
    proved = sum(result.optimal for result in results)
    return (
        f"{moves:.2f} moves, lower bound {bound:.2f}, gap {moves - bound:.2f}, "
        f"{proved} of {len(results)} proved shortest"
    )


def measure_short(game: str, seeds: range, max_nodes: int) -> list[int]:
    """Print the figures for the winnable seeds, and return those seeds."""
    first = solve_many(seeds, game=game, max_nodes=max_nodes, jobs=1)
    won = first.verdicts == "winnable"
    winnable = first.seeds[won].tolist()
    print(f"{game}, seeds {seeds[0]} to {seeds[-1]}: {len(winnable)} winnable")
    if winnable:
        print(f"  first line: {first.moves[won].mean():.2f} moves", flush=True)
        start = time.process_time()
        short = solve_many(winnable, game=game, max_nodes=max_nodes, jobs=1, short=True)
        seconds = (time.process_time() - start) / len(winnable)
        print(f"  --short: {describe(list(short))}, {seconds:.3f} CPU s a deal", flush=True)
    return winnable


def measure_optimal(game: str, seeds: list[int], limit: float) -> None:
    start = time.process_time()
    results = [
        solve(deal(seed, game=game), optimal=True, max_nodes=NO_NODE_LIMIT, max_seconds=limit)
        for seed in seeds
    ]
    seconds = (time.process_time() - start) / len(seeds)
    # A deal that the time limit left without a verdict has no line to measure.
    results = [result for result in results if result.line]
    figures = describe(results) if results else "no lines"
    print(f"  --optimal, {limit:g} s each: {figures}, {seconds:.2f} CPU s a deal", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", help="any rules; default: Yukon and Whitehorse")
    parser.add_argument("--first-seed", type=int, default=1, help="default: 1")
    parser.add_argument("--deals", type=int, default=500, help="default: 500")
    parser.add_argument("--max-nodes", type=int, default=DEFAULT_MAX_NODES, help="for --short")
    parser.add_argument(
        "--proofs", type=int, default=20, help="winnable deals to try --optimal on; default: 20"
    )
    parser.add_argument("--proof-seconds", type=float, default=10, help="for each; default: 10")
    arguments = parser.parse_args()
    if arguments.deals < 1:
        parser.error("--deals must be at least 1")
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.deals)
    for game in [arguments.game] if arguments.game else ["yukon", "whitehorse"]:
        sample = measure_short(game, seeds, arguments.max_nodes)[: arguments.proofs]
        if sample:
            measure_optimal(game, sample, arguments.proof_seconds)


if __name__ == "__main__":
    main()
