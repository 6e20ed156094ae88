"""The ids and games in lists of deals, as tables and as JSON Lines."""

import csv
import io
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support.boards import INPUTS

from yukon_solver import Board, BoardError, deal
from yukon_solver.formats.deal_lists import open_list, read_list
from yukon_solver.model.rules import RECOGNISED

ONE, TWO = (deal(seed).to_text("code") for seed in (1, 2))
DECK = deal(1).to_text("deck")
COLUMNS = [list(map(str, column)) for column in deal(1).columns]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "list.txt"

    def rows(text, **options):
        path.write_text(text, encoding="utf-8", newline="")
        return [
            (one.id, one.game, Board.from_deck(one.deck, one.game).to_text("code"))
            for one in read_list(path, **options)
        ]

    return rows


@pytest.mark.parametrize("name", ["hash-in-id.csv", "hash-in-first-row.csv"])
def test_a_number_sign_hides_no_deal(name):
    assert len(list(read_list(INPUTS / name))) == 3


@pytest.mark.parametrize(
    "row",
    [
        f"#tricky,{ONE}",
        f"Deal #1,{ONE}",
        f"Deal # 1,{ONE}",
        f"#7;{DECK}",
        f"As dealt,{DECK}",
        f"As dealt,{ONE}",
        f"https://example.org/play/#yukon/{ONE}",
        f"#yukon/{ONE}",
        f'"two\nlines",{ONE}',
    ],
    ids=lambda row: row[:12],
)
def test_a_row_that_holds_a_deal_is_read_first_or_last(read, row):
    assert [code for *_, code in read(f"{row}\n# {ONE}\n{TWO}\n{row}\n")] == [ONE, TWO, ONE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"name,seed,id,code\nn,s,i,{ONE}\nn,s,,{ONE}\nn,,,{ONE}\n,,,{ONE}", ["i", "s", "n", None]),
        (f"ID;Deck\n007;{DECK}", ["007"]),
        (f"code\tname\n{ONE}\tAs dealt", ["As dealt"]),
        (f'id,code\n"a,\r\n""b""",{ONE}', ['a,\r\n"b"']),
        (f'{{"id": 9007199254740993, "code": "{ONE}"}}', ["9007199254740993"]),
        (f'{{"id": "=1+1", "deck": "{DECK}"}}', ["=1+1"]),
    ],
    ids=lambda value: str(value)[:12],
)
def test_ids(read, text, expected):
    assert read(text) == [(deal_id, "yukon", ONE) for deal_id in expected]


def test_a_row_that_does_not_fit_its_headings(read):
    notes = []
    text = f"id,code,remark\n1,{ONE},long, but easy\nSmith, J,{TWO},\n{ONE}"
    rows = read(text, note=notes.append)
    assert rows == [("1", "yukon", ONE), (None, "yukon", TWO), (None, "yukon", ONE)]
    assert [(note[:6], "has no id" in note) for note in notes] == [
        ("Line 3", True),
        ("Line 4", True),
    ]
    # Its game would be lost with its id.
    with pytest.raises(BoardError, match="line 2: the row has 4 cells under 3 headings"):
        read(f"id,code,game\nSmith, J,{TWO},whitehorse")


ids = st.text(
    st.sampled_from("#,;\"' \t\n\r=-{[|0AS♠é") | st.characters(categories=["L", "P"]), min_size=1
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(ids, min_size=1, max_size=3), st.sampled_from(",;\t"))
@example(["{", "[{", "{0AS}"], ",")
def test_any_id_is_kept_exactly(read, names, delimiter):
    expected = [(name, "yukon", ONE) for name in names]
    assert read("\n".join(json.dumps({"id": name, "code": ONE}) for name in names)) == expected
    table = io.StringIO(newline="")
    csv.writer(table, delimiter=delimiter).writerows([("id", "code"), *((n, ONE) for n in names)])
    notes = []
    found = read(table.getvalue(), note=notes.append)
    # What starts as a comment does is one, and a note says so.
    assert found == expected or "its deal is left out" in notes[0]


@pytest.mark.parametrize("game", RECOGNISED)
def test_whole_boards(read, game):
    board = deal(5, game)
    row = {"game": game, "columns": [list(map(str, column)) for column in board.columns]}
    row |= {"stock": list(map(str, board.stock))} if board.stock else {}
    assert read(json.dumps(row)) == [(None, game, board.to_text("code"))]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"id": 1}, 'no "code", "deck", "columns" or "board"'),
        ({"code": 5}, "a deal code is text"),
        ({"code": ONE, "id": [1]}, "an id is text"),
        ({"code": ONE, "game": "golf"}, "choose yukon, russian"),
        ({"columns": COLUMNS[::-1]}, "of 11, 10, 9"),
        ({"columns": COLUMNS, "code": TWO}, "different deals"),
        ({"columns": [["7H"], *COLUMNS[1:]]}, "7H appears twice"),
        ({"columns": COLUMNS, "game": "klondike"}, "as in klondike"),
    ],
)
def test_a_faulty_object_names_its_line(read, row, cause):
    with pytest.raises(BoardError, match=f"line 2: .*{cause}"):
        read(f"{ONE}\n{json.dumps(row)}")


