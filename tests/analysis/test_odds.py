"""`odds`, beside a plain enumeration of every arrangement."""

import random
import signal
from collections import Counter
from itertools import pairwise, permutations

import pytest
from support.boards import after_random_play, endgame
from support.endgames import endgame_of_any_record, tight_endgame
from support.hinting import as_seen, follow, hidden_cards, reshuffled
from support.plain_solver import is_winnable

import yukon_solver as ys
from yukon_solver.analysis.chances.shares import percent
from yukon_solver.support.intervals import rate_interval

HIDING_GAMES = [
    *("yukon", "russian", "alaska", "whitehorse", "klondike", "yukon:take-back=yes,cells=1"),
    *("klondike:draw=1,redeals=1", "klondike:draw=2,take-back=no", "yukon:lift=card,empty=any"),
]


def partly_named(board, count, rng):
    """The board with ``??`` for only some of its hidden cards."""
    text = str(board)
    for card in rng.sample(hidden_cards(board), count):
        text = text.replace(f"<{card}>", "??").replace(str(card), "??")
    return ys.PartialBoard.parse(text)


def assert_equals_enumeration(position, wins):
    boards = list(map(position.filled, set(permutations(position.unseen))))
    found = ys.odds(position, games=0, max_nodes=10**6)
    assert (found.exact, found.arrangements, found.unknown) == (True, len(boards), 0)
    assert found.winnable == sum(map(wins, boards)) / len(boards)
    assert found.moves == {
        move: sum(wins(board.play(move)) for board in boards) / len(boards)
        for move in position.legal_moves
    }
    for share in (found, *found.after.values()):
        assert share.interval == (share.winnable, share.winnable)
        assert share.verdict == {0: "unwinnable", 1: "winnable"}.get(share.winnable, "unknown")
    return {found.winnable, *found.moves.values()}


def test_exact_odds_equal_a_plain_search_of_every_arrangement():
    shares = set()
    # Taking cards back gives the plain search too many positions.
    games = "yukon russian alaska yukon:empty=none klondike:take-back=no,redeals=1"
    for seed, game in enumerate([*games.split(), "whitehorse:take-back=no"] * 3):
        position = tight_endgame(game, seed).as_seen()
        shares |= assert_equals_enumeration(position, is_winnable)
    assert len(shares) > 3


@pytest.mark.parametrize("game", HIDING_GAMES[:5] + HIDING_GAMES[6:8])
def test_exact_odds_of_whole_deals_equal_a_solve_of_every_arrangement(game):
    rng = random.Random(2)
    for seed in range(6):
        board = after_random_play(game, seed, 3 * seed)
        position = partly_named(board, 3, rng)
        assert_equals_enumeration(position, lambda one: ys.solve(one).verdict == "winnable")


def test_sampled_intervals_cover_the_exact_share():
    for seed in range(1, 100):
        position = partly_named(ys.deal(seed, "russian"), 6, random.Random(0))
        if 0.2 < (truth := ys.odds(position, games=0).winnable) < 0.8:
            break
    sampled = [ys.odds(position, samples=50, sample_seed=n, games=0) for n in range(60)]
    assert 0.2 < truth < 0.8
    assert not any(found.exact for found in sampled)
    assert sum(found.interval[0] <= truth <= found.interval[1] for found in sampled) >= 52
    assert len({found.winnable for found in sampled}) > 5


def endgames_with_few_unseen(game, most):
    rng = random.Random(1)
    while True:
        position = endgame_of_any_record(game, rng).as_seen()
        if isinstance(position, ys.PartialBoard) and len(position.unseen) <= most:
            yield position


@pytest.mark.parametrize(
    "game", ["scorpion", "scorpion:suits=2,empty=none", "easthaven:suits=2,empty=none"]
)
def test_copies_and_dealt_rows_are_arranged_by_place(game):
    shares, positions = set(), endgames_with_few_unseen(game, 4)
    for _ in range(12):
        position = next(positions)
        shares |= assert_equals_enumeration(position, lambda b: ys.solve(b).verdict == "winnable")
    assert len(shares) > 2


