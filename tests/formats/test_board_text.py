import re
from itertools import zip_longest

import pytest
from support.boards import SEED_1_TEXT, after_random_play, endgame

from yukon_solver import Board, BoardError, deal
from yukon_solver.formats import read_position

COLUMNS = SEED_1_TEXT.splitlines()[1:]
BARE = "\n".join(COLUMNS)
WHITEHORSE = endgame("KS QH", "", "KH", game="whitehorse", stock="KD QD", waste="JD KC")
SEVEN_ROWS = endgame("KS QS JS TS 9S 8S 7S", "KH QH JH", "KD QD")


def each_line(pattern):
    return "\n".join(pattern.format(n=n, line=line) for n, line in enumerate(COLUMNS, 1))


def with_symbols(symbols):
    return BARE.translate(str.maketrans(dict(zip("CDHS", symbols, strict=True))))


def by_rows(board, gap="", separator=" "):
    columns = [line.split() for line in str(board).splitlines()[1:8]]
    rows = zip_longest(*(column if column != ["-"] else [] for column in columns), fillvalue=gap)
    return "\n".join([*map(separator.join, rows), *str(board).splitlines()[8:]])


def read_with_notes(text, **options):
    notes = []
    return Board.parse(text, note=notes.append, **options), " ".join(notes)


VARIATIONS = {
    "no game line": BARE,
    "lower case": SEED_1_TEXT.lower(),
    "upper case": SEED_1_TEXT.upper(),
    "tens": BARE.replace("T", "10"),
    "symbols": with_symbols("♣♦♥♠"),
    "hollow symbols": with_symbols("♧♢♡♤"),
    "emoji": with_symbols([symbol + "\ufe0f" for symbol in "♣♦❤♠"]),
    "space before the suit": with_symbols([" " + symbol for symbol in "♣♦♥♠"]),
    "commas": SEED_1_TEXT.replace(" ", ", "),
    "semicolons": SEED_1_TEXT.replace(" ", ";"),
    "tabs": SEED_1_TEXT.replace(" ", "\t"),
    "no-break spaces": SEED_1_TEXT.replace(" ", "\u00a0"),
    "run together": BARE.replace(" ", ""),
    "spaces in brackets": BARE.replace("<", "< ").replace(">", " >"),
    "square brackets": BARE.replace("<", "[").replace(">", "]"),
    "square brackets around every card": re.sub(r"<?(\w\w)>?", r"[\1]", BARE),
    "face-down cards in one pair of brackets": BARE.replace("> <", " "),
    "columns C1 to C7": each_line("C{n}: {line}"),
    "spreadsheet": "sep=,\n" + each_line('"{line}",,,').replace(" ", '","') + "\n,,,",
    "numbered": each_line("{n}: {line}"),
    "numbered with stops": each_line("{n}. {line}"),
    "numbered in a cell": each_line("{n}\t{line}"),
    "named": each_line("Column {n}: {line}"),
    "numbered out of order": "\n".join(reversed(each_line("{n}) {line}").splitlines())),
    "fc-solve": "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n" + each_line(": {line}"),
    "title": "Game 1, as dealt on Monday\n=======\n" + SEED_1_TEXT,
    "address in the title": "From https://example.org/play/yukon-quiz?board=1\n" + BARE,
    "title in the game line": "Game: Yukon solitaire, deal 1\n" + BARE,
    "comments": "# KS QH\n" + each_line("{line}  # not 7H"),
    "blank lines and spaces": "\n\n" + each_line("  {line}  \n"),
    "CRLF": SEED_1_TEXT.replace("\n", "\r\n"),
    "CR": SEED_1_TEXT.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + SEED_1_TEXT,
    "end-of-file mark": SEED_1_TEXT + "\n\x1a",
    "colours": each_line("\x1b[32m{line}\x1b[0m"),
    "Markdown fence": f"```text\n{SEED_1_TEXT}\n```",
    "rows": by_rows(deal(1)),
    "rows with dashes": by_rows(deal(1), gap="-"),
    "rows in a spreadsheet": "1,2,3,4,5,6,7\n" + by_rows(deal(1), separator=","),
    "rows with no marks": re.sub("[<>]", "", by_rows(deal(1))),
}


