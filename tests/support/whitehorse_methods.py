"""The Whitehorse engine with chosen methods, for the tests that compare its verdicts."""

import random
from functools import cache
from itertools import accumulate, islice

from support.plain_solver import TooBig
from support.plain_whitehorse import can_be_won
from support.whitehorse_positions import SMALL_LOSS, cards_left, neighbour, under, walk_the_border

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method

# The engine's own bits, as in `_native/games/stock_family/whitehorse/layout.pxd`.
LADDER = 1 << 25
LATE_FRONTS = 1 << 26
PASS_GAME = 1 << 27
PASS_TEST = 1 << 28
NOGOODS = 1 << 29
FRONT_TEST = 1 << 30
KLONDIKE_METHODS = (1 << 25) - (1 << 16)


def solve_with(methods, deals, max_nodes=3_000_000, game="whitehorse"):
    """Seeds are dealt as `game`; boards bring their own."""
    game = getattr(deals[0], "game", game)
    methods = Method(int(methods) | Method.TUNED_ENGINES)
    return solve_chunk(deals, game=game, limits=Limits(max_nodes), methods=methods)


def border(seed, start, sizes, count, methods, max_nodes):
    """Distinct positions around those that `methods` refute within `max_nodes`."""

    def is_lost(board):
        return solve_with(methods, [board], max_nodes).verdicts[0] == "unwinnable"

    walk = walk_the_border(random.Random(seed), start, is_lost, sizes)
    return list(dict.fromkeys(islice(walk, count)))


def both_sides(game, redeals, sizes, count):
    """Wins and losses a card or two apart: each position is a neighbour of an earlier one.

    Only one whose verdict differs from its parent's breeds, and the larger are preferred.
    """
    rng = random.Random(game)
    starts = [SMALL_LOSS, ys.deal(7001, "whitehorse")]
    starts += along_wins("whitehorse:redeals=2", [19, 27])[::3]
    boards = [under(game, start, redeals) for start in starts if cards_left(start) in sizes]
    parents = decided(boards, solve_with(ALL_METHODS, boards, 2000))
    while len(boards) < count:
        chosen = []
        for side in ("winnable", "unwinnable"):
            pool = [board for board, verdict in parents.items() if verdict == side] or boards
            chosen += rng.choices(
                pool, [len(board.stock + board.waste) + 1 for board in pool], k=15
            )
        pairs = [(parent, neighbour(rng, parent)) for parent in chosen]
        pairs = [pair for pair in pairs if cards_left(pair[1]) in sizes]
        children = [child for _, child in pairs]
        found = decided(children, solve_with(ALL_METHODS, children, 2000))
        for parent, child in pairs:
            if found.get(child) not in (None, parents.get(parent)):
                parents[child] = found[child]
        boards = list(dict.fromkeys(boards + children))
    return boards


def plain_verdicts(boards, most_states):
    verdicts = {}
    for board in boards:
        try:
            verdicts[board] = "winnable" if can_be_won(board, most_states) else "unwinnable"
        except TooBig:
            continue
    return verdicts


def decided(boards, batch):
    pairs = zip(boards, batch.verdicts.tolist(), strict=True)
    return {board: verdict for board, verdict in pairs if verdict != "unknown"}


def disagreements(expected, methods, max_nodes=3_000_000):
    found = decided(expected, solve_with(methods, list(expected), max_nodes))
    return [str(board) for board, verdict in found.items() if verdict != expected[board]]


def along_wins(game, seeds):
    """Every position on a winning line of each deal."""
    boards = []
    for result in ys.solve_many(seeds, game=game, jobs=1):
        boards += accumulate(result.line, ys.Board.play, initial=ys.deal(result.seed, game))
        assert boards[-1].is_won
    return boards


@cache
def borderline(game, count):
    """Positions from the middle of a game, and their verdicts."""
    boards = both_sides(game, 0, range(34), count)
    return decided(boards, solve_with(ALL_METHODS, boards, 2000))


def borderline_losses(game, count):
    return [board for board, verdict in borderline(game, count).items() if verdict == "unwinnable"]
