"""Other ways in which people and programs write a board, and the causes given for slips."""

import json
import re

import pytest
from support.boards import INPUTS, SEED_1_TEXT, after_random_play

from yukon_solver import Board, BoardError, deal

PLAYED = deal(1, "whitehorse").play("draw")
TEXT = str(PLAYED)
_, *COLUMNS = SEED_1_TEXT.splitlines()


def with_spaced_symbols(text):
    return re.sub(r"\b(\w)([CDHS])\b", lambda m: f"{m[1]} {'♣♦♥♠'['CDHS'.index(m[2])]}", text)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("Stock:", "Deck:"),
        TEXT.replace("Stock:", "Draw pile:").replace("Waste:", "Discard:"),
        with_spaced_symbols(TEXT),
        re.sub(r"\b(\w[CDHS])\b", r"[\1]", TEXT),
    ],
    ids=["deck", "discard", "spaced symbols", "brackets on every card"],
)
def test_a_stock_and_a_waste(text):
    assert Board.parse(text) == PLAYED


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"C{number}: {column}" for number, column in enumerate(COLUMNS, 1)),
        SEED_1_TEXT.replace("> <", " "),
        SEED_1_TEXT.replace("<", "[").replace(">", "]"),
        SEED_1_TEXT.replace("> <", " ").replace("<", "(").replace(">", ")"),
        "Deck: " + deal(1).to_text("deck"),
        (INPUTS / "solvitaire-numeric-ranks.json").read_text(),
    ],
    ids=["C1", "one pair of brackets", "square", "round", "a whole deck", "numbered ranks"],
)
def test_columns(text):
    assert Board.parse(text) == deal(1)


@pytest.mark.parametrize("game", ["yukon", "klondike:redeals=2", "freecell"])
def test_a_board_of_solitaire_js(game):
    board = after_random_play(game, 2, 70)
    document = {
        "game": game,
        "columns": [list(map(str, column)) for column in board.columns],
        "faceDown": board.face_down,
        "foundations": board.foundations,
        "redeals": board.redeals,
        "seenStock": board.seen_stock,
    } | {name: list(map(str, getattr(board, name))) for name in ("stock", "waste", "cells")}
    assert Board.parse(json.dumps(document)) == board


@pytest.mark.parametrize("by_rows", [False, True])
@pytest.mark.parametrize("separator", ["\n", " "])
def test_a_missing_suit_is_blamed_wherever_it_is(by_rows, separator):
    cards = deal(1).to_text("deck").split()
    for place, card in enumerate(cards):
        text = separator.join([*cards[:place], card[0], *cards[place + 1 :]])
        line = place + 1 if separator == "\n" else 1
        with pytest.raises(BoardError, match=f"^line {line}: '{card[0]}' is not a card"):
            Board.parse(text, by_rows=by_rows)


@pytest.mark.parametrize("page", ["https://example.org/play/?a=1", ""])
def test_the_address_of_a_deal_on_the_play_page(page):
    board = deal(1, "klondike:draw=1,redeals=2")
    assert Board.parse(f"{page}#{board.game}/{board.to_text('code')}\n") == board
    assert Board.parse(f"{page}#{board.game}/{board.to_text('code')}\n{TEXT}") == PLAYED


def test_eight_columns_are_freecell_and_not_yukon():
    assert Board.read(INPUTS / "eight-columns.txt").game == "freecell"
    with pytest.raises(BoardError, match=r"Yukon has 7 columns.* this has 8"):
        Board.read(INPUTS / "eight-columns.txt", game="yukon")


@pytest.mark.parametrize("mark", ["XX", "xx", "X", "**", "<XX>", "[]", "hidden", ""])
def test_hidden_cards_typed_otherwise_are_told_of_the_question_marks(mark):
    with pytest.raises(BoardError, match=r"write \?\? for"):
        Board.parse(re.sub("<..>", mark, SEED_1_TEXT))


def test_a_stock_that_is_left_out_is_told_of_its_count():
    with pytest.raises(BoardError, match="Stock: 42 for 42"):
        Board.parse(re.sub("Stock:.*", "", TEXT))
