"""Times `odds` on fresh deals, as a call and as a whole process, and gives its widest interval.

It also times `review` on the games that the no-peek hints play on the first three deals.
"""

import resource
import statistics
import subprocess
import sys
import time

from each_game import run_for_each_game

import yukon_solver as ys
from yukon_solver.engine import Limits
from yukon_solver.engine.playing import play_without_peeking


def process_seconds(game: str, seed: int) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    command = [sys.executable, "-m", "yukon_solver", "odds", "--game", game, "--seed", str(seed)]
    subprocess.run([*command, "--jobs", "1", "--json"], check=True, capture_output=True)
    return spent() - before


def review_seconds(board: ys.Board) -> float:
    line = play_without_peeking(board, Limits())
    start = time.process_time()
    ys.review(board, line)
    return time.process_time() - start


def measure(game: str, seeds: range) -> None:
    seconds, half_widths = {}, []
    for seed in seeds:
        start = time.process_time()
        found = ys.odds(ys.deal(seed, game))
        seconds[seed] = time.process_time() - start
        intervals = [share.interval for share in (found, *found.after.values())]
        half_widths += [50 * (high - low) for low, high in intervals]
    slowest = max(seconds, key=seconds.__getitem__)
    reviews = [review_seconds(ys.deal(seed, game)) for seed in seeds[:3]]
    print(
        f"{game}: median {statistics.median(seconds.values()):.2f} s, "
        f"slowest {seconds[slowest]:.2f} s (seed {slowest}), "
        f"which is {process_seconds(game, slowest):.2f} s as a process; "
        f"widest interval ±{max(half_widths):.2f} points; "
        f"a review {statistics.mean(reviews):.1f} s",
        flush=True,
    )


if __name__ == "__main__":
    run_for_each_game(measure, __doc__, deals=100)
