"""The Yukon engine on one core: verdicts, time and node rates. Times are CPU time."""

import argparse
import signal
import threading
import time

import numpy as np

import yukon_solver as ys
from yukon_solver.engine import Limits, ordered_map, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method

HARD_LOSS = 37  # a search without pruning is still going after 40 million nodes


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def show_verdicts(label, batch, seconds):
    counts = ", ".join(f"{(batch.verdicts == name).sum():,} {name}" for name in ys.Verdict)
    print(f"{label}: {counts}; {seconds:.2f} s")


def show_median_win(batch):
    """Time the wins around the median from outside, so that dealing and Python count too."""
    wins = batch.verdicts == "winnable"
    by_effort = batch.seeds[wins][np.argsort(batch.nodes[wins], kind="stable")]
    middle = by_effort[int(0.45 * len(by_effort)) : int(0.55 * len(by_effort)) + 1].tolist()
    _, seconds = timed(ys.solve_many, middle, jobs=1)
    print(
        f"Median win: {np.median(batch.nodes[wins]):.0f} nodes, "
        f"{1e6 * seconds / len(middle):.0f} µs through solve_many; "
        f"first lines average {batch.moves[wins].mean():.0f} moves"
    )


def show_node_rates(batch):
    hardest = batch.seeds[np.argsort(batch.nodes)[-max(1, len(batch) // 100) :]].tolist()
    for label, methods in [
        ("Hardest 1%", ALL_METHODS),
        ("Hardest 1%, depth-first only, 100,000 nodes", ALL_METHODS & ~Method.ORDERING),
    ]:
        limits = Limits(100_000) if methods != ALL_METHODS else Limits()
        hard, seconds = timed(solve_chunk, hardest, game="yukon", limits=limits, methods=methods)
        show_verdicts(label, hard, seconds)
        print(f"  {hard.nodes.sum() / seconds / 1e6:.2f} million nodes/s")
    print(f"Hardest deal: {batch.nodes.max():,} nodes")


def show_interrupt_delay(jobs):
    def endless_search(seed):
        methods = Method.TUNED_ENGINES | Method.DEPTH_FIRST
        solve_chunk([seed], game="yukon", limits=Limits(10**12), methods=methods)

    sent = []

    def interrupt():
        sent.append(time.perf_counter())
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Timer(0.3, interrupt).start()
    try:
        list(ordered_map(endless_search, [HARD_LOSS] * jobs, jobs=jobs))
    except KeyboardInterrupt:
        print(f"Ctrl-C with --jobs {jobs}: {1e3 * (time.perf_counter() - sent[0]):.0f} ms elapsed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1-10000", help="default: 1-10000")
    seeds = parser.parse_args().seeds
    for max_nodes in (2000, 100_000):
        batch, seconds = timed(ys.solve_many, seeds, jobs=1, max_nodes=max_nodes)
        show_verdicts(f"At {max_nodes:,} nodes", batch, seconds)
    batch, seconds = timed(ys.solve_many, seeds, jobs=1)
    show_verdicts("At the default limits", batch, seconds)
    show_median_win(batch)
    show_node_rates(batch)
    for jobs in (1, 2):
        show_interrupt_delay(jobs)


if __name__ == "__main__":
    main()
