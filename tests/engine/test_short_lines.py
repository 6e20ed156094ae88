"""Short lines win, and what they claim about length holds under the plain rules."""

import random
from contextlib import suppress

import pytest
from support.boards import endgame
from support.games import FIRST_GAMES
from support.judging import judged
from support.plain_solver import TooBig, shortest_length
from support.positions import random_yukon_position

from yukon_solver import Board, deal, solve, solve_many
from yukon_solver.engine import Limits, solve_chunk
from yukon_solver.engine.methods import ALL_METHODS, Method
from yukon_solver.model.cards import CARDS
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import YUKON

both_games = pytest.mark.parametrize("game", list(FIRST_GAMES))


def random_whitehorse_position(rng, fewest, most):
    """Uneven foundations, so that the talon holds long suits and take-backs have a use."""
    foundations = [13] * 4
    appetite = [rng.random() ** 2 + 0.01 for _ in range(4)]
    for _ in range(rng.randint(fewest, most)):
        weights = [share * bool(left) for share, left in zip(appetite, foundations, strict=True)]
        foundations[rng.choices(range(4), weights)[0]] -= 1
    cards = [card for card in CARDS if card.rank > foundations[card.suit]]
    rng.shuffle(cards)
    columns = [[] for _ in range(7)]
    for column in rng.sample(columns, min(rng.choice([0, 2, 4, 7]), len(cards))):
        column.append(cards.pop())
    for column in columns * 2:
        riders = [card for card in cards if column and lands_on(YUKON, card, column[-1])]
        if riders and rng.random() < 0.4:
            cards.remove(riders[0])
            column.append(riders[0])
    drawn = rng.choice([0, rng.randint(0, len(cards))])
    return Board(
        game="whitehorse",
        columns=columns,
        foundations=foundations,
        waste=cards[:drawn],
        stock=cards[drawn:],
    )


def positions(game, count, fewest, most):
    make = {"yukon": random_yukon_position, "whitehorse": random_whitehorse_position}[game]
    return [make(random.Random(seed), fewest, most) for seed in range(count)]


def by_a_star_alone(board):
    methods = ALL_METHODS & ~Method.BEAMS
    return solve_chunk([board], game=board.game, limits=Limits(), optimal=True, methods=methods)[0]


def can_win_within(board, moves, most_states):
    """Breadth-first on the plain rules, knowing only that each card left takes a move."""
    layer, seen = [board], set()
    for left in reversed(range(moves)):
        boards, layer = layer, []
        for after in (before.play(move) for before in boards for move in before.legal_moves):
            if after.is_won:
                return True
            columns = tuple(sorted(zip(after.columns, after.face_down, strict=True)))
            key = columns, after.stock, after.waste
            if 52 - sum(after.foundations) <= left and key not in seen:
                seen.add(key)
                layer.append(after)
        if len(seen) > most_states:
            raise TooBig
    return False


def assert_shortest_is(board, length):
    for result in (solve(board, short=True), solve(board, optimal=True), by_a_star_alone(board)):
        assert (len(result.line), result.lower_bound) == (length, length), str(board)
        assert result.optimal
        assert result.limit is None
        assert judged(board, result.line).is_won
    # With no nodes to spare, the bound is the starting position's own.
    hurried = solve(board, optimal=True, max_nodes=solve(board).nodes)
    assert hurried.lower_bound <= length <= len(hurried.line), str(board)


@pytest.mark.parametrize(("game", "most"), [("yukon", 11), ("whitehorse", 4)])
def test_lengths_match_breadth_first_search(game, most):
    compared = 0
    for board in positions(game, 60, 2, most):
        with suppress(TooBig):
            length = shortest_length(board, most_states=500)
            if length is not None:
                assert_shortest_is(board, length)
                compared += 1
    assert compared >= 25


@pytest.mark.parametrize(("game", "fewest", "most"), [("yukon", 10, 20), ("whitehorse", 5, 11)])
def test_the_plain_rules_have_no_line_shorter_than_an_optimal_one(game, fewest, most):
    compared = improved = 0
    for board in positions(game, 100, fewest, most):
        result = solve(board, optimal=True)
        if result.line:
            assert_shortest_is(board, len(result.line))
            with suppress(TooBig):
                assert not can_win_within(board, len(result.line) - 1, 300), str(board)
                compared += 1
                improved += len(result.line) < len(solve(board).line)
    assert compared >= 30
    assert improved >= 5


