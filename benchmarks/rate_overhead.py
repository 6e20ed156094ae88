"""What `rate --out` adds to the CPU time of dealing, solving and checking, on one core."""

import argparse
import tempfile
import time
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yukon_solver as ys
from yukon_solver.engine import solve_chunk


def measure(game: str, deals: int) -> tuple[float, float]:
    """CPU seconds of the whole rate, and of the calls that deal, solve and check."""
    in_engine = 0.0

    def timed(*arguments: Any, **options: Any) -> ys.Batch:
        nonlocal in_engine
        start = time.process_time()
        batch = solve_chunk(*arguments, **options)
        in_engine += time.process_time() - start
        return batch

    ys.rate(1, game=game)  # Loads the modules.
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("yukon_solver.rates.blocks.solve_chunk", timed),
    ):
        start = time.process_time()
        ys.rate(range(1, deals + 1), game=game, jobs=1, out=Path(folder, "rate.jsonl"))
        return time.process_time() - start, in_engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=256_000, help="default: 256000")
    parser.add_argument("games", nargs="*", default=["yukon", "whitehorse"])
    arguments = parser.parse_args()
    for game in arguments.games:
        whole, in_engine = measure(game, arguments.deals)
        added = whole - in_engine
        print(
            f"{game}: {in_engine:.2f} s in the engine; rate adds {added / in_engine:.1%}, "
            f"or {added / arguments.deals * 1e6:.2f} µs a deal"
        )


if __name__ == "__main__":
    main()
