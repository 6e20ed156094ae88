import tracemalloc

import pytest
from support.boards import SEED_1_TEXT

from yukon_solver import Board, BoardError, InputError, deal
from yukon_solver.formats.deal_lists import read_list
from yukon_solver.support.text_input import open_text

BOARDS = [deal(seed) for seed in (1, 2)]
ONE, TWO = (board.to_text("code") for board in BOARDS)
DECK_ONE, DECK_TWO = (board.to_text("deck") for board in BOARDS)


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "input.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def boards_in(path, **options):
    return [Board.from_deck(deal.deck) for deal in read_list(path, "yukon", **options)]


def read_lines(path, **options):
    with open_text(path) as file:
        return [(number, line.rstrip("\r\n")) for number, line in file.lines(**options)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", r"input\.txt: there is no board: the input is empty"),
        (b"PK\x03\x04\x14\x00", "spreadsheet"),
        (b"{\\rtf1 7D}", "rich text"),
        (SEED_1_TEXT.encode("utf-16")[:-1], "line 8: a byte does not decode"),
    ],
)
def test_files_that_are_not_boards(saved, content, message):
    with pytest.raises(InputError, match=message):
        Board.read(saved(content))


def test_a_missing_file_or_a_folder(tmp_path):
    for path in (tmp_path / "none.txt", tmp_path):
        with pytest.raises(InputError, match="cannot read"):
            Board.read(path)


@pytest.mark.parametrize("read", [Board.read, boards_in])
def test_a_huge_file_is_refused_without_being_read(saved, read):
    path = saved(b"7D " * 7_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit of 100,000 characters"):
            read(path)
        assert tracemalloc.get_traced_memory()[1] < 2_000_000
    finally:
        tracemalloc.stop()


def test_a_line_may_be_as_long_as_the_limit(saved):
    assert list(read_lines(saved("abc\r\nabc"), limit=3)) == [(1, "abc"), (2, "abc")]
    with pytest.raises(InputError, match="line 2 is longer"):
        list(read_lines(saved("abc\nabcd\n"), limit=3))


LISTS = {
    "codes": f"{ONE}\n{TWO}\n",
    "decks": f"{DECK_ONE}\n{DECK_TWO}",
    "both": f"{ONE}\n{DECK_TWO.lower()}",
    "comments": f"#1 of my lists\n\n{ONE} # easy\n# {ONE}\n  {TWO}  \n\n",
    "title": f"100 deals as of May\nGame: Yukon\n{ONE}\n{TWO}",
    "numbered": f"1: {ONE}\n2. {DECK_TWO}",
    "table": f'sep=;\nid;code;note\n1;"{ONE}";first\n;;\n2;{TWO};\n',
    "error cells": f"id,code\n#N/A,{ONE}\n####,{TWO}",
    "table of decks": "\n".join([" ".join(map(str, range(1, 53))), DECK_ONE, DECK_TWO]).replace(
        " ", ","
    ),
    "joined files": f"\ufeffcode\n{ONE}\n\ufeffcode\n{TWO}",
    "JSON lists": f"{DECK_ONE.split()}\n{DECK_TWO.split()}",
    "colours and Markdown": f"\x1b[32m{ONE}\x1b[0m\n- **{TWO}**",
}


@pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)
def test_variations_give_the_same_list(saved, text):
    assert boards_in(saved(text)) == BOARDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no deals"),
        ("code\n", "has no deals"),
        (f"{ONE[:30]}\n{TWO}", "line 1: a deal code has 52 letters"),
        (f"{ONE.lower()}\n{TWO}", "line 1: .* all in one case"),
        (f"{ONE}\0\n{TWO}", r"line 1: .* not '\\x00'"),
        (f"{ONE} {TWO}", "line 1: there are 2 deal codes"),
        (f"{ONE}\nthe rest\n{TWO}", "line 2: 'the rest' is neither"),
        (f"1,lost\n2,{TWO}", "line 1: '1 lost' is neither"),
        (f"code,id\nlost,1\n{TWO},2", "line 2: 'lost' is neither"),
        (f"{ONE}\n#REF!\n{TWO}", "line 2: 'REF!' is neither"),
        (f"#1 {ONE}\n{TWO}", "line 1: '#1' may number a deal or start a comment"),
        ("17\n24", "line 1: .* --seeds"),
        (f"{DECK_ONE[:-3]}\n{DECK_TWO}", "line 1: 7S is missing"),
        (DECK_ONE.replace("8D", "8X"), "line 1: '8X' is not a card"),
        (DECK_ONE.replace(" ", "\n"), "line 1: a deck is 52 cards on one line"),
        (f"Game: whitehorse\n{ONE}", "line 1: this is for whitehorse"),
        (f"whitehorse,{ONE}", "line 1: this is for whitehorse"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_no_deal_is_dropped_silently(saved, text, message):
    with pytest.raises(BoardError, match=message):
        boards_in(saved(text))


def test_decks_by_rows(saved):
    notes = []
    lines = [board.to_text("deck-rows").replace("\n", " ") for board in BOARDS]
    assert boards_in(saved("\n".join(lines)), by_rows=True, note=notes.append) == BOARDS
    assert [note.endswith("are dealt row by row.") for note in notes] == [True]
    with pytest.raises(BoardError, match="never by rows"):
        boards_in(saved(ONE), by_rows=True)


def test_a_list_streams(saved):
    deals = read_list(saved(f"{ONE}\nbroken"), "yukon")
    assert Board.from_deck(next(deals).deck) == deal(1)


@pytest.mark.parametrize("name", [None, 5, "a\0b"])
def test_a_board_is_read_only_from_a_file_name(name):
    with pytest.raises(InputError, match="is not a file name"):
        Board.read(name)
