import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from support.boards import SEED_1_CODE, endgame, played_boards

import yukon_solver
from yukon_solver import IllegalMoveError, Move, deal, replay
from yukon_solver.model.cards import CARDS

EVERY_MOVE = [
    Move.parse(text)
    for text in ("draw", "redeal", *(f"{card}-{to}" for card in CARDS for to in "1234567F"))
]


def whitehorse(*columns, **piles):
    return endgame(*columns, game="whitehorse", **piles)


def moves_of(board):
    return {str(move) for move in board.legal_moves}


def test_the_opening_moves_of_seed_1():
    assert moves_of(deal(1)) == {"5D-5", "6S-1", "8S-6", "6C-1", "6H-7", "QH-4", "QD-4", "TC-2"}


def test_a_yukon_card_takes_any_pile_along_and_the_card_under_it_turns_up():
    board = endgame("KH KD | QH KC", "KS")
    assert board.play("QH-2") == endgame("KH | KD", "KS QH KC")
    assert board == endgame("KH KD | QH KC", "KS")


def test_a_king_may_go_to_every_empty_column_even_if_it_heads_one():
    board = endgame("KS", "KH", "KD", "KC")
    assert {move for move in moves_of(board) if "KS" in move} == {"KS-F", "KS-5", "KS-6", "KS-7"}


def test_the_game_is_won_with_the_last_card():
    board = endgame("KS QS")
    assert not board.play("QS-F").is_won
    assert replay(board, "QS-F KS-F").is_won
    assert replay(board, "QS-F KS-F").legal_moves == ()


def test_a_draw_turns_three_with_the_third_on_top_and_the_last_is_short():
    board = whitehorse(stock="KC KD KH KS QS")
    assert board.play("draw") == whitehorse(stock="KS QS", waste="KC KD KH")
    assert replay(board, "draw draw") == whitehorse(waste="KC KD KH KS QS")
    assert replay(board, "draw draw redeal " * 20) == replace(board, seen_stock=True)


def test_playing_from_the_waste_shifts_the_next_pass():
    board = replay(whitehorse(stock="KC KD KH KS QS"), "draw KH-1 draw redeal draw")
    assert board == replace(whitehorse("KH", stock="QS", waste="KC KD KS"), seen_stock=True)


def test_the_upper_part_of_a_run_moves_and_an_emptied_column_stays_empty():
    board = whitehorse("KS QH JS", "KC", "QS", stock="KH")
    assert board.play("QH-2") == whitehorse("KS", "KC QH JS", "QS", stock="KH")
    assert whitehorse("KS", stock="KH").play("KS-F") == whitehorse(stock="KH")


def test_whitehorse_takes_cards_back_from_the_foundations():
    assert whitehorse("KS", "KH").play("QH-1") == whitehorse("KS QH", "KH")
    assert whitehorse("KS").play("KD-7") == whitehorse("KS", "", "", "", "", "", "KD")


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        (endgame("QH | KS", "KC", "KH"), "QH-2", "QH is face down"),
        (endgame("QH KS", "KH"), "QH-1", "already in column 1"),
        (endgame("QH KS", "KH"), "QH-F", "covered by KS"),
        (endgame("QH", "KH"), "QH-2", "other colour"),
        (endgame("JH", "KS", "QH", "KH"), "JH-2", "one rank higher"),
        (endgame("QH", "KH"), "QH-3", "only a king"),
        (endgame("QH", "KH"), "KH-F", "needs QH next"),
        (endgame("KS", "KH"), "QH-1", "stays there"),
        (endgame("KS"), "KH-F", "already on its foundation"),
        (endgame("KS"), "draw", "Yukon has no stock"),
        (endgame("KS"), "redeal", "Yukon has no stock"),
        (whitehorse("KS"), "QH-1", "not the top card of its foundation"),
        (whitehorse(stock="KS"), "KS-1", "still in the stock"),
        (whitehorse(waste="KS KH"), "KS-1", "not the top card of the waste"),
        (whitehorse(waste="KS QS"), "QS-1", "only a king"),
        (whitehorse(waste="KS"), "draw", "stock is empty"),
        (whitehorse(stock="KH", waste="KS"), "redeal", "not empty yet"),
        (whitehorse("KS"), "redeal", "waste is empty"),
    ],
)
def test_an_illegal_move_says_why(board, move, reason):
    with pytest.raises(IllegalMoveError, match=f"^{move} is illegal: .*{reason}"):
        board.play(move)


def test_replay_names_the_move_that_fails():
    with pytest.raises(IllegalMoveError, match="at move 2, KS-F is illegal"):
        replay(deal(1), ["TC-2", Move.parse("KS-F")])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(played_boards)
def test_legal_moves_are_just_those_that_play_and_they_leave_a_valid_board(board):
    playable = []
    for move in EVERY_MOVE:
        try:
            after = board.play(move)
        except IllegalMoveError:
            continue
        playable.append(move)
        assert replace(after) == after
    assert sorted(map(str, board.legal_moves)) == sorted(map(str, playable))


def test_the_judge_works_without_the_engine():
    # A bare package object keeps `__init__`, which does import the engine, from running.
    script = f"""
import sys, types
package = sys.modules["yukon_solver"] = types.ModuleType("yukon_solver")
package.__path__ = [{str(Path(yukon_solver.__file__).parent)!r}]
sys.modules["yukon_solver._core"] = None
from yukon_solver.model import cards, judge, moves, rules
piles = judge.Piles.dealt(rules.YUKON, cards.code_to_deck({SEED_1_CODE!r}))
piles.play(moves.Move.parse("TC-2"))
print(piles.columns[6][-1])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "8C\n"
