"""Whitehorse with limited redeals on one core: the rate, and CPU time against a yardstick."""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import yukon_solver as ys
from yukon_solver.rates.interval import format_interval, rate_interval

TIME_YUKON = """
import sys, time, numpy
from yukon_solver import solve_many
start = time.process_time()
solve_many(sys.argv[1], jobs=1)
print(time.process_time() - start)
"""


def yukon_seconds(checkout, seeds):
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve())}
    command = [sys.executable, "-c", TIME_YUKON, seeds]
    return float(subprocess.check_output(command, cwd=checkout, env=environment))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="whitehorse:redeals=2", help="default: %(default)s")
    parser.add_argument("--seeds", default="1-10000", help="default: %(default)s")
    parser.add_argument(
        "--yardstick",
        type=Path,
        default=Path(__file__).parents[1],
        help="a built checkout whose time for Yukon on the same seeds is 1 Y; default: this one",
    )
    arguments = parser.parse_args()

    yardstick = yukon_seconds(arguments.yardstick, arguments.seeds)
    start = time.process_time()
    batch = ys.solve_many(arguments.seeds, game=arguments.game, jobs=1)
    seconds = time.process_time() - start
    won, lost, unknown = (int((batch.verdicts == verdict).sum()) for verdict in ys.Verdict)
    print(f"{arguments.game}: {won:,} winnable, {lost:,} unwinnable, {unknown:,} unknown")
    print(f"Rate: {format_interval(rate_interval(won, unknown, len(batch)))}")
    print(f"{seconds:.1f} s, or {seconds / yardstick:.1f} Y with Y = {yardstick:.2f} s")
    print(f"Nodes: median {np.median(batch.nodes):,.0f}, mean {batch.nodes.mean():,.0f}")
    print("Unknown:", *batch.seeds[batch.verdicts == "unknown"][:20])


if __name__ == "__main__":
    main()