@pytest.mark.parametrize("text", VARIATIONS.values(), ids=VARIATIONS)
def test_variations_give_the_same_board(text):
    assert Board.parse(text) == deal(1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Game: whitehorse\n", ""),
        ("Stock:", "Talon:"),
        ("Stock:", "Deck:"),
        ("Waste:", "Discard:"),
        ("Stock: KD QD", "Stock: K ♦ Q ♦"),
        ("Stock: KD QD", "stock\t<KD>\t<QD>"),
        ("Stock: ", "Stock:\n"),
        ("KD QD", "KD\n... QD"),
        ("QC TD JH QS", "H-J C-Q D-10 S-Q"),
        ("QC TD JH QS", "QS JH QC " + " ".join(f"{rank}D" for rank in "A23456789T")),
        ("\n-", "\n\u2013"),
        ("\n-", "\n:"),
        ("\n-", "\n(empty)"),
    ],
)
def test_variations_of_a_game_in_progress(old, new):
    assert Board.parse(str(WHITEHORSE).replace(old, new)) == WHITEHORSE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the input is empty"),
        ("# nothing\nhere", "the input has no cards"),
        ("Game: yukon", "the input has no cards"),
        ("-\n" * 7, "44 more are missing"),
        ("Foundations: KC KD KH KS", "has no columns"),
        (BARE.replace("7D", "7H"), "^7H appears twice, on lines 1 and 4; 7D is missing$"),
        (BARE.replace("8D", "8H"), "^8H appears twice, on line 2; 8D is missing$"),
        (BARE.removesuffix(" 7S"), "^7S is missing$"),
        (BARE + "\nFoundations: 2S", "^AS appears twice, on lines 6 and 8; 2S appears twice"),
        ("\n".join(COLUMNS[1:]), "7 columns, one a line, but this has 6"),
        (BARE + "\n-", "^line 8: a board has 7 columns"),
        (BARE.replace("8D", "<8D>"), "^line 2: 8D is face down on the face-up 8H"),
        (BARE.replace("8D", "8X"), "^line 2: '8X' is not a card"),
        (BARE.replace("7D", "1D"), "^line 1: '1D' is not a card"),
        (BARE.replace("8D", "D8"), "rank first"),
        (BARE.replace("<9C>", "*9C*"), "face-down card like <9C>"),
        (re.sub("<..>", "XX", BARE), r"^line 2: 'XX' is not a card: write \?\? for a card"),
        (re.sub("<..> ", "", BARE), r"are missing: write \?\? for each card that you cannot"),
        (BARE.replace("8D", "8D\0"), r"'8D\\x00' is not a card"),
        (BARE + "\nMoves: TC-2", "^line 8: 'Moves:' is not a card"),
        (each_line("{n}: {line}").replace("3:", "2:"), "^line 3: line 2 is column 2 already"),
        (each_line("{n}: {line}").replace("7:", "0:"), "numbered 1 to 7, not 0"),
        (SEED_1_TEXT + "\n" + SEED_1_TEXT, "^line 9: .* a file holds one board"),
        ("Game: golf\n" + BARE, "^line 1: 'golf' is not a game"),
        ("Game: whitehorse\n" + BARE, "^line 3: column 2 has a face-down card"),
        (SEED_1_TEXT.replace(" 7S", "\nStock: 7S"), "^line 9: Yukon has no stock"),
        (BARE.replace(" 7S", "\nFreecells: 7S"), "^line 8: Yukon has 0 cells.* yukon:cells=1"),
        (str(WHITEHORSE).replace("KS QH", "QH KS"), "^line 2: column 1 has KS on QH"),
        (str(WHITEHORSE).replace("QC", "QC 3C"), "^line 9: the foundations have 3C and QC"),
        (str(WHITEHORSE) + "\nTalon:", "^line 12: line 10 gave the stock already"),
    ],
)
def test_faults_name_their_line_and_cause(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(text)


def test_the_game_asked_for_must_be_the_one_shown():
    with pytest.raises(BoardError, match="a yukon board, but the game asked for is whitehorse"):
        Board.parse(SEED_1_TEXT, game="whitehorse")


def test_a_fresh_deal_without_marks_gets_them_with_a_note():
    unmarked = re.sub("[<>]", "", SEED_1_TEXT)
    board, notes = read_with_notes(unmarked)
    assert board == deal(1)
    assert "No card is marked face down" in notes
    assert read_with_notes(SEED_1_TEXT) == (deal(1), "")


def test_a_deal_that_really_is_face_up_round_trips():
    board = Board(columns=deal(1).columns)
    assert Board.parse(str(board)) == Board.parse(board.to_text("pysolfc")) == board != deal(1)
    with pytest.raises(BoardError, match="would pass for a fresh deal"):
        board.to_text("solvitaire")


def test_a_face_down_end_card_turns_up_with_a_note():
    board, notes = read_with_notes(SEED_1_TEXT.replace("7D", "<7D>"))
    assert board == deal(1)
    assert "7D is face down at the end of column 1" in notes


def test_a_fresh_whitehorse_deal_may_be_one_row():
    board = deal(1, game="whitehorse")
    assert Board.parse(by_rows(board)) == board


@pytest.mark.parametrize("style", [{}, {"gap": "-"}, {"separator": "\t"}])
@pytest.mark.parametrize("game", ["yukon", "whitehorse"])
def test_a_game_in_progress_typed_by_rows_is_refused_as_such(game, style):
    for seed in range(40):
        with pytest.raises(BoardError, match="by rows"):
            Board.parse(by_rows(after_random_play(game, seed, 5 + 2 * seed), **style))


def test_rows_with_the_lengths_of_a_fresh_deal_are_not_taken_for_one():
    fresh = deal(1)
    swapped = Board(columns=fresh.columns[::-1], face_down=fresh.face_down[::-1])
    with pytest.raises(BoardError, match="by rows"):
        Board.parse(by_rows(swapped))


def test_seven_rows_are_not_taken_for_seven_columns():
    rows = by_rows(SEVEN_ROWS)
    with pytest.raises(BoardError, match="could be columns or be typed by rows"):
        Board.parse(rows)
    for sign in ("1 2 3 4 5 6 7\n" + rows, by_rows(SEVEN_ROWS, gap="-")):
        with pytest.raises(BoardError, match="seem to be typed by rows"):
            Board.parse("Game: yukon\n" + sign)
    as_columns, notes = read_with_notes("Game: yukon\n" + rows)
    assert "Each line is read as a column" in notes
    assert Board.parse(as_columns.to_text("pysolfc")) == as_columns


@pytest.mark.parametrize("mark", ["??", "<??>", "?"])
def test_unseen_cards(mark):
    position = read_position(re.sub("<..>", mark, SEED_1_TEXT))
    assert position.columns[2][:3] == (None, None, deal(1).columns[2][2])
    assert read_position(str(position)) == position
    assert re.sub("<..>", "??", str(position.filled())) == str(position)
    with pytest.raises(BoardError, match="hint --no-peek"):
        Board.parse(str(position))


def test_the_stock_may_be_unseen():
    position = read_position(str(WHITEHORSE).replace("KD QD", "?? ??"))
    assert sorted(position.filled().stock) == sorted(WHITEHORSE.stock)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BARE.replace("<9C>", "?? ??"), r"\?\? stands for 2 cards, but the named cards leave 1"),
        (BARE.replace("8D", "??"), r"^line 2: \?\? is face down on the face-up 8H"),
        (BARE.replace("7D", "??"), r"^line 1: column 1 ends in \?\?"),
        (str(WHITEHORSE).replace("JD KC", "KC ??"), r"^line 11: the waste ends in \?\?"),
        (str(WHITEHORSE).replace("QC", "??"), r"^line 9: a foundation cannot have \?\?"),
    ],
)
def test_unseen_cards_out_of_place(text, message):
    with pytest.raises(BoardError, match=message):
        read_position(text)


def test_a_forgotten_mark_in_a_fresh_deal_gets_a_note():
    board, notes = read_with_notes(SEED_1_TEXT.replace("<9S>", "9S"))
    assert board.face_down == (0, 1, 1, 3, 4, 5, 6)
    assert "Column 3 is read with 1 card face down" in notes
    assert notes.count("Column") == 1


def test_a_game_in_progress_without_marks_gets_a_note_unless_it_is_all_runs():
    unmarked = str(endgame("QH | KS", "KH")).replace("<", "").replace(">", "")
    assert "all are taken to be face up" in read_with_notes(unmarked)[1]
    assert read_with_notes(str(endgame("KS QH", "KH")))[1] == ""
