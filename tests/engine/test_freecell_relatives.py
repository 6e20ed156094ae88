"""FreeCell's engine under its other layouts and rules of play, against searches with no pruning."""

import random
from collections import Counter
from functools import cache
from itertools import accumulate, product

import pytest
from support.endgames import random_endgame
from support.plain_solver import TooBig, is_winnable

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import Method, without

SETTLING, WIDE_PROMOTIONS, BLIND_KEYS, HASTE = (1 << bit for bit in range(16, 20))
# None has haste, whose wins would hide a fault in the full search.
NOTHING = without(HASTE | SETTLING | BLIND_KEYS | Method.SAFE_PROMOTIONS)
METHOD_SETS = [
    without(HASTE | off)
    for off in (0, Method.BEST_FIRST, SETTLING, WIDE_PROMOTIONS, Method.SAFE_PROMOTIONS, BLIND_KEYS)
]
BUILDS = ["alternate", "suit", "other-suit", "any", "colour"]
PLAYS = list(product(["any", "king", "none"], ["card", "run"], ["no", "yes"]))
SOMERSET = "freecell:columns=3x8.7.6.5.4.3.2.1,cells=0"


def verdicts_of(game, deals, methods, max_nodes=3000):
    batch = solve_chunk(
        deals, game=game, dealer="default", limits=Limits(max_nodes), methods=methods
    )
    return batch.verdicts.tolist()


@cache
def endgames(build, columns, fewest, most, count):
    rng = random.Random(build)
    games = [
        f"freecell:columns={columns},build={build},empty={empty},lift={lift},take-back={back},"
        f"cells={cells}"
        for (empty, lift, back), cells in product(PLAYS, range(3))
    ]
    return {game: [random_endgame(game, rng, fewest, most) for _ in range(count)] for game in games}


def assert_agreement(judged, method_sets):
    agreed = Counter()
    for (game, boards, references), methods in product(judged, method_sets):
        verdicts = verdicts_of(game, boards, methods)
        for board, verdict, reference in zip(boards, verdicts, references, strict=True):
            if "unknown" not in (verdict, reference):
                assert verdict == reference, (game, methods, str(board))
                agreed[verdict] += 1
    assert min(agreed["winnable"], agreed["unwinnable"]) >= 10 * len(method_sets)


def plain_verdict(board):
    try:
        return "winnable" if is_winnable(board, 150) else "unwinnable"
    except TooBig:
        return "unknown"


@pytest.mark.parametrize("build", BUILDS)
def test_endgames_agree_with_the_plain_solver(build):
    judged = [
        (game, boards, list(map(plain_verdict, boards)))
        for game, boards in endgames(build, "4x13", 12, 30, 5).items()
    ]
    assert_agreement(judged, [NOTHING, *METHOD_SETS])


@pytest.mark.slow
@pytest.mark.parametrize("build", BUILDS)
def test_larger_positions_agree_with_no_pruning(build):
    judged = [
        (game, boards, verdicts_of(game, boards, NOTHING))
        for game, boards in endgames(build, "2x11.3x10", 20, 44, 8).items()
    ]
    assert_agreement(judged, METHOD_SETS)


@pytest.mark.parametrize(
    "game",
    [
        "seahaven",
        "eight-off:build=alternate,cells=4",
        "freecell:build=any,cells=0",
        "freecell:build=any,empty=king,lift=run,cells=1",
        "freecell:columns=13x4,build=colour,take-back=yes,cells=0",
        f"{SOMERSET},take-back=yes",
    ],
)
def test_no_position_on_a_win_is_refuted(game):
    wins = [(seed, result.line) for seed, result in enumerate(solve_first(game), 1) if result.line]
    assert wins
    for seed, line in wins[:3]:
        boards = list(accumulate(line, ys.Board.play, initial=ys.deal(seed, game)))
        assert "unwinnable" not in verdicts_of(game, boards, without(HASTE))


def solve_first(game):
    return ys.solve_many(range(1, 31), game=game, jobs=1, max_nodes=5000)


def test_taking_back_wins_some_deals_and_loses_none():
    strict, loose = (
        verdicts_of(f"{SOMERSET},take-back={back}", range(1, 301), without(HASTE))
        for back in ("no", "yes")
    )
    pairs = set(zip(strict, loose, strict=True))
    assert ("unwinnable", "winnable") in pairs
    assert ("winnable", "unwinnable") not in pairs
