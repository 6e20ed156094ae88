"""Random play in Klondike, beside OpenSpiel's: steps a second, each listing and playing a move.

Needs `pip install open_spiel`. Both run in this process, in turns, and are timed by its CPU clock.
OpenSpiel reveals each card in a chance step, which counts as a step of its own.
"""

import argparse
import random
import time

import pyspiel

import yukon_solver as ys

# OpenSpiel's own limit on a game's length.
MOST_STEPS = 150
ROUNDS = 5


def play_ours(seeds: range) -> int:
    choose, steps = random.Random(seeds.start).choice, 0
    for seed in seeds:
        board = ys.deal(seed, "klondike")
        for _ in range(MOST_STEPS):
            if not (moves := board.legal_moves):
                break
            board = board.play(choose(moves))
            steps += 1
    return steps


def play_theirs(seeds: range) -> int:
    choose, steps = random.Random(seeds.start).choice, 0
    game = pyspiel.load_game("solitaire")
    for _ in seeds:
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(choose(actions))
            steps += 1
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="in each of five rounds")
    games = parser.parse_args().games
    players = {"yukon-solver": play_ours, "OpenSpiel": play_theirs}
    steps, seconds = dict.fromkeys(players, 0), dict.fromkeys(players, 0.0)
    play_ours(range(1))  # Its modules are imported on first use.
    for first in range(1, ROUNDS * games, games):
        for name, play in players.items():
            start = time.process_time()
            steps[name] += play(range(first, first + games))
            seconds[name] += time.process_time() - start
    ours, theirs = rates = [steps[name] / seconds[name] for name in players]
    for name, rate in zip(players, rates, strict=True):
        print(f"{name}: {steps[name]:,} steps, {rate:,.0f} a second")
    print(f"Ratio: {ours / theirs:.1f}")


if __name__ == "__main__":
    main()
