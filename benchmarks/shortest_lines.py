"""Compare `--short` and `--optimal` with a list of shortest lengths from another solver.

Each line of the list has a game, a deal code and a length, separated by tabs; `#` starts a comment.
Listed lengths leave out `redeal`, so here ours do too. Times are CPU time on one core, but for the
time limit of the proofs.
"""

import argparse
import time
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import yukon_solver as ys
from yukon_solver.model.moves import REDEAL

NO_NODE_LIMIT = 10**15


class Listed(NamedTuple):
    board: ys.Board
    length: int


def read_list(path: Path) -> list[Listed]:
    deals = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            try:
                game, code, length = line.split("\t")
                deals.append(Listed(ys.Board.parse(code, game=game), int(length)))
            except ValueError as error:
                raise ValueError(f"{path}, line {number}: {error}") from None
    if not deals:
        raise ValueError(f"{path} lists no deals")
    return deals


def measure(label: str, deals: list[Listed], **options: Any) -> None:
    print(f"{label}\n  listed  ours  with redeals  lower bound  CPU s")
    excesses, times, proved = [], [], 0
    for board, listed in deals:
        start = time.process_time()
        result = ys.solve(board, **options)
        times.append(time.process_time() - start)
        if not result.line:
            print(f"{listed:8}  {result.verdict}")
            continue
        length = sum(move != REDEAL for move in result.line)
        excesses.append(length / listed - 1)
        proved += result.optimal
        figures = f"{length:6}{len(result.line):14}{result.lower_bound:13}{times[-1]:7.2f}"
        print(f"{listed:8}{figures}", flush=True)
    if excesses:
        print(f"  {mean(excesses):.2%} longer on average, over {len(excesses)} lines")
    print(f"  {proved} of {len(deals)} proved shortest")
    print(f"  {mean(times):.2f} CPU s on average, {max(times):.2f} at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument(
        "--proof-seconds", type=float, default=60, help="for each; 0 skips them; default: 60"
    )
    arguments = parser.parse_args()
    try:
        deals = read_list(arguments.list)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    measure("--short", deals, short=True)
    if seconds := arguments.proof_seconds:
        measure("--optimal", deals, optimal=True, max_nodes=NO_NODE_LIMIT, max_seconds=seconds)


if __name__ == "__main__":
    main()
