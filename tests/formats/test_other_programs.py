"""Boards as fc-solve, PySolFC, ShootMe's solver and Solvitaire print them."""

import json
import re
import subprocess

import pytest
from support.boards import INPUTS, SEED_1_TEXT
from support.peers import peer

from yukon_solver import Board, BoardError, PartialBoard, deal, replay, solve, solve_many

DISPLAY = (INPUTS / "fc-solve-display.txt").read_text()
FRESH = deal(1, "freecell", "microsoft")
COLUMNS = "\n".join(str(FRESH).splitlines()[1:])
HOLDING_3D = COLUMNS.replace(" 3D", "")
KLONDIKE = deal(801, "klondike")


def printed_by_fc_solve(board, *style):
    """Each position of its solution."""
    command = [peer("fc-solve", "freecell-solver-bin"), "-l", "as", "-mi", "20000", *style]
    command += ["--freecells-num", str(board.rules.cells)]
    text = board.to_text("pysolfc") + "\n"
    output = subprocess.run(command, input=text, text=True, capture_output=True).stdout
    return output.split("====================")[:-1]


@pytest.mark.parametrize("cells", [0, 2, 4, 6, 8])
def test_any_position_reads_back_from_each_format_that_fc_solve_prints(cells):
    game, count = f"freecell:cells={cells}".removesuffix(":cells=4"), 0
    results = solve_many(range(441, 445), game=game)
    for result in [result for result in results if result.line][:2]:
        start = replay(deal(result.seed, game), result.line[: -45 if count else 8])
        printed = [printed_by_fc_solve(start, *s) for s in ([], ["-t"], ["-p"], ["-p", "-t"])]
        before = None
        for texts in zip(*printed, strict=True):
            board, *others = (Board.parse(text, game=game) for text in texts)
            assert [(other, other.cell_places) for other in others] == [
                (board, board.cell_places)
            ] * 3
            assert Board.parse(texts[0]) == board
            moves = before.legal_moves if before else ()
            possible = [before.play(move) for move in moves] if before else [start]
            assert any(
                (one.columns, set(one.cells)) == (board.columns, set(board.cells))
                for one in possible
            )
            before, count = board, count + 1
    assert count > 30


