"""The Whitehorse engine on one core: verdicts, time and line lengths. Times are CPU time."""

import argparse
import time

import numpy as np

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method

GAME = "whitehorse"


def measure(label, solve, *arguments, **options):
    start = time.process_time()
    batch = solve(*arguments, game=GAME, **options)
    seconds = time.process_time() - start
    counts = ", ".join(f"{(batch.verdicts == name).sum():,} {name}" for name in ys.Verdict)
    print(f"{label}: {counts}; {seconds:.2f} s, {1e6 * seconds / len(batch):.1f} µs a deal")
    return batch


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1-100000", help="default: 1-100000")
    seeds = parser.parse_args().seeds

    batch = measure("At the default limits", ys.solve_many, seeds, jobs=1)
    wins = batch.verdicts == "winnable"
    if wins.any():
        print(f"First lines: mean {batch.moves[wins].mean():.1f} moves, most {batch.moves.max()}")
    print(f"Nodes: median {np.median(batch.nodes):.0f}, most {batch.nodes.max():,}")

    hardest = batch.seeds[np.argsort(batch.nodes)[-max(1, len(batch) // 1000) :]].tolist()
    for label, deals, methods in [
        ("Without playouts", batch.seeds.tolist(), ALL_METHODS & ~Method.PLAYOUTS),
        ("Hardest 0.1%", hardest, ALL_METHODS),
        ("Hardest 0.1% without fronts", hardest, ALL_METHODS & ~Method.FRONTS),
    ]:
        measure(label, solve_chunk, deals, limits=Limits(), methods=methods)


if __name__ == "__main__":
    main()
