"""Fit a quick player's points to the share of deals that it wins, by natural policy gradient.

The player is a folder of yukon_solver/_native/. Its points are the enum under the comment "Points
for a step". The script builds a private copy in which they are variables, so it needs Cython and a
C compiler. New points change the difficulty scores: see docs/hints.md before you --write.
"""

import argparse
import importlib
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from yukon_solver import InputError
from yukon_solver.engine.encoding import encode_rules

Weights = NDArray[np.float64]

HERE = Path(__file__).resolve().parent
NATIVE = HERE.parent / "yukon_solver" / "_native"
POINTS = re.compile(r"^# Points for a step.*\n(?:#.*\n)*(cdef enum:\n(?:    .*\n)+)", re.MULTILINE)
WEIGHT = re.compile(r"^    (\w+) = (-?\d+)", re.MULTILINE)
SETUP = """
from Cython.Build import cythonize
from setuptools import Extension, setup
trials = Extension("trials", ["trials.pyx"], include_dirs=["yukon_solver/_native"])
directives = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True}
setup(ext_modules=cythonize([trials], compiler_directives=directives), packages=[])
"""

TEMPERATURE = 27  # spreads the choices as widely as the noise of grading does
GREEDY = 0.01
TRIES_A_DEAL = 3
FIRST_STRIDE, LAST_STRIDE = 0.9, 0.15  # how far a round moves the log of a game's chance
DAMPING = 0.05


@dataclass(frozen=True)
class Points:
    path: Path
    block: str

    @property
    def weights(self) -> dict[str, int]:
        return {name: int(value) for name, value in WEIGHT.findall(self.block)}

    def with_weights(self, weights: Weights) -> str:
        values = iter(weights)
        return WEIGHT.sub(lambda found: f"    {found[1]} = {round(next(values))}", self.block)


def find_points(player: str) -> Points | None:
    for path in sorted((NATIVE / player).glob("*.pxd")):
        if found := POINTS.search(path.read_text()):
            return Points(path, found[1])
    return None


def copy_engine(folder: Path) -> Path:
    native = folder / "yukon_solver" / "_native"
    shutil.copytree(NATIVE, native)
    (native.parent / "__init__.pxd").touch()
    return native


def compile_trials(name: str, folder: Path) -> ModuleType:
    """Build one of this folder's Cython files beside the copy of the engine in `folder`."""
    shutil.copy(HERE / name, folder / "trials.pyx")
    command = [sys.executable, "-c", SETUP, "-q", "build_ext", "--inplace"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"The trials did not build:\n{done.stdout}{done.stderr}")
    sys.path.insert(0, str(folder))
    return importlib.import_module("trials")


def build_trials(player: str, points: Points, folder: Path) -> ModuleType:
    native = copy_engine(folder)
    variables = "cdef extern from *:\n" + "".join(
        f'    int {name} "fitted_points[{index}]"\n' for index, name in enumerate(points.weights)
    )
    source = points.path.read_text().replace(points.block, variables)
    (native / points.path.relative_to(NATIVE)).write_text(source)
    (native / "fitted.pxd").write_text(
        f"from yukon_solver._native.{player}.player cimport {player}_player as make_player\n"
    )
    return compile_trials("fit_player.pyx", folder)


def win_rate(module: ModuleType, weights: Weights, rules: bytes, seeds: range) -> float:
    trials = module.Trials(weights.round().astype(np.intc), GREEDY)
    return sum(bool(trials.play(rules, seed, seed)) for seed in seeds) / len(seeds)


def find_direction(
    module: ModuleType, weights: Weights, deals: Iterator[tuple[bytes, int]]
) -> tuple[Weights, float]:
    """The natural gradient, scaled to one stride, and the share of games won.

    Each game is compared with the others on its deal, so only deals with mixed results count.
    """
    trials = module.Trials(weights.round().astype(np.intc), TEMPERATURE)
    slopes, gains, shares = [], [], []
    for rules, seed in deals:
        lucks = range(TRIES_A_DEAL * seed, TRIES_A_DEAL * (seed + 1))
        wins = [trials.play(rules, seed, luck) for luck in lucks]
        shares.append(sum(wins) / TRIES_A_DEAL)
        if 0 < shares[-1] < 1:
            for luck, won in zip(lucks, wins, strict=True):
                slopes.append(np.zeros(len(weights)))
                trials.play(rules, seed, luck, slopes[-1])
                gains.append(won - shares[-1])
    if not slopes:
        sys.exit("No deal of this round was both won and lost. Try more --deals.")
    matrix = np.array(slopes)
    fisher = matrix.T @ matrix / len(matrix) + DAMPING * np.eye(len(weights))
    direction = np.linalg.solve(fisher, matrix.T @ np.array(gains))
    return TEMPERATURE * direction / np.sqrt(direction @ fisher @ direction), float(np.mean(shares))


def fit(
    module: ModuleType, weights: Weights, games: list[bytes], arguments: argparse.Namespace
) -> Weights:
    seeds = count(arguments.first_seed + arguments.test_deals)
    deals = ((games[seed % len(games)], seed) for seed in seeds)
    for number, stride in enumerate(np.geomspace(FIRST_STRIDE, LAST_STRIDE, arguments.rounds), 1):
        direction, share = find_direction(module, weights, islice(deals, arguments.deals))
        weights = weights + stride * direction
        print(f"round {number}: won {share:.1%}", file=sys.stderr)
    return weights


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    players = {path.name: found for path in NATIVE.iterdir() if (found := find_points(path.name))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", choices=sorted(players))
    parser.add_argument("games", nargs="*", help="dealt in turn; default: the player's name")
    parser.add_argument("--rounds", type=positive, default=40, help="default: 40")
    parser.add_argument("--deals", type=positive, default=5000, help="a round; default: 5000")
    parser.add_argument("--test-deals", type=positive, default=20000, help="default: 20000")
    parser.add_argument("--first-seed", type=positive, default=3_000_000, help="default: 3000000")
    parser.add_argument("--from-zero", action="store_true", help="not from the present points")
    parser.add_argument("--write", action="store_true", help="put the points into the source")
    arguments = parser.parse_args()
    names = arguments.games or [arguments.player]
    try:
        games = [encode_rules(name) for name in names]
    except InputError as error:
        parser.error(str(error))

    points = players[arguments.player]
    present = np.array(list(points.weights.values()), dtype=float)
    held_out = range(arguments.first_seed, arguments.first_seed + arguments.test_deals)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        module = build_trials(arguments.player, points, Path(folder))
        fitted = fit(module, 0 * present if arguments.from_zero else present, games, arguments)
        print(points.with_weights(fitted))
        for name, rules in dict(zip(names, games, strict=True)).items():
            before, after = (win_rate(module, each, rules, held_out) for each in (present, fitted))
            print(f"{name}: {before:.1%} of the test deals won before, {after:.1%} after")
    if arguments.write:
        source = points.path.read_text()
        points.path.write_text(source.replace(points.block, points.with_weights(fitted)))


if __name__ == "__main__":
    main()
