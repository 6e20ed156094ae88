"""CPU time of each feature, through Python, the command line and Node, for each named game.

Each is timed on one deal and on many. The worst gaps come first: to another build, to the same
work in Python, and to the same feature in the median game.
"""

import argparse
import statistics
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from builds import Build, Timing
from features import FEATURES

import yukon_solver as ys
from yukon_solver.model.rules import GAMES

INTERFACES = ("python", "command", "javascript")
GAPS_SHOWN = 8


class Row(NamedTuple):
    feature: str
    game: str
    interface: str
    deals: int
    small: list[Timing | None]
    """This build's timing of one deal, and then the other's."""
    large: list[Timing | None]

    @property
    def name(self) -> str:
        return f"{self.feature:<13}{self.game:<15} {self.interface:<11}"

    @property
    def seconds_a_deal(self) -> float:
        """For a command, what one more deal costs, since start-up is in the small timing."""
        small, large = self.small[0], self.large[0]
        assert small and large
        if self.interface == "command" and self.deals > 1:
            return max(0.0, large.seconds - small.seconds) / (self.deals - 1)
        return large.seconds / self.deals

    def __str__(self) -> str:
        small, large = self.small[0], self.large[0]
        assert small and large
        text = f"{self.name}{show(small.seconds):>10}{self.deals:>10,}{show(large.seconds):>10}"
        text += f"{show(self.seconds_a_deal):>10}"
        for ratio in map(times_other, (self.small, self.large)):
            text += f"{ratio:7.2f}" if ratio else " " * 7
        return f"{text}  {', '.join(f'{name} {value}' for name, value in large.findings.items())}"


def show(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.3g} µs"


def times_other(timings: list[Timing | None]) -> float | None:
    ours, other = [*timings, None][:2]
    return ours.seconds / other.seconds if ours and other and other.seconds else None


def large_input(build: Build, feature: str, game: str, first: int, seconds: float) -> range:
    """As many seeds as Python gets through in about that long."""
    count = 1
    while timing := build.python(feature, game, range(first, first + count)):
        if timing.spent > seconds / 4:
            return range(first, first + max(count, int(count * seconds / timing.spent)))
        count *= 4
    return range(first, first + 1)


def measure(builds: list[Build], feature: str, game: str, given: argparse.Namespace) -> list[Row]:
    one = range(given.first_seed, given.first_seed + 1)
    for build in builds:  # loads the modules, and writes their bytecode
        for interface in INTERFACES if game == given.games[0] else INTERFACES[:1]:
            getattr(build, interface)(feature, game, one)
    many = range(one.start, one.start + given.deals)
    many = many or large_input(builds[0], feature, game, one.start, given.seconds)
    interfaces = [name for name in INTERFACES if name in {"python", *given.interfaces}]
    # The builds take turns, so that a drift in the machine's speed falls on both alike.
    timings = {
        (seeds, name): [getattr(build, name)(feature, game, seeds) for build in builds]
        for seeds in dict.fromkeys((one, many))
        for name in interfaces
    }
    return [
        Row(feature, game, name, len(many), timings[one, name], timings[many, name])
        for name in interfaces
        if timings[one, name][0] and timings[many, name][0]
    ]


def gaps(rows: list[Row]) -> Iterator[tuple[str, list[tuple[float, str]]]]:
    python = {(row.feature, row.game): row for row in rows if row.interface == "python"}
    to_other, to_python, to_median = [], [], []
    for row in rows:
        for size, timings in (("one deal", row.small), ("many", row.large)):
            if ratio := times_other(timings):
                to_other.append((ratio, f"{row.name}{size}"))
        cost = f"{row.name}{show(row.seconds_a_deal)} a deal"
        if row.interface == "python":
            alike = [each.seconds_a_deal for each in python.values() if each.feature == row.feature]
            to_median.append((row.seconds_a_deal / statistics.median(alike), cost))
        elif row.deals > 1:
            usual = python[row.feature, row.game].seconds_a_deal
            to_python.append((row.seconds_a_deal / usual, cost))
    yield "the other build's time", to_other
    yield "Python's time", to_python
    yield "the median game's time", to_median


def parse_arguments() -> argparse.Namespace:
    usual = [name for name, feature in FEATURES.items() if feature.is_usual]
    parser = argparse.ArgumentParser("benchmarks/matrix", description=__doc__)
    add = parser.add_argument
    add("--features", nargs="+", choices=FEATURES, default=usual, help="default: the quick ones")
    add("--games", nargs="+", default=list(GAMES), help="any rules; default: the named games")
    add("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES, help="beside Python")
    add("--beside", type=Path, help="another checkout, built in place")
    add("--first-seed", type=int, default=1, help="default: 1")
    add("--deals", type=int, default=0, help="in the large input, in place of --seconds")
    add("--seconds", type=float, default=0.3, help="for the large input in Python; default: 0.3")
    add("--jobs", type=int, default=1, help="for the commands; default: 1")
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    checkouts = [Path(ys.__file__).parents[1], *([given.beside.resolve()] if given.beside else [])]
    rows: list[Row] = []
    with ExitStack() as cleanup:
        builds = [Build(checkout, given.jobs, cleanup) for checkout in checkouts]
        for feature in given.features:
            print(f"Timing {feature}", file=sys.stderr)
            for game in given.games:
                rows += measure(builds, feature, game, given)
    for yardstick, found in gaps(rows):
        for ratio, name in sorted(found, reverse=True)[:GAPS_SHOWN]:
            if ratio > 1:
                print(f"{ratio:8.2f} times {yardstick}: {name}")
    beside = "  times the other's" if given.beside else ""
    print(f"\n{'one deal':>50}{'many':>10}{'take':>10}{'a deal':>10}{beside}", *rows, sep="\n")


if __name__ == "__main__":
    main()
