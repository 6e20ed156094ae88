"""How a game's winnable deals fall into the tiers, and how many share one score.

no_peek.py shows how a stronger player fares in each tier.
"""

from collections import Counter

from each_game import run_for_each_game

import yukon_solver as ys
from yukon_solver.engine.grades import TIERS


def measure(game: str, seeds: range) -> None:
    columns = ys.solve_many(seeds, game=game, grade=True).to_columns()
    won = [at for at, verdict in enumerate(columns["verdict"]) if verdict == "winnable"]
    if not won:
        print(f"{game}: no winnable deals")
        return
    tiers = Counter(columns["tier"][at] for at in won)
    tied = max(Counter(columns["difficulty"][at] for at in won).values())
    shares = ", ".join(f"{tiers[tier] / len(won):.0%} {tier}" for tier in TIERS)
    print(f"{game}: of {len(won):,} winnable deals, {shares}; {tied / len(won):.1%} tie at most")


if __name__ == "__main__":
    run_for_each_game(measure, __doc__)
