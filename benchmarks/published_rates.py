"""Our rates beside those of Blake and Gent (JAIR 85, 2026), on seeds from 1.

The exit status is 1 if one of ours misses theirs. The intervals that decide this are wider than
those printed, so that a right solver fails the whole table by chance at most one time in twenty.
"""

import argparse
import math
import sys
import time
from statistics import NormalDist
from typing import NamedTuple

import yukon_solver as ys

CHANCE_OF_A_MISS = 0.05


class Published(NamedTuple):
    name: str
    game: str
    percent: float
    margin: float = 0
    """Of their 95% interval. Zero, which only makes the test stricter, where we lack it."""


PUBLISHED = [
    Published("Eight Off", "eight-off", 99.8805, 0.0022),
    Published("Seahaven Towers", "seahaven", 89.332, 0.020),
    Published(
        "Somerset", "freecell:columns=3x8.7.6.5.4.3.2.1,take-back=yes,cells=0", 53.725, 0.097
    ),
    Published("Fore Cell", "eight-off:build=alternate,cells=4", 85.617, 0.024),
    Published(
        "Spanish Patience", "freecell:columns=13x4,build=any,take-back=yes,cells=0", 99.863, 0.003
    ),
    Published("FreeCell, six columns", "freecell:columns=4x9.2x8", 61.421, 0.098),
    Published("Streets and Alleys", "freecell:build=any,cells=0", 51.187, 0.186),
    Published("Stronghold", "freecell:build=any,cells=1", 97.379, 0.042),
    Published("Baker's Game", "freecell:build=suit", 75.053, 0.028),
    *(
        Published(f"FreeCell, cells={cells}", f"freecell:cells={cells}", percent)
        for cells, percent in enumerate([0.2137, 19.348, 79.544, 99.3583])
    ),
    *(
        Published(f"Klondike, draw={draw}", f"klondike:draw={draw}", percent)
        for draw, percent in enumerate([90.480, 88.620, 81.945, 69.337, 53.434, 35.854, 23.779], 1)
    ),
    Published("Trigon", "klondike:build=suit,take-back=no,draw=1", 15.996, 0.023),
    Published("East Haven", "easthaven", 82.844, 0.100),
    Published("Thirty Six", "freecell:columns=6x6,build=any,lift=run,cells=0", 94.674, 0.100),
]


def interval(wins: int, unknown: int, deals: int, chance: float) -> tuple[float, float]:
    """Wilson's, in per cent, with the unknown deals lost at its low end and won at its high end."""
    z = NormalDist().inv_cdf(1 - chance / 2)

    def end(count: int, side: int) -> float:
        spread = z * math.sqrt(count * (deals - count) / deals + z * z / 4)
        return 100 * (count + z * z / 2 + side * spread) / (deals + z * z)

    return end(wins, -1), end(wins + unknown, 1)


def compare(row: Published, deals: int, max_nodes: int, chance: float) -> bool:
    start = time.process_time()
    verdicts = ys.solve_many(range(1, deals + 1), game=row.game, max_nodes=max_nodes).verdicts
    milliseconds = 1000 * (time.process_time() - start) / deals
    wins, unknown = (int((verdicts == verdict).sum()) for verdict in ("winnable", "unknown"))
    low, high = interval(wins, unknown, deals, chance)
    agrees = low - row.margin <= row.percent <= high + row.margin
    low, high = interval(wins, unknown, deals, CHANCE_OF_A_MISS)
    print(
        f"{row.name:22} {row.percent:8} {math.floor(100 * low) / 100:7.2f} to "
        f"{math.ceil(100 * high) / 100:6.2f} {wins:9} {unknown:8} {milliseconds:10.3f}",
        "" if agrees else "MISSES",
        flush=True,
    )
    return agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="of each game; default: 1000")
    parser.add_argument("--max-nodes", type=int, default=300_000, help="default: 300000")
    parser.add_argument("names", nargs="*", help="only the games whose names begin so")
    arguments = parser.parse_args()
    rows = [row for row in PUBLISHED if row.name.startswith(tuple(arguments.names or [""]))]
    if min(arguments.deals, arguments.max_nodes) < 1:
        parser.error("--deals and --max-nodes must be at least 1")
    if not rows:
        parser.error("the games are: " + "; ".join(row.name for row in PUBLISHED))
    print(f"{'Game':22} Theirs, %     Ours, 95%     Winnable  Unknown  ms a deal")
    chance = CHANCE_OF_A_MISS / len(rows)
    agreements = [compare(row, arguments.deals, arguments.max_nodes, chance) for row in rows]
    return int(not all(agreements))


if __name__ == "__main__":
    sys.exit(main())
