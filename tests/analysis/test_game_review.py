"""`review`: the odds through a game, mistakes and bad luck."""

import random

import pytest
from support.boards import endgame
from support.endgames import tight_endgame
from support.hinting import as_seen
from yukon_solver.analysis.chances.undoing import ways_forward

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
    assert full == ys.review(as_seen(board), list(with_names(board, line)), samples=20)
    assert any(move.turned_up for move in full.moves)
    assert game == "yukon" or not full.moves[-1].turned_up


def test_later_cards_do_not_change_earlier_odds():
    line = ys.solve(ys.deal(2)).line
    whole, early = (ys.review(ys.deal(2), moves, samples=30) for moves in (line, line[:5]))
    assert whole.moves[:5] == early.moves
    assert (whole.won, whole.curve[-1].verdict, whole.first_lost) == (True, "winnable", None)


def test_a_move_that_only_waits_is_no_way_forward_but_may_lead_to_one():
    board = endgame("JS QS JH", "KH QH", "QC", "KS", "KC")
    ways = {" ".join(map(str, way)) for way in ways_forward(board, ())}
    assert "JH-3" not in ways
    assert "JH-F" in ways
    stock_only = endgame("KS", stock="KH QS JH QH", game="klondike:draw=1,take-back=no")
    assert tuple(map(ys.Move.parse, ["draw"] * 3 + ["JH-F"])) in ways_forward(stock_only, ())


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
