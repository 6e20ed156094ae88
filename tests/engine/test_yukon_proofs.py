"""No rule of the Yukon engine may refute a position that can be won."""

import random
from collections import Counter
from itertools import accumulate, pairwise

import pytest
from hypothesis import given, settings
from support.boards import endgame
from support.judging import judged
from support.plain_solver import TooBig, is_winnable
from support.positions import random_yukon_position, yukon_positions
from support.references import DATA, contradictions

import yukon_solver as ys
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import YUKON

METHOD_SETS = {
    "no pruning": Method.DEPTH_FIRST,
    "safe promotions": Method.DEPTH_FIRST | Method.SAFE_PROMOTIONS,
    "dead ends": Method.DEPTH_FIRST | Method.DEAD_ENDS,
    "ordering": Method.ORDERING,
    "dives with no pruning": Method.DEPTH_FIRST | Method.ORDERING,
    "everything": ALL_METHODS,
}
each_method_set = pytest.mark.parametrize("methods", METHOD_SETS.values(), ids=METHOD_SETS)

# The wins that took the most nodes in 200,000 deals, and three that a careless dead-end test loses.
HARD_WINS = [2153364, 2194548, 2149597, 2191466, 2195737, 2109375, 2130314, 2132362, 21, 110, 150]


def solve_with(methods, deals, max_nodes=3_000_000):
    methods |= Method.TUNED_ENGINES  # or the general engine would be the one tested
    return solve_chunk(deals, game="yukon", limits=Limits(max_nodes), methods=methods)


def has_frozen_twins(board):
    riders = Counter(
        (card.rank, card.is_red)
        for column, hidden in zip(board.columns, board.face_down, strict=True)
        for parent, card in pairwise(column[hidden:])
        if lands_on(YUKON, card, parent)
    )
    return 2 in riders.values()


def could_land_on_itself(board):
    return any(
        lands_on(YUKON, card, column[-1])
        for column, hidden in zip(board.columns, board.face_down, strict=True)
        for card in column[hidden:]
    )


def compare_with_plain_search(board, census):
    try:
        expected = "winnable" if is_winnable(board, most_states=300) else "unwinnable"
    except TooBig:
        return
    for name, methods in METHOD_SETS.items():
        result = solve_with(methods, [board])[0]
        assert result.verdict == expected, f"with {name}:\n{board}"
        assert judged(board, result.line).is_won == (expected == "winnable")
    census[expected] += 1
    census[expected, "frozen"] += has_frozen_twins(board)
    census[expected, "cycle"] += could_land_on_itself(board)


def test_small_positions_agree_with_a_plain_search():
    census = Counter()

    @settings(max_examples=2200, derandomize=True, deadline=None, database=None)
    @given(yukon_positions(8, 16))
    def compare(board):
        compare_with_plain_search(board, census)

    compare()
    assert census["winnable"] + census["unwinnable"] >= 2000
    assert min(census["winnable", "frozen"], census["winnable", "cycle"], census["unwinnable"]) > 30


def test_a_plain_search_confirms_losses():
    # Few random positions are lost, so here the engine picks out the ones that it says are.
    rng = random.Random(1)
    boards = [random_yukon_position(rng, 14, 26) for _ in range(12_000)]
    boards[1500:] = filter(has_frozen_twins, boards[1500:])
    census = Counter()
    for board, verdict in zip(boards, solve_with(Method.ORDERING, boards).verdicts, strict=True):
        if verdict == "unwinnable":
            compare_with_plain_search(board, census)
    assert census["unwinnable"] > 100
    assert min(census["unwinnable", "frozen"], census["unwinnable", "cycle"]) > 20


def test_the_two_searches_agree_near_the_border_of_real_deals():
    rng = random.Random(2)
    boards = []
    for seed in range(400):
        board = ys.deal(seed)
        for _ in range(rng.randrange(10, 60)):
            board = board.play(rng.choice(board.legal_moves)) if board.legal_moves else board
        boards.append(board)
    depth_first = solve_with(Method.DEPTH_FIRST, boards, max_nodes=30_000).verdicts
    ordering = solve_with(Method.ORDERING, boards).verdicts
    decided = depth_first != "unknown"
    assert (ordering[decided] == depth_first[decided]).all()
    assert min((depth_first == "winnable").sum(), (depth_first == "unwinnable").sum()) > 80


@pytest.fixture(scope="module")
def positions_on_winning_lines():
    boards = []
    for result in ys.solve_many([*HARD_WINS, *range(1, 17)], jobs=1):
        assert result.verdict == "winnable"
        boards += accumulate(result.line, ys.Board.play, initial=ys.deal(result.seed))
        assert boards[-1].is_won
    return boards


@each_method_set
def test_no_position_on_a_winning_line_is_refuted(methods, positions_on_winning_lines):
    batch = solve_with(methods, positions_on_winning_lines, max_nodes=20_000)
    assert "unwinnable" not in batch.verdicts
    assert (batch.verdicts == "winnable").mean() > 0.7


@each_method_set
def test_deals_never_contradict_the_reference(methods):
    batch = solve_with(methods, range(1, 601), max_nodes=10_000)
    assert contradictions(batch, "yukon-default.tsv") == []
    assert "unwinnable" in batch.verdicts


@pytest.mark.parametrize(("dealer", "last_seed"), [("default", 10_000), ("kpat", 500)])
def test_every_reference_deal_is_decided_without_contradiction(dealer, last_seed):
    batch = ys.solve_many(range(1, last_seed + 1), dealer=dealer)
    assert contradictions(batch, f"yukon-{dealer}.tsv") == []
    assert "unknown" not in batch.verdicts


def test_the_deal_that_wider_safe_promotions_lose_is_won():
    board = ys.Board.parse((DATA / "kpat-172.txt").read_text())
    assert judged(board, ys.solve(board).line).is_won


@each_method_set
def test_a_pile_cannot_land_on_itself(methods):
    # The jack could uncover the ten only by way of the queen that lies on it.
    board = endgame("KH QH KD KC QC KS QS TS | JS QD")
    assert not is_winnable(board)
    assert solve_with(methods, [board])[0].verdict == "unwinnable"


@each_method_set
def test_a_finished_game_is_won_in_no_moves(methods):
    result = solve_with(methods, [endgame()])[0]
    assert (result.verdict, result.line, result.line_text) == ("winnable", (), "")
