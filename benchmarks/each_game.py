"""The command line of the benchmarks that measure a run of seeds in each game."""

import argparse
from collections.abc import Callable

from yukon_solver.games import GAMES


def run_for_each_game(
    measure: Callable[[str, range], None], description: str, deals: int = 1000
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--game", help="any rules; default: each named game in turn")
    parser.add_argument("--deals", type=int, default=deals, help=f"default: {deals}")
    parser.add_argument("--first-seed", type=int, default=1, help="default: 1")
    arguments = parser.parse_args()
    for game in [arguments.game] if arguments.game else GAMES:
        measure(game, range(arguments.first_seed, arguments.first_seed + arguments.deals))