def test_a_sample_of_repeated_cards_is_fair():
    columns = [[None] * 7 + ["JS"], *[[]] * 6]
    game = "yukon:suits=1,build=any,empty=none"
    piles = {"face_down": (7, *[0] * 6), "foundations": (13, 11, 10, 10)}
    position = ys.PartialBoard(game=game, columns=columns, **piles)
    exact = ys.odds(position, games=0)
    sampled = [ys.odds(position, samples=80, sample_seed=n, games=0) for n in range(40)]
    assert (exact.exact, 0 < exact.winnable < 1, sampled[0].exact) == (True, True, False)
    low, high = rate_interval(sum(80 * one.winnable for one in sampled), 0, 3200)
    assert low < exact.winnable < high


def test_the_intervals_are_those_of_the_rates():
    found = ys.odds(ys.deal(2), samples=100, max_nodes=60, games=0)
    won, unknown = round(100 * found.winnable), round(100 * found.unknown)
    assert (won > 0, unknown > 0, found.winnable) == (True, True, won / 100)
    assert found.interval == pytest.approx(rate_interval(won, unknown, 100), abs=1e-15)


@pytest.mark.parametrize("game", ["yukon", "klondike", "freecell", "spider:suits=1"])
def test_the_odds_name_the_move_of_the_no_peek_hint(game):
    for seed in range(3):
        board = after_random_play(game, seed, 4)
        hint = ys.hint(board, no_peek=True).move
        assert hint == ys.odds(board, samples=1, games=0).hint
        assert hint == ys.odds(board.as_seen(), samples=1, games=0).hint


@pytest.mark.slow
def test_a_dear_game_gets_a_smaller_sample_on_any_threads():
    board = ys.deal(1, "spider")
    found = ys.odds(board, jobs=2)
    assert 4 <= found.arrangements < 1100
    assert found == ys.odds(board, samples=found.arrangements)


def test_progress_rises_in_small_steps_to_its_end():
    calls = []
    ys.odds(ys.deal(1), progress=lambda done, total: calls.append(done / total))
    assert (calls[0], calls[-1], calls == sorted(calls)) == (0, 1, True)
    assert max(later - earlier for earlier, later in pairwise(calls)) < 0.1


def test_a_fresh_deal_gets_three_points_either_way_and_no_certainty():
    found = ys.odds(ys.deal(2))
    assert (found.unseen, found.exact, found.limit) == (21, False, None)
    assert tuple(found.moves) == ys.deal(2).legal_moves
    for share in (found, *found.after.values()):
        assert share.interval[1] - share.interval[0] <= 0.06
        assert (share.verdict, share.winnable <= found.winnable) == ("unknown", True)
    assert 0 < found.no_peek.won < found.winnable


def test_a_sample_that_always_wins_is_no_proof():
    found = ys.odds(ys.deal(1, "whitehorse"), samples=20, games=2)
    assert (found.winnable, found.verdict) == (1, "unknown")
    assert found.interval[0] < 0.9
    assert (found.no_peek.player, found.no_peek.games) == ("hints", 2)


@pytest.mark.parametrize("game", ["yukon", "klondike"])
def test_the_odds_do_not_peek_nor_depend_on_the_threads(game):
    board = after_random_play(game, 4, 4)
    found = ys.odds(board, samples=150)
    assert found == ys.odds(reshuffled(board, 1), samples=150, jobs=2)
    assert found == ys.odds(as_seen(board), samples=150)


def test_a_stock_that_has_been_through_the_waste_is_seen():
    deal = ys.deal(1, "klondike")
    assert ys.odds(deal, "draw " * 7, samples=5).unseen == 24
    assert ys.odds(deal, "draw " * 8 + "redeal", samples=5).unseen == 21


