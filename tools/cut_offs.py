"""Writes the stored tier cut-offs, and the grades that the tests pin to the difficulty version.

Run it when a quick player has changed, and then build again, also engine.wasm. With games as
arguments it does only those. docs/internals/players.md has the method.
"""

import argparse
import json
from pathlib import Path

import numpy as np

import yukon_solver as ys
from yukon_solver import _core
from yukon_solver.engine.grades import DIFFICULTY_VERSION, TOP_SCORE, score_positions
from yukon_solver.model.encoding import encode_board, encode_rules
from yukon_solver.model.rules import GAMES

TOP = Path(__file__).parents[1]
TABLE = TOP / "yukon_solver" / "_native" / "door" / "known_cut_offs.pxd"
PINNED = TOP / "tests" / "data" / f"grades-v{DIFFICULTY_VERSION}.json"
STORED = (
    *GAMES,
    # The house rules that are played most, and for which the engine's estimate is poor or slow.
    "klondike:draw=1",
    *(f"klondike:{draw}redeals={redeals}" for draw in ("draw=1,", "") for redeals in range(3)),
    "freecell:build=suit",
    "spider:suits=1",
    "spider:suits=2",
)
ESTIMATED = ("freecell:cells=2", "russian:empty=any")
"""These are only pinned, as a check on the estimate."""

_FIRST_SEED = 2_000_001
_SEEDS_A_BATCH = 50
_NODES_A_DEAL = 50_000
_NODES_FOR_A_GRADE = 3000  # About as long.
# A game is done with once it has both the winnable deals and the spent nodes of any pair.
_ENOUGH = ((2000, 0), (1000, 10_000_000), (0, 40_000_000))
_ROW = """\
    if fingerprint == 0x{:016X}ULL:  # {}
        return CutOffs({}, {})
"""
_FILE = """\
# Written by tools/cut_offs.py. Any change needs a new DIFFICULTY_VERSION.

from libc.stdint cimport uint64_t

from yukon_solver._native.players.tally cimport CutOffs


cdef inline CutOffs known_cut_offs(uint64_t fingerprint) noexcept nogil:
{}    return CutOffs(0, 0)
"""


def winnable_scores(game: str) -> list[float]:
    scores: list[float] = []
    seed, nodes = _FIRST_SEED, 0
    while not any(len(scores) >= wins and nodes >= spent for wins, spent in _ENOUGH):
        seeds = range(seed, seed + _SEEDS_A_BATCH)
        batch = ys.solve_many(seeds, game=game, max_nodes=_NODES_A_DEAL, grade=True)
        assert batch.difficulty is not None
        scores += batch.difficulty[batch.verdicts == "winnable"].tolist()
        nodes += int(batch.nodes.sum()) + _NODES_FOR_A_GRADE * int((batch.difficulty < 1).sum())
        seed = seeds.stop
    print(f"{game}: {len(scores):,} winnable deals", flush=True)
    return scores


def measure(game: str) -> dict[str, list[float]]:
    if game in STORED:
        cut_offs = np.quantile(winnable_scores(game), [1 / 3, 2 / 3], method="higher").tolist()
    else:
        cut_offs = list(ys.tier_cut_offs(game))
    positions = b"".join(encode_board(ys.deal(seed, game)) for seed in range(1, 5))
    return {"cut_offs": cut_offs, "scores": list(score_positions(game, positions))}


def write(grades: dict[str, dict[str, list[float]]]) -> None:
    games = [game for game in (*STORED, *ESTIMATED) if game in grades]
    entries = (f"  {json.dumps(game)}: {json.dumps(grades[game])}" for game in games)
    PINNED.write_text("{\n" + ",\n".join(entries) + "\n}\n")
    rows = (
        _ROW.format(
            _core.fingerprint_of(encode_rules(game)),
            game,
            *(round(score * TOP_SCORE) for score in grades[game]["cut_offs"]),
        )
        for game in games
        if game in STORED
    )
    TABLE.write_text(_FILE.format("".join(rows)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    games = parser.parse_args().games or [*STORED, *ESTIMATED]
    if strangers := set(games) - {*STORED, *ESTIMATED}:
        parser.error(f"not in this tool's lists: {', '.join(strangers)}")
    grades = json.loads(PINNED.read_text()) if PINNED.exists() else {}
    for game in games:
        grades[game] = measure(game)
        write(grades)


if __name__ == "__main__":
    main()
