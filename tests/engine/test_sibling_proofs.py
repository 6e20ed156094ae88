"""No rule of the engine for Russian, Alaska and take-back may refute a position that can be won."""

import random
from collections import Counter
from functools import cache
from itertools import accumulate

import pytest
from support.judging import judged
from support.plain_solver import TooBig, is_winnable
from support.positions import random_yukon_position
from support.references import DATA

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method, without

TAKE_BACK = "yukon:take-back=yes"
GAMES = ["russian", "alaska", TAKE_BACK]
each_game = pytest.mark.parametrize("game", GAMES)

CROWDS, LOCKS = 1 << 28, 1 << 29
# Without BEST_FIRST, the general engine does not step in.
DIVES = {
    "dives": Method.DEPTH_FIRST,
    "safe promotions": Method.DEPTH_FIRST | Method.SAFE_PROMOTIONS,
    "dead ends": Method.DEPTH_FIRST | Method.DEAD_ENDS,
}
ORDERS = {
    "seatings": Method.ORDERING,
    "crowds": Method.ORDERING | CROWDS,
    "locks": Method.ORDERING | LOCKS,
    "everything": ALL_METHODS,
}
each_rule = pytest.mark.parametrize(
    ("game", "methods"),
    [
        pytest.param(game, methods, id=f"{game}, {name}")
        for game in GAMES
        for name, methods in (DIVES | ORDERS if game == "russian" else ORDERS).items()
    ],
)

HARD_WINS = {
    "russian": [3004654, 3017989, 3006499, 3002370, 3005978, 3001228],
    "alaska": [3004289, 3003730],
    TAKE_BACK: [3341, 3011494, 3019448],
}


def verdicts(game, deals, methods=ALL_METHODS, max_nodes=3_000_000):
    methods = Method(int(methods) | Method.TUNED_ENGINES)
    return solve_chunk(deals, game=game, limits=Limits(max_nodes), methods=methods).verdicts


def under(game, board):
    return ys.Board(
        game=game, columns=board.columns, face_down=board.face_down, foundations=board.foundations
    )


def after_random_moves(board, rng, count):
    for _ in range(count):
        board = board.play(rng.choice(board.legal_moves)) if board.legal_moves else board
    return board


def assert_agreement(game, methods, expected):
    found = verdicts(game, list(expected), methods, max_nodes=20_000)
    for (deal, verdict), answer in zip(expected.items(), found, strict=True):
        assert answer in (verdict, "unknown"), f"\n{deal}"
    assert (found == "unknown").mean() < 0.1
    assert "unwinnable" in found


@cache
def small_positions(game):
    rng = random.Random(1)
    boards = [under(game, random_yukon_position(rng, 8, 18)) for _ in range(2500)]
    # Few of them are lost, so past the first ones the engine picks out those that it says are.
    lost = verdicts(game, boards) == "unwinnable"
    expected = {}
    for board in boards[:150] + [boards[index] for index in lost.nonzero()[0][:100]]:
        try:
            expected[board] = "winnable" if is_winnable(board, most_states=150) else "unwinnable"
        except TooBig:
            continue
    return expected


@each_rule
def test_small_positions_agree_with_a_plain_search(game, methods):
    census = Counter(small_positions(game).values())
    assert min(census["winnable"], census["unwinnable"]) > 15
    assert_agreement(game, methods, small_positions(game))


def test_take_back_changes_no_verdict_in_russian():
    game = "russian:take-back=yes"
    expected = small_positions(game)
    assert_agreement(game, ALL_METHODS, expected)
    assert_agreement("russian", ALL_METHODS, {under("russian", b): v for b, v in expected.items()})


@cache
def positions_on_hard_wins(game):
    boards = []
    for result in ys.solve_many(HARD_WINS[game], game=game, jobs=1):
        boards += accumulate(result.line, ys.Board.play, initial=ys.deal(result.seed, game))
        assert boards[-1].is_won
    return boards


@each_rule
def test_no_position_on_a_hard_win_is_refuted(game, methods):
    found = verdicts(game, positions_on_hard_wins(game), methods, max_nodes=10_000)
    assert "unwinnable" not in found
    assert (found == "winnable").mean() > 0.6


@cache
def positions_off_hard_wins(game):
    """A few careless moves from a hard win, where one slip in a rule would change the verdict."""
    rng = random.Random(2)
    starts = [board for board in positions_on_hard_wins(game) if sum(board.foundations) < 20]
    boards = [after_random_moves(rng.choice(starts), rng, rng.randint(1, 30)) for _ in range(300)]
    general = without(Method.TUNED_ENGINES)
    found = solve_chunk(boards, game=game, limits=Limits(20_000), methods=general).verdicts
    return {b: verdict for b, verdict in zip(boards, found, strict=True) if verdict != "unknown"}


@each_rule
def test_large_positions_agree_with_the_general_engine(game, methods):
    census = Counter(positions_off_hard_wins(game).values())
    assert min(census["winnable"], census["unwinnable"]) > 20
    assert_agreement(game, methods, positions_off_hard_wins(game))


def reference(game):
    rows = [row.split("\t") for row in (DATA / "yukon-variants.tsv").read_text().splitlines()]
    return {int(row[1]): row[2] for row in rows if row[0] == game}


@each_game
def test_every_reference_deal_gets_the_reference_verdict(game):
    assert verdicts(game, list(reference(game))).tolist() == list(reference(game).values())


@each_rule
def test_no_rule_alone_contradicts_the_reference(game, methods):
    found = verdicts(game, list(reference(game)), methods, max_nodes=5000)
    assert all(
        answer in (verdict, "unknown")
        for answer, verdict in zip(found, reference(game).values(), strict=True)
    )
    assert "unwinnable" in found


def test_take_back_wins_a_deal_that_is_lost_without_it():
    assert ys.solve(ys.deal(3341)).verdict == "unwinnable"
    board = ys.deal(3341, TAKE_BACK)
    assert judged(board, ys.solve(board).line).is_won


def test_locks_prove_losses_that_seatings_cannot():
    seeds = [3001889, 3008113, 3011665]
    assert "unknown" in verdicts(TAKE_BACK, seeds, Method.ORDERING | CROWDS)
    assert set(verdicts(TAKE_BACK, seeds, Method.ORDERING | CROWDS | LOCKS)) == {"unwinnable"}


@each_rule
def test_a_finished_game_is_won(game, methods):
    board = ys.Board(game=game, columns=[[]] * 7, face_down=[0] * 7, foundations=[13] * 4)
    assert verdicts(game, [board], methods).tolist() == ["winnable"]
