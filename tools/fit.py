"""Fit a set of the engine's weights again. Each set has its command in the line above it.

    # Refit: python tools/fit.py GOAL GAME [GAME ...]
    cdef enum:
        _PER_HIDDEN_CARD = 28

That line is all that a new set needs. Sets with the same goal and first game are fitted together,
on the games dealt in turn. See "Fitting weights" in docs/internals/engine.md before you --write.
"""

import argparse
import sys

import numpy as np
from fitting import network, perturbation
from fitting.goals import GOALS, Fit, Plan
from fitting.sources import Block, find_blocks, load_trial_engine

FIRST_TEST_SEED = 3_000_001
FIRST_TRAINING_SEED = 50_000_001


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add = parser.add_argument
    add("goal", nargs="?", choices=GOALS, help="\n".join(f"{n}: {GOALS[n].help}" for n in GOALS))
    add("games", nargs="*", metavar="GAME")
    add("--rounds", type=positive, default=3000, help="default: 3000")
    add("--deals", type=positive, help="in a round; the test has 100 times as many")
    add("--max-nodes", type=positive, default=20_000, help="for each deal; default: 20000")
    add("--first-seed", type=positive, default=FIRST_TRAINING_SEED)
    add("--stride", type=float, default=1, help="scales how far a round moves the weights")
    add("--from-zero", action="store_true", help="not from the present weights")
    add("--write", action="store_true", help="put the weights into the source, if they test better")
    add("--check", action="store_true", help="run every set's command briefly, and write nothing")
    return parser


def start_fit(goal: str, blocks: list[Block], plan: Plan) -> Fit:
    chosen = [block for block in blocks if (block.goal, block.games[0]) == (goal, plan.games[0])]
    if not chosen:
        commands = sorted({" ".join([block.goal, *block.games]) for block in blocks})
        sys.exit("No weights are marked for that. These are:\n  " + "\n  ".join(commands))
    engine = load_trial_engine(blocks)
    if goal == "network":
        return network.NetworkFit(engine, chosen[0], plan)
    return perturbation.PerturbationFit(engine, chosen, GOALS[goal], plan)


def check(blocks: list[Block]) -> None:
    for goal, games in dict.fromkeys((block.goal, block.games) for block in blocks):
        plan = Plan(games, 2, GOALS[goal].deals, 5000, FIRST_TRAINING_SEED, 1, False)
        fit = start_fit(goal, blocks, plan)
        seeds = range(FIRST_TEST_SEED, FIRST_TEST_SEED + 3 * plan.deals)
        present = fit.test(fit.present, seeds).summary
        print(f"{goal} {' '.join(games)}: {fit.present.size} weights, {present}", flush=True)
        if fit.test(np.zeros_like(fit.present), seeds).summary == present:
            sys.exit("These weights make no difference to that goal and those games.")
        if any(text != path.read_text() for path, text in fit.sources(fit.present).items()):
            sys.exit("These weights are not written as they were read.")
        if np.array_equal(fit.run(), fit.present):
            sys.exit("Fitting left every weight as it was.")


def refit(arguments: argparse.Namespace, blocks: list[Block]) -> None:
    plan = Plan(
        tuple(arguments.games),
        arguments.rounds,
        arguments.deals or GOALS[arguments.goal].deals,
        arguments.max_nodes,
        arguments.first_seed,
        arguments.stride,
        arguments.from_zero,
    )
    fit = start_fit(arguments.goal, blocks, plan)
    seeds = range(FIRST_TEST_SEED, FIRST_TEST_SEED + 100 * plan.deals)
    before = fit.test(fit.present, seeds)
    print(f"Before: {before.summary}; cost {before.cost:.4g}", flush=True)
    fitted = fit.run()
    after = fit.test(fitted, seeds)
    print(f"After: {after.summary}; cost {after.cost:.4g}\n{fit.describe(fitted)}")
    if arguments.write:
        if after.cost >= before.cost:
            sys.exit("The new weights test no better, so nothing was written.")
        for path, text in fit.sources(fitted).items():
            path.write_text(text)
            print(f"Wrote {path}")


def main() -> None:
    parser = make_parser()
    arguments = parser.parse_args()
    if not arguments.check and not arguments.games:
        parser.error("give a goal and a game, or --check")
    try:
        if arguments.check:
            check(find_blocks())
        else:
            refit(arguments, find_blocks())
    except ValueError as error:  # the library's InputError, for a game that it cannot read
        parser.error(str(error))


if __name__ == "__main__":
    main()
