"""Boards with cards that nobody has seen, and the moves that name them."""

import random
import re

import pytest
from support.boards import SEED_1_TEXT

from yukon_solver import Board, BoardError, IllegalMoveError, MoveError, PartialBoard, deal, replay
from yukon_solver.model.board import steps

YUKON = PartialBoard.parse(re.sub("<..>", "??", SEED_1_TEXT))
WHITEHORSE = deal(1, "whitehorse")


def as_a_player_sees(board):
    text = re.sub("<..>", "??", str(board))
    return PartialBoard.parse(re.sub("Stock:.*", f"Stock: {len(board.stock)}", text))


def with_names(before, move):
    """The move as a player would report it, and the board after it."""
    after = before.play(move)
    pairs = zip(after.columns, before.face_down, after.face_down, strict=True)
    shown = [column[-1] for column, old, new in pairs if new < old]
    shown += after.waste[len(before.waste) :]
    return "=".join(filter(None, [str(move), "+".join(map(str, shown))])), after


def test_one_unseen_card_is_deduced():
    notes = []
    assert Board.parse(SEED_1_TEXT.replace("<9C>", "??"), note=notes.append) == deal(1)
    assert notes == ["The one ?? can only be 9C."]


@pytest.mark.parametrize("line", ["Stock: 45", "Stock: 45 cards", "Stock:" + " ??" * 45])
def test_a_number_stands_for_a_stock_of_unseen_cards(line):
    position = PartialBoard.parse(re.sub("Stock:.*", line, str(WHITEHORSE)))
    assert position.stock == (None,) * 45
    assert position.unseen == tuple(sorted(WHITEHORSE.stock))
    assert position.filled(WHITEHORSE.stock) == WHITEHORSE


def test_a_stock_of_the_wrong_size_is_refused():
    with pytest.raises(BoardError, match="stands for 44 cards, but the named cards leave 45"):
        PartialBoard.parse(re.sub("Stock:.*", "Stock: 44", str(WHITEHORSE)))


def test_a_draw_may_name_only_the_top_card():
    first, second, top = WHITEHORSE.stock[:3]
    start = as_a_player_sees(WHITEHORSE)
    position = start.play(f"draw={top}")
    assert position.waste == (None, None, top)
    assert position == start.play(f"draw=??+??+{top}") == PartialBoard.parse(str(position))
    assert start.play(f"draw={first}+{second}+{top}").waste == (first, second, top)


def test_a_move_that_turns_nothing_up_needs_no_name():
    assert replay(YUKON, "5D-5") == as_a_player_sees(deal(1).play("5D-5"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("TC-2", r"TC-2 turns up a \?\? card: name what you saw, like TC-2=4C"),
        ("TC-2=7D", "cannot turn up 7D, which lies elsewhere"),
        ("TC-2=8C+2H", "turns up 1 card, but names 2"),
        ("TC-2=8C 9C-1", "at move 2, 9C-1 is illegal: 9C is not in sight"),
    ],
)
def test_a_name_that_does_not_fit(line, message):
    with pytest.raises(IllegalMoveError, match=message):
        replay(YUKON, line)


def test_a_full_board_checks_the_names():
    assert replay(deal(1), "TC-2=8C") == deal(1).play("TC-2")
    with pytest.raises(IllegalMoveError, match="turns up 8C, not 2H"):
        replay(deal(1), "TC-2=2H")
    with pytest.raises(MoveError, match="like 6H-7=KS"):
        deal(1).play("TC-2=8X")


@pytest.mark.parametrize("game", ["yukon", "whitehorse", "klondike", "klondike:draw=1,redeals=2"])
def test_a_reported_game_shows_the_real_one_and_no_more(game):
    for seed in range(3):
        rng, boards, line = random.Random(seed), [deal(seed, game)], []
        while len(line) < 50 and (moves := boards[-1].legal_moves):
            step, after = with_names(boards[-1], rng.choice([*moves, moves[-1], moves[-1]]))
            line.append(step)
            boards.append(after)
        start = as_a_player_sees(boards[0])
        unseen = set(start.unseen)
        for board, (_, position) in zip(boards[1:], steps(start, line), strict=True):
            unseen -= {*board.waste, *(column[-1] for column in board.columns if column)}
            hidden = unseen if len(unseen) > 1 else ()
            expected = re.sub("|".join(f"<?{card}>?" for card in hidden) or "^$", "??", str(board))
            assert str(position) == expected
            assert isinstance(position, PartialBoard) == bool(hidden)


def test_a_board_says_whether_its_stock_has_been_seen():
    seen = Board.parse(f"{WHITEHORSE}\nSeen: stock")
    assert (WHITEHORSE.seen_stock, seen.seen_stock) == (False, True)
    assert seen.play("draw").seen_stock
    for format in ("text", "pysolfc", "solvitaire"):
        assert Board.parse(seen.to_text(format)) == seen


@pytest.mark.parametrize("board", [None, "7D", 1])
def test_only_a_board_is_replayed(board):
    with pytest.raises(BoardError, match="expected a Board"):
        replay(board, "")
