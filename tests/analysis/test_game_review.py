"""`review`: the odds through a game, mistakes and bad luck."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from support.boards import endgame
from support.endgames import endgame_of_any_record, tight_endgame
from support.hinting import as_seen
from support.reviews import FREECELL_SLIP, YUKON_SLIP

import yukon_solver as ys
from yukon_solver.model.reveals import turned_up


def random_line(board, seed, length):
    rng, line = random.Random(seed), []
    while len(line) < length and board.legal_moves:
        line.append(rng.choice(board.legal_moves))
        board = board.play(line[-1])
    return line


def with_names(board, line):
    for move in line:
        after = board.play(move)
        names = "+".join(map(str, turned_up(board, after)))
        yield f"{move}={names}" if names else str(move)
        board = after


def test_each_point_and_setback_is_what_odds_gave_at_the_time():
    kinds = set()
    for seed, game in enumerate(["yukon", "russian", "klondike:redeals=1,empty=none"] * 12):
        board = tight_endgame(game, seed)
        line = random_line(board, seed, 6)
        found = ys.review(board, line)
        then = [ys.odds(board, line[:count], games=0) for count in range(len(line) + 1)]
        assert [share.winnable for share in found.curve] == [odds.winnable for odds in then]
        chosen = [odds.moves[move] for odds, move in zip(then, line, strict=False)]
        assert [move.chosen.winnable for move in found.moves] == chosen
        unlucky = {n for n, kept in enumerate(chosen, 1) if kept - then[n].winnable >= 0.1}
        assert unlucky == {one.number for one in found.setbacks if one.kind == "bad luck"}
        for setback in found.setbacks:
            kinds.add(setback.kind)
            if setback.kind == "mistake":
                *waits, better = setback.better
                assert ys.odds(setback.board, waits, games=0).moves[better] == setback.before
                assert setback.before - 0.05 >= setback.after == chosen[setback.number - 1]
        costs = [setback.cost for setback in found.setbacks]
        assert costs == sorted(costs, reverse=True)
    assert kinds == {"mistake", "bad luck"}


def test_a_move_that_throws_a_sure_win_away_is_a_mistake():
    board = endgame("JH KS", "QH", "QS", "KC KD | KH", game="yukon:empty=none")
    found = ys.review(board, "QH-1")
    [setback] = found.setbacks
    assert (setback.kind, setback.cost, setback.board) == ("mistake", 1, as_seen(board))
    assert (found.first_lost, found.won) == (1, False)


@pytest.mark.parametrize("game", ["yukon", "klondike", "whitehorse"])
def test_a_start_with_unseen_cards_gets_the_review_of_the_full_one(game):
    board = ys.deal(3, game)
    line = random_line(board, 1, 6) if game == "yukon" else ["draw"] * (len(board.stock) // 3)
    line += [] if game == "yukon" else ["redeal", "draw"]
    full = ys.review(board, line, samples=20)
    partial = ys.review(as_seen(board), list(with_names(board, line)), samples=20)
    assert (full.start, full.moves, full.setbacks) == (
        partial.start,
        partial.moves,
        partial.setbacks,
    )
    assert partial.losing_move is None
    assert any(move.turned_up for move in full.moves)
    assert game == "yukon" or not full.moves[-1].turned_up


def test_later_cards_do_not_change_earlier_odds():
    line = ys.solve(ys.deal(2)).line
    whole, early = (ys.review(ys.deal(2), moves, samples=30) for moves in (line, line[:5]))
    assert whole.moves[:5] == early.moves
    assert (whole.won, whole.curve[-1].verdict, whole.first_lost) == (True, "winnable", None)


def test_a_move_that_only_waits_is_not_the_better_one_but_may_lead_to_it():
    game = "klondike:draw=1,take-back=no,empty=none"
    rng, betters = random.Random(0), []
    for seed in range(150):
        board = replace(tight_endgame(game, seed), seen_stock=True)
        found = ys.review(board, random_line(board, rng.random(), 8))
        betters += [(one.board, one.better) for one in found.setbacks if one.better]
    assert any(len(better) > 1 for _, better in betters)
    assert not any(better[-1].card is None for _, better in betters)


@pytest.mark.parametrize("game", ["scorpion", "scorpion:suits=2,empty=none", "klondike:suits=2"])
def test_games_with_copies_or_rows_are_reviewed_as_odds_would(game):
    rng, done = random.Random(3), 0
    while done < 10:
        board = endgame_of_any_record(game, rng)
        if not 2 <= len(board.hidden_cards) <= 4:
            continue
        line, done = random_line(board, done, 6), done + 1
        found = ys.review(board, line)
        then = [ys.odds(board, line[:count], games=0) for count in range(len(line) + 1)]
        assert [share.winnable for share in found.curve] == [odds.winnable for odds in then]
        assert found.losing_move == ys.losing_move(board, line).number
        for move, odds in zip(found.moves, then, strict=False):
            assert move.chosen.winnable == odds.moves[move.move]
            before, board = board, board.play(move.move)
            shown = turned_up(before, board)
            if len(board.waste) < len(before.waste):
                shown = []  # The whole waste had been seen.
            assert list(move.turned_up) == (shown if odds.unseen else [])


def test_no_way_forward_beats_the_better_move():
    board, line = ys.deal(5), ["4S-6", "QD-2"]
    [mistake] = [one for one in ys.review(board, line, samples=200).setbacks if one.better]
    odds = ys.odds(board, line[:1], samples=200, games=0)
    assert mistake.before == odds.moves[mistake.better[0]] == max(odds.moves.values())


def test_the_losing_move_is_named_apart_from_the_mistakes():
    found = ys.review(*YUKON_SLIP, samples=150)
    assert (found.losing_move, found.lost_from) == (7, 7)
    assert found.setbacks[0].number == 9
    found = ys.review(*FREECELL_SLIP)
    assert (found.losing_move, found.first_lost) == (42, 42)
    assert [(one.kind, one.number, one.cost) for one in found.setbacks] == [("mistake", 42, 1)]


def test_no_move_is_blamed_without_proof():
    lost = ys.deal(3341)
    found = ys.review(lost, lost.legal_moves[:1], samples=5)
    assert (found.losing_move, found.lost_from) == (None, 0)
    found = ys.review(*YUKON_SLIP, samples=5, max_nodes=0)
    assert (found.losing_move, found.limit) == (None, "nodes")
    assert ys.review(ys.deal(1), "TC-2", samples=5).lost_from is None


def test_a_start_with_unseen_cards_has_a_losing_move_once_all_have_turned_up():
    numbers = set()
    for seed in range(40):
        board = tight_endgame("yukon", seed)
        line = random_line(board, seed, 12)
        if not ys.replay(board, line).hidden_cards:
            found = ys.review(as_seen(board), list(with_names(board, line)))
            assert found.losing_move == ys.losing_move(board, line).number
            numbers.add(found.losing_move)
    assert numbers


def test_progress_rises_in_small_steps_and_threads_change_nothing():
    calls = []
    game = ys.deal(5), "4S-6 QD-2"
    found = ys.review(*game, progress=lambda done, total: calls.append(done / total))
    assert (calls[0], calls[-1], calls == sorted(calls)) == (0, 1, True)
    assert max(later - earlier for earlier, later in pairwise(calls)) < 0.15
    assert found == ys.review(*game, jobs=2)


@pytest.mark.parametrize("limit", [{"max_nodes": 25}, {"max_seconds": 0}, {"samples": 3}])
def test_doubt_is_held_against_no_move(limit):
    line = ys.solve(ys.deal(1)).line[:8]
    found = ys.review(ys.deal(1), line, **{"samples": 60} | limit)
    assert (found.setbacks, len(found.curve), found.first_lost) == ((), 9, None)
    assert bool(found.limit) == ("samples" not in limit)


def test_a_bad_plot_is_refused_before_the_work(tmp_path):
    def fail(*_):
        raise AssertionError

    pytest.importorskip("matplotlib")
    for name in ("game.txt", "missing/game.png"):
        with pytest.raises(ys.InputError, match=r"game\."):
            ys.review(ys.deal(1), "TC-2", plot=tmp_path / name, progress=fail)
