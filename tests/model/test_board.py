import pickle
from xml.etree import ElementTree

import pytest
from rich.console import Console
from support.boards import SEED_1_CODE, SEED_1_TEXT, endgame

from yukon_solver import Board, BoardError, InputError, deal
from yukon_solver.model.cards import CARDS

KINGS = {"columns": [["KC"], ["KD"], ["KH"], ["KS"], [], [], []], "foundations": [12] * 4}


def test_seed_1_as_text():
    assert str(Board.from_code(SEED_1_CODE)) == SEED_1_TEXT


def test_a_game_in_progress_as_text():
    board = endgame("KS QH", "", "KH", game="whitehorse", stock="KD QD", waste="JD KC")
    assert str(board).splitlines() == [
        *["Game: whitehorse", "KS QH", "-", "KH", "-", "-", "-", "-"],
        *["Foundations: QC TD JH QS", "Stock: KD QD", "Waste: JD KC"],
    ]


def test_a_board_is_an_immutable_value():
    board = deal(1)
    assert eval(repr(board)) == pickle.loads(pickle.dumps(board)) == board
    assert len({board, deal(1), deal(2), deal(1, game="whitehorse")}) == 3
    with pytest.raises(AttributeError):
        board.game = "whitehorse"


def test_a_face_down_end_card_turns_up():
    assert endgame("KS KH |").face_down == (1, 0, 0, 0, 0, 0, 0)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"foundations": [12, 12, 12, 11]}, "^QS is missing"),
        ({"foundations": [12, 12, 12, 13]}, "^KS appears twice$"),
        ({"foundations": [0, 0, 0, 0]}, "and 40 more are missing"),
        ({"foundations": [12, 12, 12, 14]}, "at most 13"),
        ({"foundations": [12, 12, 12]}, "must be 4 whole numbers"),
        ({"foundations": [12, 12, 12, 12.0]}, "must be 4 whole numbers"),
        ({"columns": KINGS["columns"][:6]}, "7 columns, not 6"),
        ({"columns": [*KINGS["columns"], []]}, "7 columns, not 8"),
        ({"columns": [*KINGS["columns"][:6], [52]]}, "52 is not a card"),
        ({"columns": [*KINGS["columns"][:6], None]}, "sequence of cards"),
        ({"columns": None}, "7 columns"),
        ({"face_down": [2, 0, 0, 0, 0, 0, 0]}, "more face-down cards than cards"),
        ({"face_down": [-1, 0, 0, 0, 0, 0, 0]}, "negative"),
        ({"foundations": [12, 12, 12, 11], "stock": ["QS"]}, "Yukon has no stock"),
        ({"foundations": [12, 12, 12, 11], "waste": ["QS"]}, "Yukon has no stock or waste"),
        ({"game": "whitehorse", "face_down": [1, 0, 0, 0, 0, 0, 0]}, "Whitehorse deals none"),
    ],
)
def test_impossible_positions_are_refused(change, cause):
    with pytest.raises(BoardError, match=cause):
        Board(**KINGS | change)


def test_a_whitehorse_column_must_be_a_run():
    with pytest.raises(BoardError, match="column 2 has QS on KS"):
        endgame("", "KS QS", game="whitehorse")


def test_the_stock_cannot_have_grown():
    with pytest.raises(BoardError, match="never hold more than 45"):
        Board(game="whitehorse", columns=[[]] * 7, stock=CARDS)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(InputError, match="'golf' is not a game: choose yukon, russian"):
        Board(game="golf", **KINGS)


def drawn(board, **options):
    console = Console(soft_wrap=True, **options)
    with console.capture() as capture:
        console.print(board)
    return capture.get()


def test_the_terminal_picture_is_laid_out_in_rows_with_red_and_black_cards():
    rows = [line.split() for line in drawn(deal(1), color_system=None).splitlines()]
    assert rows[3] == ["7♦", "<9♣>", "<6♦>", "<J♥>", "<K♥>", "<7♣>", "<3♦>"]
    coloured = drawn(deal(1), force_terminal=True, color_system="256", no_color=False)
    assert "38;5;160;48;5;231m  7♦" in coloured
    assert "38;5;16;48;5;231m  K♣" in coloured


@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_a_fresh_deal_copied_from_the_terminal_reads_back(game):
    board = deal(7, game=game)
    assert Board.parse(drawn(board, force_terminal=True, color_system="256")) == board


@pytest.mark.parametrize("board", [deal(1), deal(1, game="whitehorse").play("draw")])
def test_the_notebook_picture_names_every_card_inside_its_frame(board):
    picture = ElementTree.fromstring(board._repr_svg_())
    labels = {(node.text or "").removesuffix("\ufe0e") for node in picture}
    assert labels >= {card.face for card in CARDS}
    bottoms = [float(node.get("y", 0)) + float(node.get("height", 0)) for node in picture]
    assert max(bottoms) <= float(picture.get("height"))