def test_the_display_of_the_lost_deal():
    assert Board.parse(DISPLAY) == deal(11982, "freecell", "microsoft")
    assert Board.parse(f"Deal 11982\n```\n{DISPLAY}```\n") == Board.parse(DISPLAY.strip())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (re.sub(" +", " ", DISPLAY), "line 5: keep the spacing"),
        (re.sub("(?m)^ +", "", DISPLAY), "line 5: keep the spacing"),
        (DISPLAY.replace(" KC  8D", "KC  8D"), "line 12: 'KC' stands out of line"),
        (DISPLAY.replace(" JD  7D", "     7D"), "line 12: KC has a gap above it"),
        (DISPLAY + DISPLAY, "line 13: a second board"),
        (DISPLAY + "\n7D", "line 14: cards as well"),
        (DISPLAY.partition("\n\n")[2], "an empty column or a rule above rows"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_damaged_display_is_refused(text, cause):
    with pytest.raises(BoardError, match=cause):
        Board.parse(text)


def as_pysolfc_writes(board):
    tops = [f"{s}-{'0A23456789TJQK'[n]}" for s, n in zip("CDHS", board.foundations, strict=True)]
    cells = [*map(str, board.cells), *"-" * (4 - len(board.cells))]
    columns = [" ".join(map(str, column)) for column in board.columns]
    return "\n".join([f"Founds: {' '.join(tops)}", f"FC: {' '.join(cells)}", *columns, ""])


def test_a_blank_line_is_an_empty_column():
    with_gaps = 0
    for seed in range(1, 5):
        board = deal(seed, "freecell")
        for move in solve(board).line[:-1]:
            board = board.play(move)
            if not all(board.columns):
                with_gaps += 1
                assert Board.parse(as_pysolfc_writes(board)) == board
    assert with_gaps > 50


@pytest.mark.parametrize("name", ["blank-column-as-yukon.board", "blank-column-refused.board"])
def test_boards_with_a_blank_column(name):
    text = (INPUTS / name).read_text()
    board = Board.parse(text)
    assert board == Board.parse(text.replace("\n\n", "\n-\n")) == Board.parse(f"\n{text}\n\n")
    assert (board.game, solve(board).verdict) == ("freecell", "winnable")


def test_blank_lines_that_fit_two_ways_are_refused():
    text = (INPUTS / "blank-column-as-yukon.board").read_text()
    with pytest.raises(BoardError, match="lacks 1 column, and lines 4 and 10 are blank"):
        Board.parse(text.replace("6H\n", "6H\n\n"))
    with pytest.raises(BoardError, match="has 8 columns, one a line, but this has 7"):
        Board.parse(text.replace("\n\n", "\n"))
    no_cells = text.replace("FC: - - - -\n", "")
    with pytest.raises(BoardError, match="FreeCell if that is an empty column, and Yukon if not"):
        Board.parse(no_cells)
    assert Board.parse(no_cells, game="freecell") == Board.parse(text)
    assert all(Board.parse(no_cells, game="yukon").columns)
    assert Board.parse(SEED_1_TEXT.replace("JD\n", "JD\n\n")) == deal(1)


def test_a_blank_line_does_not_turn_rows_into_columns():
    columns = [list(map(str, column)) for column in FRESH.play("3D-C").columns]
    rows = [" ".join(c[depth] for c in columns if c[depth:]) for depth in range(7)]
    for text in ("FC: 3D\n\n" + "\n".join(rows), "FC: 3D\n" + "\n".join(rows) + "\n\n"):
        with pytest.raises(BoardError, match="by rows"):
            Board.parse(text)


@pytest.mark.parametrize(
    ("cells", "asked", "game"),
    [
        ("Freecells: 3D - - - - - - -", None, "freecell:cells=8"),
        ("Freecells: - - - - - - - 3D", None, "freecell:cells=8"),
        ("Freecells:  3D" + "    " * 5, None, "freecell:cells=6"),
        ("Freecells:  3D".ljust(80), None, "freecell"),
        ("Freecells: - 3D", None, "freecell"),
        ("FC: 3D -", "freecell", "freecell"),
        ("FC: 3D - - -", "freecell:cells=2", "freecell:cells=2"),
    ],
)
def test_the_places_for_cells_show_their_number(cells, asked, game):
    assert Board.parse(f"{cells}\n{HOLDING_3D}", game=asked).game == game


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("FC: 3D -", "as in freecell:cells=2, but freecell has 4: name one"),
        ("FC: - - - - 3D", "as in freecell:cells=5"),
        ("Game: freecell\nFC: 3D - - - - - - -", "as in freecell:cells=8, but freecell has 4"),
        ("FC: 3D" + " -" * 8, "shows 9 cells"),
    ],
)
def test_places_for_cells_that_fit_two_games(cells, cause):
    with pytest.raises(BoardError, match=cause):
        Board.parse(f"{cells}\n{HOLDING_3D}")


def test_shootmes_digits():
    digits = (INPUTS / "digit-deck.txt").read_text()
    assert Board.parse(digits) == Board.parse(digits, game="klondike") == KLONDIKE
    assert Board.parse(f"Game: klondike:draw=1\n{digits}") == deal(801, "klondike:draw=1")
    for text, cause in [(digits[1:], "not 155"), ("095" + digits[3:], "'095' is not a card")]:
        with pytest.raises(BoardError, match=cause):
            Board.parse(text)


def test_shootmes_talon_has_the_waste_before_its_arrow():
    text = (INPUTS / "talon-arrows.txt").read_text()
    assert Board.parse(text) == KLONDIKE
    assert Board.parse(text.replace("==> 3S 3D TS", "TS 3D 3S ==>")) == KLONDIKE.play("draw")


def test_solvitaires_deal_with_its_hidden_cards():
    text = (INPUTS / "solvitaire-deal-only.json").read_text()
    assert str(PartialBoard.parse(text)) == re.sub("<..>", "??", str(KLONDIKE))
    eight = json.loads(FRESH.to_text("solvitaire")) | {"cells": [""] * 8}
    assert Board.parse(json.dumps(eight)).game == "freecell:cells=8"


@pytest.mark.parametrize("game", ["klondike", "whitehorse"])
@pytest.mark.parametrize("hidden", [r"\g<0>", "??"])
@pytest.mark.parametrize("first_line", [0, 1])
def test_a_missing_stock_is_named_as_the_cause(game, hidden, first_line):
    lines = re.sub("<..>", hidden, str(deal(1, game))).splitlines()[first_line:-1]
    with pytest.raises(BoardError, match=r"no stock, so .* add a Stock: line"):
        PartialBoard.parse("\n".join(lines))
