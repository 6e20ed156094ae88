"""Each reader at its limit and just past it."""

import json

import pytest
from support.boards import INPUTS, SEED_1_CODE, SEED_1_TEXT

from yukon_solver import Board, InputError, deal
from yukon_solver.formats.deal_lists import read_list
from yukon_solver.formats.played import in_card_notation, read_moves_file
from yukon_solver.formats.seed_files import read_seed_file


def count_deals(path):
    return len(list(read_list(path)))


READERS = {
    "board": (Board.read, SEED_1_TEXT.encode() + b" #", b"a", 100_000),
    "list": (count_deals, f"{SEED_1_CODE},".encode(), b"a", 100_000),
    "moves": (read_moves_file, b"draw", b" ", 1_000_000),
    "seeds": (lambda path: read_seed_file(path, print), b"7 #", b"a", 10_000_000),
    "array": (count_deals, json.dumps([SEED_1_CODE]).encode(), b" ", 10_000_000),
    "KPat": (Board.read, (INPUTS / "kpat-yukon.kpat").read_bytes(), b" ", 10_000_000),
    "PySolFC": (Board.read, (INPUTS / "pysolfc-yukon.pso").read_bytes(), b"N", 10_000_000),
}


@pytest.mark.parametrize("name", READERS)
def test_the_limit_is_read_and_one_more_is_refused(tmp_path, name):
    read, start, filler, limit = READERS[name]
    path = tmp_path / "input"
    path.write_bytes(start.ljust(limit, filler))
    assert read(path)
    path.write_bytes(start.ljust(limit + 1, filler))
    with pytest.raises(InputError, match=f"than the limit of {limit:,} characters"):
        read(path)


def test_a_line_in_the_standard_notation():
    board = deal(1, "freecell", "microsoft")
    assert in_card_notation(board, "6a" + " ab ba" * 999 + " ab") == "3D-C"
    with pytest.raises(InputError, match="limit of 2,000 moves"):
        in_card_notation(board, "6a" + " ab ba" * 1000)