def test_unknowns_count_as_neither():
    sure, hurried = (ys.odds(ys.deal(2), samples=100, max_nodes=nodes) for nodes in (10**6, 30))
    assert (hurried.limit, hurried.unknown > 0) == ("nodes", True)
    for move, share in hurried.after.items():
        assert share.winnable <= sure.moves[move] <= share.winnable + share.unknown + 1e-9
    nothing = ys.odds(partly_named(ys.deal(2), 3, random.Random(0)), max_nodes=0, games=0)
    assert (nothing.unknown, nothing.interval, nothing.verdict) == (1, (0, 1), "unknown")


def test_a_time_limit_cuts_the_sample_short_and_says_so():
    found = ys.odds(partly_named(ys.deal(2), 5, random.Random(0)), max_seconds=0)
    assert (found.arrangements, found.exact, found.limit) == (1, False, "seconds")
    assert ys.odds(ys.deal(2), samples=20, max_seconds=1000) == ys.odds(ys.deal(2), samples=20)


def test_a_position_that_is_lost_however_the_cards_lie_has_a_hint_that_says_so():
    proved = Counter()
    for seed in range(14):
        board = after_random_play("yukon", seed, 40)
        found, hint = ys.odds(board, samples=30, games=0), ys.hint(board, no_peek=True)
        assert hint == ys.hint(reshuffled(board, 0), no_peek=True)
        if found.unseen > 6 and hint.move:
            proved[found.verdict] += 1
            assert (found.verdict == "unwinnable") == ("however" in hint.reason)
        if "however" in hint.reason:
            assert (hint.verdict, found.winnable) == (None, 0)
            assert ys.solve(board).verdict == "unwinnable"
    assert proved.keys() == {"unwinnable", "unknown"}


def test_with_few_cards_unseen_the_hint_knows_of_every_certain_loss():
    lost = set()
    for seed, game in enumerate([*HIDING_GAMES, "yukon:empty=none", "klondike:empty=none"] * 8):
        board = tight_endgame(game, seed)
        is_lost = ys.odds(board, games=0).verdict == "unwinnable"
        if (hint := ys.hint(board, no_peek=True)).move:
            assert is_lost == ("however" in hint.reason)
            lost.add(is_lost)
    assert lost == {True, False}


def test_the_hints_chance_is_what_following_them_wins():
    chances = set()
    for seed in range(8):
        position = as_seen(tight_endgame("yukon", seed))
        found = ys.odds(position)
        ends = [
            follow(position.filled(order), lambda one: ys.hint(one, no_peek=True).move)[-1]
            for order in permutations(position.unseen)
        ]
        assert (found.no_peek.player, found.no_peek.exact) == ("hints", True)
        assert found.no_peek.won == sum(end.is_won for end in ends) / 6 <= found.winnable
        chances.add(found.no_peek.won)
    assert len(chances) > 1


def test_the_hints_play_unasked_where_no_card_lies_face_down():
    board = endgame("KS", stock="QS JS TS 9S 8S", game="whitehorse")
    assert (ys.odds(board).no_peek.player, ys.odds(board).no_peek.games) == ("hints", 30)


def test_ctrl_c_stops_it():
    with pytest.raises(KeyboardInterrupt):
        ys.odds(ys.deal(1), samples=10**6, progress=lambda *_: signal.raise_signal(signal.SIGINT))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"samples": 0}, "samples is a whole number from 1"),
        ({"samples": "9"}, "samples is a whole number"),
        ({"games": -1}, "games is a whole number from 0"),
        ({"sample_seed": True}, "seed is a whole number"),
        ({"max_nodes": -1}, "node limit"),
        ({"played": "AS-F"}, "at move 1"),
        ({"played": 5}, "a line is text"),
        ({"board": "1"}, "expected a Board"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(ys.InputError, match=message):
        ys.odds(**{"board": ys.deal(1)} | options)


def test_rounding_never_makes_a_certainty():
    assert [percent(n / 10**4) for n in (0, 1, 9999, 10**4)] == ["0%", "0.1%", "99.9%", "100%"]