@pytest.mark.parametrize(
    "text",
    [
        f'code,game\n{ONE},"klondike:draw=1,redeals=2"',
        f"Game: klondike:redeals=2,draw=1\n{ONE}",
        f"https://example.org/#klondike:draw=1,redeals=2/{ONE}",
        json.dumps({"code": ONE, "game": "klondike:draw=1,redeals=2"}),
    ],
    ids=["column", "line", "address", "field"],
)
def test_a_list_is_of_the_game_that_it_names(read, text):
    assert read(text) == [(None, "klondike:draw=1,redeals=2", ONE)]
    with pytest.raises(BoardError, match=r"but the game is klondike$"):
        read(text, game="klondike")


def test_a_title_that_names_another_game_stops_the_run():
    path = INPUTS / "titled-whitehorse.txt"
    with pytest.raises(BoardError, match=r"title 'Whitehorse deals' .* give --game whitehorse"):
        list(read_list(path))
    assert open_list(path, "whitehorse:redeals=2")[0] == "whitehorse:redeals=2"


def test_games_are_mixed_only_where_the_job_allows(read):
    text = f"code,game\n{ONE},russian\n{TWO},freecell"
    assert [game for _, game, _ in read(text)] == ["russian", "freecell"]
    with pytest.raises(BoardError, match=r"line 3: .* this job takes one game"):
        read(text, one_game=True)


def test_a_game_under_the_heading_variant(read):
    assert [one.game for one in read_list(INPUTS / "heading-variant.csv")] == ["russian"]
    assert read(json.dumps({"variant": "russian", "code": ONE})) == [(None, "russian", ONE)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"id,type,code\n1,Russian Solitaire,{ONE}", "for russian, but the game is yukon"),
        (json.dumps({"id": 1, "rules": "yukon:empty=any", "code": ONE}), "for yukon:empty=any"),
        (f"game,draw,code\nklondike,1,{ONE}", "in full, like klondike:draw=1"),
        (json.dumps({"game": "freecell", "cells": 2, "code": ONE}), "like freecell:cells=2"),
        (f"game,variant,code\nyukon,russian,{ONE}", "names two games, yukon and russian"),
        (f"variant,code\ndraw one,{ONE}", "under the heading variant, 'draw one' is not a game"),
    ],
    ids=lambda text: text[:16],
)
def test_rules_beside_a_deal_are_never_passed_over(read, text, cause):
    with pytest.raises(BoardError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        (INPUTS / "key-deal-id.jsonl").read_text(),
        f"dealId,code\nmon,{ONE}",
        f"n,game,code\n1,,{ONE}",
    ],
    ids=["key", "heading", "beside a game"],
)
def test_an_id_under_another_name_is_not_dropped_in_silence(read, text):
    notes = []
    assert read(text, note=notes.append) == [(None, "yukon", ONE)]
    assert ["To keep ids" in note for note in notes] == [True]


def test_an_id_with_a_line_break_before_a_long_word(read):
    name = "first\nTheQuickBrownFoxJumpsOver"
    assert read(f'id,code\n"{name}",{ONE}') == [(name, "yukon", ONE)]
    with pytest.raises(BoardError, match="runs on over another deal"):
        read(f'id,code\n"a,{ONE}\nb",{TWO}')


def test_a_json_array(read):
    assert [one.id for one in read_list(INPUTS / "array-pretty.json")] == ["mon", "tue"]
    for items in ([ONE, ONE], [DECK.split()] * 2, [{"code": ONE}] * 2000):
        assert read(json.dumps(items)) == [(None, "yukon", ONE)] * len(items)
    fenced = f"# Mine\n```json\n{json.dumps([{'code': ONE}], indent=2)}\n```\n"
    assert read(fenced) == [(None, "yukon", ONE)]
    with pytest.raises(BoardError, match="deal 2 of the array: a deal code has 52"):
        read(json.dumps([{"code": ONE}, {"code": ONE[1:]}], indent=2))


def test_a_list_of_shootmes_decks(read):
    digits, code = (INPUTS / "digit-deck.txt").read_text(), deal(801, "klondike").to_text("code")
    assert read(digits * 2) == [(None, "klondike", code)] * 2
    assert read(f"id,deck\n7,{digits}", game="klondike:draw=1") == [("7", "klondike:draw=1", code)]
