"""How `rate` scales: its speed on several workers against one, or its memory with more deals.

Run it on an idle machine. Times are of the whole command, start-up included.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


class Run(NamedTuple):
    output: bytes
    seconds: float
    cpu_seconds: float
    peak_mb: float


def run_rate(deals: int, jobs: int, options: list[str]) -> Run:
    command = [sys.executable, "-m", "yukon_solver", "rate", "--seeds", f"1-{deals}", "--json"]
    start = time.perf_counter()
    with subprocess.Popen([*command, "--jobs", str(jobs), *options], stdout=subprocess.PIPE) as run:
        output = run.stdout.read()
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit("The rate command failed.")
    seconds = time.perf_counter() - start
    measured = Run(
        output, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MB
    )
    print(
        f"{deals:>10,} deals, --jobs {jobs}: {seconds:7.2f} s, "
        f"{measured.cpu_seconds:7.2f} CPU s, {measured.peak_mb:5.0f} MB",
        flush=True,
    )
    return measured


def compare_jobs(deals: int, jobs: int, repeats: int, options: list[str]) -> None:
    # Taking turns spreads any drift in the machine's speed over both sides.
    pairs = [(run_rate(deals, 1, options), run_rate(deals, jobs, options)) for _ in range(repeats)]
    if len({run.output for pair in pairs for run in pair}) != 1:
        sys.exit("The runs gave different results.")
    ratio = statistics.median(alone.seconds / shared.seconds for alone, shared in pairs)
    busy = statistics.median(shared.cpu_seconds / shared.seconds / jobs for _, shared in pairs)
    print(f"--jobs {jobs} is {ratio:.2f} times as fast as --jobs 1 (median of {repeats}).")
    print(f"Its cores were busy for {busy:.0%} of the time.")


def compare_sizes(deals: int, jobs: int, options: list[str]) -> None:
    small, large = (run_rate(count, jobs, options) for count in (deals, 10 * deals))
    print(
        f"Ten times the deals took {large.seconds / small.seconds:.1f} times the time "
        f"and {large.peak_mb / small.peak_mb:.2f} times the memory."
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="Other options, such as --game and --max-nodes, go to the rate command.",
        allow_abbrev=False,
    )
    parser.add_argument("--deals", type=int, default=200_000, help="default: 200000")
    parser.add_argument("--jobs", type=int, default=2, help="default: 2")
    parser.add_argument("--repeats", type=int, default=3, help="default: 3")
    parser.add_argument(
        "--memory", action="store_true", help="compare with ten times the deals instead"
    )
    arguments, options = parser.parse_known_args()
    if arguments.memory:
        compare_sizes(arguments.deals, arguments.jobs, options)
    else:
        compare_jobs(arguments.deals, arguments.jobs, arguments.repeats, options)


if __name__ == "__main__":
    main()
