"""Follows hints to the end of each deal: whether they win without looping, and their CPU time."""

import sys
import time
from collections import Counter

import numpy as np
from each_game import run_for_each_game

import yukon_solver as ys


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


def measure(game: str, seeds: range) -> None:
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
    if endings["looped"] or endings["unwinnable on the way"]:
        sys.exit("The hints looped or lost a game.")


if __name__ == "__main__":
    run_for_each_game(measure, __doc__)
