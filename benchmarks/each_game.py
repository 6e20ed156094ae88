"""The command line of the benchmarks that measure a run of seeds in each game."""

import argparse
from collections.abc import Callable

from yukon_solver.model.rules import GAMES


def run_for_each_game(
    measure: Callable[..., None], description: str, deals: int = 1000, **switches: str
) -> None:
    """`measure` gets a game, its seeds and, by name, each switch. A switch's value is its help."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--game", help="any rules; default: each named game in turn")
    parser.add_argument("--deals", type=int, default=deals, help=f"default: {deals}")
    parser.add_argument("--first-seed", type=int, default=1, help="default: 1")
    for name, text in switches.items():
        parser.add_argument(f"--{name}", action="store_true", help=text)
    arguments = parser.parse_args()
    chosen = {name: getattr(arguments, name) for name in switches}
    for game in [arguments.game] if arguments.game else GAMES:
        measure(game, range(arguments.first_seed, arguments.first_seed + arguments.deals), **chosen)
