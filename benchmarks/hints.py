"""Follows hints to the end of each deal: whether they win without looping, and their CPU time."""

import argparse
import sys
import time
from collections import Counter

import numpy as np

import yukon_solver as ys
from yukon_solver.games import GAMES


def follow_hints(board: ys.Board, seconds: list[float]) -> tuple[str, int]:
    """How the game ends and after how many moves. Each hint's time is added to `seconds`."""
    seen = set()
    while board not in seen:
        start = time.process_time()
        hint = ys.hint(board)
        seconds.append(time.process_time() - start)
        if hint.move is None:
            if board.is_won:
                return "won", len(seen)
            return f"{hint.verdict} {'on the way' if seen else 'from the start'}", len(seen)
        seen.add(board)
        board = board.play(hint.move)
    return "looped", len(seen)


def measure(game: str, seeds: range) -> bool:
    seconds: list[float] = []
    games = [follow_hints(ys.deal(seed, game), seconds) for seed in seeds]
    endings = Counter(ending for ending, _ in games)
    moves = [length for ending, length in games if ending == "won"]
    median, high, worst = 1000 * np.percentile(seconds, [50, 99, 100])
    print(f"{game}: " + ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common()))
    if moves:
        print(f"  {np.mean(moves):.1f} moves a win")
    print(
        f"  {len(seconds):,} hints: median {median:.3f} ms, mean {1000 * np.mean(seconds):.3f} ms, "
        f"99th percentile {high:.2f} ms, slowest {worst:.0f} ms"
    )
    return not (endings["looped"] or endings["unwinnable on the way"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="default: each in turn")
    parser.add_argument("--deals", type=int, default=1000, help="default: 1000")
    parser.add_argument("--first-seed", type=int, default=1, help="default: 1")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.deals)
    sound = [measure(game, seeds) for game in ([arguments.game] if arguments.game else GAMES)]
    if not all(sound):
        sys.exit("The hints looped or lost a game.")


if __name__ == "__main__":
    main()
