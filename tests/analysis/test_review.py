"""The verdict after each move, and the move that lost the game."""

import random
from itertools import accumulate

import pytest
from support.boards import endgame
from support.plain_solver import is_winnable

import yukon_solver as ys


def random_line(board, seed, length):
    rng, line = random.Random(seed), []
    while len(line) < length and board.legal_moves:
        line.append(rng.choice(board.legal_moves))
        board = board.play(line[-1])
    return line


def test_verdicts_after_each_move_agree_with_a_plain_search():
    board = endgame("KH TH QC JH", "QS", "KS QH", "KC")
    verdicts = ys.move_verdicts(board)
    assert tuple(verdicts) == board.legal_moves
    for move, verdict in verdicts.items():
        assert verdict == ("winnable" if is_winnable(board.play(move)) else "unwinnable")
    assert [str(move) for move in verdicts if verdicts[move] == "unwinnable"] == ["QS-F"]


def test_verdicts_cover_the_stock_no_moves_and_limits():
    board = ys.deal(1, "whitehorse")
    assert ys.move_verdicts(board)[ys.Move.parse("draw")] is ys.Verdict.WINNABLE
    assert set(ys.move_verdicts(board, max_nodes=1).values()) == {ys.Verdict.UNKNOWN}
    assert ys.move_verdicts(endgame()) == {}


@pytest.mark.parametrize(("game", "length"), [("yukon", 25), ("whitehorse", 400)])
def test_the_losing_move_is_the_first_to_a_lost_position(game, length):
    blamed = 0
    for seed in range(1, 31):
        board = ys.deal(seed, game)
        line = random_line(board, seed, length)
        found = ys.losing_move(board, line)
        assert found.verdict == ys.solve(ys.replay(board, line)).verdict
        if found.move:
            blamed += 1
            assert found.move == line[found.number - 1]
            assert (found.last_winnable, found.first_lost) == (found.number - 1, found.number)
            assert ys.solve(ys.replay(board, line[: found.number - 1])).verdict == "winnable"
            assert ys.solve(ys.replay(board, line[: found.number])).verdict == "unwinnable"
        else:
            assert found.verdict == "winnable" or ys.solve(board).verdict == "unwinnable"
    assert blamed > 0


def test_no_move_is_blamed_for_a_game_that_is_not_lost_or_always_was():
    board = ys.deal(1)
    line = ys.solve(board).line_text
    assert ys.losing_move(board, line).reason == "the game is won"
    assert ys.losing_move(board, line.split()[:9]).reason == "the game can still be won"
    assert ys.losing_move(board, "").last_winnable == 0
    lost = ys.losing_move(endgame("JS QS", "KS"), "KS-3")
    assert (lost.move, lost.verdict, lost.first_lost) == (None, "unwinnable", 0)
    assert lost.reason == "the game was lost before the first move"


def test_a_limit_leaves_a_range_and_never_a_guess():
    kinds = set()
    for seed in range(1, 41):
        board = ys.deal(seed)
        line = random_line(board, seed, 20)
        found = ys.losing_move(board, line, max_nodes=60)
        boards = list(accumulate(line, ys.Board.play, initial=board))
        verdicts = list(ys.solve_many(boards, max_nodes=60, jobs=1).verdicts)
        winnable = [index for index, verdict in enumerate(verdicts) if verdict == "winnable"]
        lost = [index for index, verdict in enumerate(verdicts) if verdict == "unwinnable"]
        assert found.last_winnable == max(winnable, default=None)
        assert found.first_lost == min(lost, default=None)
        assert bool(found.move) == bool(winnable and lost and winnable[-1] + 1 == lost[0])
        kinds.add((found.verdict, "node limit" in found.reason))
    assert {("unknown", True), ("unwinnable", True)} <= kinds


def test_bad_moves_are_refused():
    board = ys.deal(1)
    with pytest.raises(ys.IllegalMoveError, match="at move 2"):
        ys.losing_move(board, "TC-2 KS-F")
    with pytest.raises(ys.MoveError):
        ys.losing_move(board, [3])
    with pytest.raises(ys.InputError, match="sequence of moves"):
        ys.losing_move(board, None)
