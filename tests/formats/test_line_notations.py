"""FreeCell's lines card by card and in standard notation, played by a reader of that notation."""

import re
import subprocess

import pytest
from support.boards import INPUTS
from support.peers import peer

import yukon_solver as ys
from yukon_solver.formats.played import in_card_notation


def play_standard(board, text, *, single_cards=False):
    """The board after the moves, which are found from their sources and targets alone."""
    cells = {"abcdefgk"[n]: card for n, card in zip(board.cell_places, board.cells, strict=True)}
    for word in text.split():
        source, target, count = re.fullmatch(r"(\w)(\w)(?:v(\w))?", word).groups()
        pile = board.columns[int(source) - 1] if source.isdigit() else [cells.pop(source)]
        card = pile[-int(count or "1", 16)]
        if target.isdigit() and not count and board.columns[int(target) - 1]:
            (card,) = (c for c in pile if ys.Move(c, int(target)) in board.legal_moves)
        assert card == pile[-1] or not single_cards
        if target not in "12345678h":
            assert "abcdefgk".index(target) < board.rules.cells
            assert cells.setdefault(target, card) == card
        board = board.play(
            f"{card}-{target if target.isdigit() else 'F' if target == 'h' else 'C'}"
        )
    return board


@pytest.mark.parametrize(
    "game", ["freecell", "freecell:cells=2", "freecell:cells=8", "freecell:build=suit,empty=king"]
)
def test_wins_stay_wins(game):
    wins = [one for one in ys.solve_many(range(1, 7), game=game, max_nodes=30_000) if one.line]
    assert wins
    for result in wins:
        board = ys.deal(result.seed, game)
        assert play_standard(board, ys.standard_notation(board, result.line)).is_won
        singles = ys.standard_notation(board, ys.card_by_card(board, result.line))
        assert play_standard(board, singles, single_cards=True).is_won


def test_a_run_is_carried_through_cells_and_empty_columns():
    board = ys.Board.parse(
        "Game: freecell:cells=1\nFoundations: 5C 5D 5H 5S\n"
        "1: KC QD JC TD 9C 8D 7C 6D\n2: -\n3: -\n4: -\n5: KD QC JD TC 9D 8C 7D 6C\n"
        "6: KH QS JH TS 9H 8S 7H 6S\n7: KS QH JS TH\n8: 9S 8H 7S 6H"
    )
    assert ys.standard_notation(board, "KC-2 9S-7") == "12v8 87"
    line = ys.card_by_card(board, "KC-2")
    assert ys.replay(board, line) == board.play("KC-2")
    assert len(line) == 27
    assert "v" not in ys.standard_notation(board, line)


def test_cells_keep_the_letters_of_their_places():
    fresh = ys.deal(1, "freecell", "microsoft")
    text = fresh.play("3D-C").to_text("pysolfc").replace("Freecells: 3D", "Freecells: - - 3D -")
    assert ys.standard_notation(ys.Board.parse(text), "2C-C AC-F 2C-F") == "6a 6h ah"
    assert ys.standard_notation(fresh, "3D-C 2C-C AC-F 2C-F") == "6a 6b 6h bh"


def test_the_notation_is_that_of_fc_solve():
    program = peer("fc-solve", "freecell-solver-bin")
    for seed in range(1, 6):
        board = ys.deal(seed, "freecell", "microsoft")
        text = subprocess.check_output(
            [program, "-l", "as", "-m", "-snx"], input=board.to_text("pysolfc") + "\n", text=True
        )
        moves = " ".join(re.findall(r"\b[1-8a-d][1-8a-dh](?:v\w)?\b", text.partition("This")[0]))
        assert play_standard(board, moves).is_won


def test_a_take_back_keeps_its_card():
    board = ys.deal(1, "freecell:take-back=yes", "microsoft")
    line = "3D-C 2C-C AC-F AC-C AC-F"
    assert ys.standard_notation(board, line) == "6a 6b 6h AC-C ch"
    assert in_card_notation(board, "6a 6b 6h AC-C ch") == line