@pytest.mark.parametrize(("game", "fewest", "most"), [("yukon", 20, 32), ("whitehorse", 12, 18)])
def test_strong_bounds_agree_with_a_beam_that_leaves_nothing_out(game, fewest, most):
    """The beam prunes by the quick bound alone, so it checks the strong ones on larger boards."""
    compared = 0
    for board in positions(game, 150, fewest, most):
        by_beam = solve(board, short=True, max_nodes=100_000)
        if by_beam.optimal:
            assert by_a_star_alone(board).lower_bound == len(by_beam.line), str(board)
            compared += 1
    assert compared >= 30


@both_games
def test_the_bound_never_exceeds_what_is_left_of_a_line(game):
    board = deal(1, game=game)
    line = solve(board, short=True, max_nodes=200_000).line
    for played, move in enumerate(line):
        assert solve(board, optimal=True, max_nodes=5_000).lower_bound <= len(line) - played
        board = board.play(move)


@pytest.mark.parametrize(
    ("board", "length"),
    [
        pytest.param(endgame(), 0, id="won"),
        pytest.param(endgame("QS KS"), 3, id="a king steps aside"),
        pytest.param(endgame("KH QS", "KD", "JS KS", "QH"), 7, id="twins"),
        pytest.param(endgame(game="whitehorse", stock="KS QS JS"), 4, id="one draw"),
        pytest.param(endgame(game="whitehorse", waste="JS QS KS"), 7, id="a take-back"),
    ],
)
def test_endgames(board, length):
    assert shortest_length(board) == length
    assert_shortest_is(board, length)


@pytest.mark.parametrize(("game", "most_moves"), [("yukon", 84), ("whitehorse", 125)])
def test_deals_get_short_lines_and_keep_their_verdicts(game, most_moves):
    first = solve_many(range(1, 13), game=game, max_nodes=100_000, jobs=1)
    short = solve_many(range(1, 13), game=game, max_nodes=100_000, jobs=1, short=True)
    assert list(short.verdicts) == list(first.verdicts)
    assert (short.moves <= first.moves).all()
    assert short.moves[short.moves > 0].mean() <= most_moves
    for result in short:
        assert judged(deal(result.seed, game=game), result.line).is_won == bool(result.line)


@both_games
@pytest.mark.parametrize("flag", ["short", "optimal"])
def test_the_node_limit_is_strict_and_more_nodes_never_hurt(game, flag):
    board = deal(1, game=game)
    first = solve(board)
    limits = [first.nodes, first.nodes + 1, 3_000, 30_000, 200_000]
    results = [solve(board, max_nodes=limit, **{flag: True}) for limit in limits]
    assert results[0].line == first.line
    for limit, result in zip(limits, results, strict=True):
        assert result.nodes <= limit
        cause = "nodes" if result.nodes == limit else "effort"
        assert (result.verdict, result.optimal, result.limit) == ("winnable", False, cause)
        assert 52 < result.lower_bound < len(result.line)
    lengths = [len(result.line) for result in results]
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < lengths[0]


@both_games
def test_other_limits_return_the_best_line_so_far(game):
    board = deal(1, game=game)
    cramped = solve(board, short=True, max_nodes=10**12, max_memory_mb=1)
    hurried = solve(board, short=True, max_nodes=10**12, max_seconds=0.2)
    assert (cramped.limit, hurried.limit) == ("memory", "seconds")
    for result in (cramped, hurried):
        assert not result.optimal
        assert judged(board, result.line).is_won


def test_a_star_goes_on_in_memory_too_small_for_the_beams():
    short = solve(deal(1), short=True, max_nodes=2_200_000, max_memory_mb=1)
    optimal = solve(deal(1), optimal=True, max_nodes=2_200_000, max_memory_mb=1)
    assert (short.limit, optimal.limit) == ("memory", "nodes")
    assert optimal.lower_bound > short.lower_bound


@both_games
def test_results_depend_neither_on_threads_nor_on_earlier_deals(game):
    def facts(results):
        return [(result.line, result.nodes, result.lower_bound) for result in results]

    seeds = range(1, 7)
    threaded = solve_many(seeds, game=game, max_nodes=20_000, jobs=2, optimal=True)
    in_turn = solve_chunk(seeds, game=game, limits=Limits(20_000), optimal=True)
    assert facts(threaded) == facts(in_turn)


def test_only_a_shortened_win_has_a_bound():
    assert "optimal" not in solve(deal(1)).to_json()
    lost = solve(endgame("JS QS", "KS"), short=True)
    unknown = solve(deal(1), optimal=True, max_nodes=1)
    assert (lost.verdict, unknown.verdict) == ("unwinnable", "unknown")
    for result in (lost, unknown):
        assert result.to_json().items() >= {"optimal": False, "lower_bound": None}.items()
