"""Any games on one core: verdicts, the rate's interval, and CPU time in units of Yukon's."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import yukon_solver as ys
from yukon_solver.rates.interval import format_interval
from yukon_solver.support.intervals import rate_interval

GAMES = ["russian", "yukon:take-back=yes", "alaska", "whitehorse:redeals=2"]

# Run from the top of a checkout, so that it imports that checkout's package.
TIME_YUKON = """
import sys, time, numpy
from yukon_solver import solve_many
start = time.process_time()
solve_many(sys.argv[1], jobs=1)
print(time.process_time() - start)
"""


def measure(game, seeds, yardstick):
    start = time.process_time()
    batch = ys.solve_many(seeds, game=game, jobs=1)
    seconds = time.process_time() - start
    won, lost, unknown = (int((batch.verdicts == verdict).sum()) for verdict in ys.Verdict)
    print(f"{game}: {won:,} winnable, {lost:,} unwinnable, {unknown:,} unknown")
    print(f"  rate {format_interval(rate_interval(won, unknown, len(batch)))}")
    print(f"  {seconds:.2f} s, {seconds / yardstick:.2f} Y")
    print(f"  nodes: median {np.median(batch.nodes):,.0f}, most {batch.nodes.max():,}")
    if unknown:
        print("  first unknown seeds:", *batch.seeds[batch.verdicts == "unknown"][:20])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES, help=f"default: {' '.join(GAMES)}")
    parser.add_argument("--seeds", default="1-10000", help="default: %(default)s")
    parser.add_argument(
        "--yardstick",
        type=Path,
        default=Path(__file__).parents[1],
        help="a built checkout whose time for Yukon on the same seeds is Y; default: this one",
    )
    arguments = parser.parse_args()
    command = [sys.executable, "-c", TIME_YUKON, arguments.seeds]
    yardstick = float(subprocess.check_output(command, cwd=arguments.yardstick))
    print(f"Y = {yardstick:.2f} s")
    for game in arguments.games:
        measure(game, arguments.seeds, yardstick)


if __name__ == "__main__":
    main()