def test_a_game_that_pysolfc_saved_is_solved_in_the_standard_notation():
    board = ys.Board.read(INPUTS / "pysolfc-freecell.pso")
    line = ys.standard_notation(board, ys.solve(board).line)
    assert ys.replay(board, in_card_notation(board, line)).is_won


@pytest.mark.parametrize("game", ["freecell", "freecell:cells=8", "yukon", "alaska"])
def test_our_own_standard_notation_reads_back(game):
    for result in ys.solve_many(range(1, 9), game=game, max_nodes=30_000):
        board = ys.deal(result.seed, game)
        line = ys.standard_notation(board, result.line)
        assert in_card_notation(board, line) == (result.line_text or "")


@pytest.mark.parametrize("style", ["-sn", "-snx"])
def test_fc_solves_lines_are_read(style):
    program = peer("fc-solve", "freecell-solver-bin")
    for seed in range(1, 9):
        board = ys.deal(seed, "freecell", "microsoft")
        text = subprocess.check_output(
            [program, "-l", "as", "-m", style], input=board.to_text("pysolfc") + "\n", text=True
        )
        moves = text.partition("This")[0].strip("-=\n")
        assert ys.replay(board, in_card_notation(board, moves)).is_won


RUN_AND_GAP = ys.Board.parse(
    "Foundations: TC TD TH TS\n1: KC QD JC\n2: -\n3: KD QC\n4: KH QS JH\n5: KS QH JS\n6: JD\n7:\n8:"
)


@pytest.mark.parametrize(
    ("line", "moves"),
    [("12v1", "JC-2"), ("12v2", "QD-2"), ("12 1a 1b", "JC-2 QD-C KC-C"), ("6a ab b3", "JD-C JD-3")],
)
def test_a_count_or_the_later_moves_show_how_many_cards_moved(line, moves):
    assert in_card_notation(RUN_AND_GAP, line) == moves


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("6h 12", "at move 2, 12 may move 1 or 3 cards: write 12v1 or 12v3"),
        ("6a 1a", "at move 2, 1a is illegal: there is no free cell a"),
        ("6e", "no free cell e"),
        ("ah", "a does not have a card"),
        ("12v4", "does not have so many cards"),
        ("13", "13 fits no cards"),
        ("6h 7x", "'7x' is not a move"),
    ],
)
def test_faults_in_the_standard_notation(line, cause):
    with pytest.raises(ys.InputError, match=cause):
        in_card_notation(RUN_AND_GAP, line)


def test_games_that_the_notations_cannot_hold():
    with pytest.raises(ys.InputError, match="moves from the stock"):
        ys.standard_notation(ys.deal(1, "klondike"), "draw")
    with pytest.raises(ys.InputError, match="a pile moves as one"):
        ys.card_by_card(ys.deal(1), "TC-2")


def test_a_run_of_repeated_cards_is_carried_with_its_sources():
    columns = ["QS JS TS 9S 8S QS JS", "KS", "KS", "", "", ""]
    fields = {"foundations": [13, 13, 10, 7], "game": "freecell:suits=1,columns=4x9.2x8,build=any"}
    board = ys.Board(columns=columns, **fields)
    line = "1:QS-2 1:QS-3"
    single = ys.card_by_card(board, line)
    assert " ".join(map(str, single[:3])) == "1:JS-C 1:QS-2 C:JS-2"
    assert ys.replay(board, single) == ys.replay(board, line)


@pytest.mark.parametrize("game", ["seahaven", "freecell:suits=2"])
def test_the_standard_notation_has_no_tenth_column_and_no_copies(game):
    with pytest.raises(ys.InputError, match="one deck of four suits on up to 9 columns"):
        ys.standard_notation(ys.deal(1, game), "")
