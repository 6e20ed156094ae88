"""What Python adds to `solve_many`, and how long a batch takes to become a frame."""

import argparse
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import yukon_solver as ys
from yukon_solver import _core


def timed(job: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    return job(*arguments, **options), time.process_time() - start


def solve_and_report(label: str, deals: Any, game: str, dealer: str = "default") -> ys.Batch:
    """Time the whole call, and the part of it that is spent in the engine's search and checker."""
    solve_positions, spells = _core.solve_positions, []

    def watched(*arguments: Any) -> Any:
        answer, seconds = timed(solve_positions, *arguments)
        spells.append(seconds)
        return answer

    _core.solve_positions = watched
    try:
        batch, seconds = timed(ys.solve_many, deals, game=game, dealer=dealer, jobs=1)
    finally:
        _core.solve_positions = solve_positions
    outside = (seconds - sum(spells)) / len(batch)
    print(f"{label:20}{seconds:6.2f} s, of which {outside * 1e6:.1f} µs a deal outside the search")
    return batch


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="whitehorse", help="default: whitehorse, the quickest")
    parser.add_argument("--deals", type=int, default=100_000, help="default: 100000")
    arguments = parser.parse_args()
    game, seeds = arguments.game, range(1, arguments.deals + 1)
    batch = solve_and_report("a range of seeds", seeds, game)
    for library in ("pandas", "polars"):
        with suppress(ModuleNotFoundError):
            import_module(library)
            print(f"{'to_' + library:20}{timed(getattr(batch, f'to_{library}'))[1]:6.2f} s")
    codes = batch.to_columns()["code"]
    solve_and_report("a list of seeds", list(seeds), game)
    solve_and_report("mulberry32's seeds", seeds, game, "mulberry32")
    solve_and_report("codes", codes, game)
    solve_and_report("codes with ids", list(zip(map(str, seeds), codes, strict=True)), game)


if __name__ == "__main__":
    main()
