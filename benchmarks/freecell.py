"""FreeCell on Microsoft's deals, and two relatives on our seeds, on one core.

The exit status is 1 if a result differs from fc-solve's or from a published one, and 2 if fc-solve
could not be run.
"""

import argparse
import re
import shutil
import sys
import time
from collections import Counter

import numpy as np
from kpat import fail, run_timed

import yukon_solver as ys
from yukon_solver.engine.grades import TIERS
from yukon_solver.model.spelling import MAX_CELLS

PEER = "freecell-solver-range-parallel-solve"
PEER_FAILURE = re.compile(r"^(Unsolved|Intractable) Board No\. (\d+)", re.MULTILINE)
# What the fc-solve project publishes, by cells and last deal.
PUBLISHED_LOSSES = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948]
PUBLISHED_WINS = {(2, 32_000): 25_381, (0, 32_000): 69}
PEER_GAMES = {"eight-off": "eight_off", "seahaven": "seahaven"}
DEALS_A_CALL = 50_000

SOLVE_ALL = """
import sys
from yukon_solver import solve_many
batch = solve_many(sys.argv[1], game="freecell", dealer="microsoft", jobs=1)
for seed, verdict in zip(batch.seeds.tolist(), batch.verdicts.tolist()):
    if verdict != "winnable":
        print(verdict, seed)
"""


def solve(deals: range | list[int], game: str = "freecell") -> ys.Batch:
    return ys.solve_many(deals, game=game, dealer="microsoft", jobs=1)


def run_peer(last: int, preset: str) -> tuple[str, float]:
    if shutil.which(PEER) is None:
        fail(f"Cannot find {PEER}. On Debian or Ubuntu: sudo apt install freecell-solver-bin")
    return run_timed([PEER, "1", str(last), str(last), "-l", preset], {})


def beside_peer(arguments: argparse.Namespace) -> bool:
    """CPU time and verdicts beside fc-solve's, each as a whole process."""
    last = arguments.last
    text, their_seconds = run_peer(last, arguments.preset)
    if f"Reached Board No. {last} " not in text:
        fail(f"fc-solve did not reach deal {last}. It printed:\n{text}")
    theirs = {
        int(number): "unwinnable" if kind == "Unsolved" else "unknown"
        for kind, number in PEER_FAILURE.findall(text)
    }
    text, our_seconds = run_timed([sys.executable, "-c", SOLVE_ALL, f"1-{last}"], {})
    ours = {int(number): verdict for verdict, number in map(str.split, text.splitlines())}
    print(f"fc-solve -l {arguments.preset}: {their_seconds:.2f} s, not won: {theirs}")
    print(f"yukon-solver: {our_seconds:.2f} s, not won: {ours}")
    print(f"Ratio: {their_seconds / our_seconds:.1f}")
    return theirs == ours


def relatives_beside_peer(arguments: argparse.Namespace) -> bool:
    """Eight Off and Seahaven beside fc-solve, less the time that it takes to start."""
    agrees, seeds = True, range(1, arguments.last + 1)
    for game, their_name in PEER_GAMES.items():
        start = time.process_time()
        ours = ys.solve_many(seeds, game=game, jobs=1).verdicts.tolist()
        our_seconds = time.process_time() - start
        command = ["fc-solve", "--game", their_name, "-l", arguments.preset, "-m"]
        their_seconds, their_wins = 0.0, []
        for seed in seeds:
            board = ys.deal(seed, game)
            rows = [("Freecells:", *board.cells), *board.columns]
            given = "".join(" ".join(map(str, row)) + "\n" for row in rows)
            text, seconds = run_timed(command, given=given)
            their_seconds += seconds - run_timed([*command, "-mi", "1"], given=given)[1]
            their_wins.append("This game is solveable" in text)
        agrees &= their_wins == [verdict == "winnable" for verdict in ours]
        print(
            f"{game}: fc-solve -l {arguments.preset}: {their_seconds:.3f} s, {sum(their_wins)} won"
        )
        print(f"  yukon-solver: {our_seconds:.3f} s, {dict(Counter(ours))}")
        print(f"  Ratio: {their_seconds / our_seconds:.1f}")
    return agrees


def count_verdicts(arguments: argparse.Namespace) -> bool:
    """Verdicts, checked against a published list where there is one."""
    game, last = ys.Rules.parse(arguments.game), arguments.last
    not_won: dict[str, list[int]] = {"unwinnable": [], "unknown": []}
    for first in range(1, last + 1, DEALS_A_CALL):
        batch = solve(range(first, min(first + DEALS_A_CALL, last + 1)), game.name)
        for verdict, numbers in not_won.items():
            numbers += (first + np.flatnonzero(batch.verdicts == verdict)).tolist()
    wins = last - sum(map(len, not_won.values()))
    print(f"{game}, deals 1 to {last:,}: {wins:,} winnable")
    for verdict, numbers in not_won.items():
        print(f"  {len(numbers):,} {verdict}", *(numbers if len(numbers) <= 20 else []))
    if game.name == "freecell" and last <= 1_000_000:
        agrees = not_won["unwinnable"] == [deal for deal in PUBLISHED_LOSSES if deal <= last]
    elif set(game.changes) == {"cells"} and (game.cells, last) in PUBLISHED_WINS:
        agrees = wins == PUBLISHED_WINS[game.cells, last]
    else:
        return True
    agrees &= not not_won["unknown"]
    print("  as published" if agrees else "  NOT AS PUBLISHED")
    return agrees


def compare_tiers(arguments: argparse.Namespace) -> bool:
    """The four-cell difficulty of deals, by the fewest cells with which they can be won."""
    deals = list(range(1, arguments.last + 1))
    print("cells  deals  mean score", *(f"{tier:>6}" for tier in TIERS))
    for cells in range(MAX_CELLS + 1):
        verdicts = list(zip(deals, solve(deals, f"freecell:cells={cells}").verdicts, strict=True))
        deals = [deal for deal, verdict in verdicts if verdict == "unwinnable"]
        boards = [ys.deal(deal, "freecell", "microsoft") for deal, v in verdicts if v == "winnable"]
        if grades := [ys.difficulty(board) for board in boards]:
            tiers = Counter(grade.tier for grade in grades)
            print(
                f"{cells:5} {len(grades):6} {np.mean([grade.score for grade in grades]):11.2f}",
                *(f"{tiers[tier] / len(grades):6.0%}" for tier in TIERS),
            )
    return True


def deal_number(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("the first deal is 1")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for name, measure, last in [
        ("peer", beside_peer, 32_000),
        ("relatives", relatives_beside_peer, 1000),
        ("verdicts", count_verdicts, 32_000),
        ("tiers", compare_tiers, 2000),
    ]:
        command = commands.add_parser(name, help=measure.__doc__)
        command.set_defaults(measure=measure)
        command.add_argument("--last", type=deal_number, default=last, help=f"default: {last}")
    commands.choices["peer"].add_argument("--preset", default="lg", help="default: lg")
    commands.choices["relatives"].add_argument("--preset", default="as", help="default: as")
    commands.choices["verdicts"].add_argument("--game", default="freecell")
    arguments = parser.parse_args()
    try:
        return int(not arguments.measure(arguments))
    except ys.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
