"""Formats and drawings under any rules, and the boards of the FreeCell and Klondike programs."""

import io
import re
from dataclasses import replace
from itertools import chain, zip_longest
from xml.etree import ElementTree

import pytest
from rich.console import Console
from support.boards import INPUTS, after_random_play
from support.games import named_and_random_games

from yukon_solver import Board, BoardError, deal, replay
from yukon_solver.formats import FORMATS
from yukon_solver.model.rules import RECOGNISED

ANY_GAMES = named_and_random_games(15, seed=3)
FREECELL = deal(1, "freecell", "microsoft")
UNDER_WAY = replay(FREECELL, "3D-C 2C-C AC-F AS-F 2C-F QC-C 7H-C 8C-6 JH-C")
KLONDIKE = deal(1, "klondike")


def on_a_terminal(board):
    console = Console(file=io.StringIO(), width=200)
    console.print(board)
    return console.file.getvalue()


def by_rows(board, gap="--", separator=" "):
    rows = zip_longest(*(map(str, column) for column in board.columns), fillvalue=gap)
    piles = [line for line in str(board).splitlines()[1:] if ":" in line]
    return "\n".join([*piles, *(separator.join(row).rstrip() for row in rows)])


@pytest.mark.parametrize("game", ANY_GAMES)
def test_every_format_holds_every_game(game):
    fresh = deal(2, game)
    for format in FORMATS:
        assert Board.parse(fresh.to_text(format), game=game, format=format) == fresh
    for seed, length in enumerate([3, 20, 60, 150]):
        board = after_random_play(game, seed, length)
        assert Board.parse(str(board)) == board
        for format in ("pysolfc", "solvitaire"):
            assert Board.parse(board.to_text(format), game=game) == board


@pytest.mark.parametrize("game", ["yukon", "whitehorse", "klondike", "freecell"])
@pytest.mark.parametrize("format", ["pysolfc", "solvitaire"])
def test_a_layout_shows_its_game(game, format):
    for board in (deal(3, game), after_random_play(game, 3, 12)):
        assert Board.parse(board.to_text(format)) == board


@pytest.mark.parametrize("game", ANY_GAMES)
def test_the_drawings_show_every_card(game):
    board = after_random_play(game, 1, 25)
    cards = {card.face for card in chain(*board.columns, board.stock, board.waste, board.cells)}
    assert cards <= set(re.findall(r"\w+[♣♦♥♠]", on_a_terminal(board)))
    texts = ElementTree.fromstring(board._repr_svg_()).itertext()
    assert cards <= {text.strip("\ufe0e") for text in texts}


@pytest.mark.parametrize("game", RECOGNISED)
def test_a_fresh_deal_on_the_terminal_reads_back(game):
    assert Board.parse(on_a_terminal(deal(4, game)), game=game) == deal(4, game)


@pytest.mark.parametrize("board", [FREECELL, UNDER_WAY], ids=["fresh", "under way"])
@pytest.mark.parametrize(("gap", "separator"), [("--", " "), ("  ", "  "), ("", "\t"), ("", ",")])
def test_freecell_typed_by_rows(board, gap, separator):
    assert Board.parse(by_rows(board, gap, separator)) == board


def test_freecell_rows_are_never_misread():
    read = 0
    for seed in range(40):
        board = after_random_play("freecell", seed, 3 * seed)
        assert Board.parse(on_a_terminal(board)) == board
        try:
            assert Board.parse(by_rows(board)) == board
            read += 1
            squeezed = re.sub(" *--", "", by_rows(board))
            assert Board.parse(squeezed) == board
        except BoardError as error:
            assert "by rows" in str(error)
    assert read > 30


def test_lonelybots_json_is_klondike():
    notes, path = [], INPUTS / "lonelybot-fresh.json"
    assert Board.read(path, note=notes.append) == KLONDIKE
    assert "read as Klondike, which draws 3" in notes[0]
    assert Board.read(path, game="klondike:draw=1") == deal(1, "klondike:draw=1")


def test_lonelybots_json_of_a_game_under_way():
    its_line = (
        "6S-1 AD-F draw draw draw draw draw 3S-2 draw draw draw redeal "
        "draw draw draw draw draw AC-F 2C-F 4H-3 7H-7 draw draw draw redeal "
        "draw 6C-7 4S-6 5H-1 draw draw draw draw draw draw draw redeal draw draw KS-6 AH-F"
    )
    expected = replace(replay(KLONDIKE, its_line), seen_stock=False)  # Its JSON does not say.
    assert Board.read(INPUTS / "lonelybot-under-way.json") == expected


@pytest.mark.parametrize(
    ("text", "game", "cause"),
    [
        (str(FREECELL), "freecell:cells=2", "this is a freecell board"),
        (UNDER_WAY.to_text("pysolfc"), "freecell:cells=2", "has 2 cells, too few for 4 cards"),
        (KLONDIKE.to_text("pysolfc"), "yukon", "Yukon has no stock"),
        (KLONDIKE.to_text("pysolfc"), "freecell", "FreeCell has 8 columns"),
        (KLONDIKE.to_text("pysolfc") + "\nRedeals: 3", "klondike:redeals=2", "allows 2 redeals"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_board_that_its_rules_cannot_have(text, game, cause):
    with pytest.raises(BoardError, match=cause):
        Board.parse(text, game=game)
