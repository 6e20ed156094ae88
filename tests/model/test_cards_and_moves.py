import pickle

import pytest
from support.boards import SEED_1_CODE

from yukon_solver import BoardError, Card, Move, MoveError
from yukon_solver.model.cards import CARDS, code_to_deck, deck_to_code
from yukon_solver.model.moves import format_line, parse_line


def test_cards_are_numbered_in_deal_code_order():
    assert [str(Card(number)) for number in (0, 12, 13, 35, 51)] == ["AC", "KC", "AD", "TH", "KS"]
    assert (Card.parse("TH").rank, Card.parse("TH").suit) == (10, 2)
    assert {str(card)[1] for card in CARDS if card.is_red} == {"D", "H"}


def test_the_ace_of_clubs_is_true_and_formats_as_its_name():
    assert Card(0)
    assert f"{Card(0):>3}" == " AC"


@pytest.mark.parametrize("text", ["TD", "td", "10D", "10♦", "T♢", "10♦\ufe0f", " TD "])
def test_spellings_of_a_card(text):
    assert Card.parse(text) == 22


@pytest.mark.parametrize("text", ["", "1D", "11D", "DT", "TX", "T", "TDD", None, 3])
def test_not_a_card(text):
    with pytest.raises(BoardError, match="is not a card"):
        Card.parse(text)


@pytest.mark.parametrize("number", [-1, 52, 1.0, "1", None, 2**200])
def test_not_a_card_number(number):
    with pytest.raises(BoardError, match="numbered 0 to 51"):
        Card(number)


def test_a_code_round_trips():
    assert deck_to_code(code_to_deck(SEED_1_CODE)) == SEED_1_CODE


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("", "has 0"),
        (SEED_1_CODE[:-1], "has 51"),
        (SEED_1_CODE + "A", "has 53"),
        ("7" + SEED_1_CODE[1:], "not '7'"),
        ("é" + SEED_1_CODE[1:], "not 'é'"),
        ("I" + SEED_1_CODE[1:], "9C appears twice; 7D is missing"),
        (SEED_1_CODE.lower(), "all in one case"),
        (None, "text of 52 letters"),
    ],
)
def test_bad_codes(code, cause):
    with pytest.raises(BoardError, match=cause):
        code_to_deck(code)


@pytest.mark.parametrize("deck", [bytes(51), bytes(52), bytes(range(1, 53)), list(range(52))])
def test_bad_decks(deck):
    with pytest.raises(BoardError):
        deck_to_code(deck)


def test_a_line_round_trips_and_may_be_spelled_loosely():
    line = parse_line("7h-3, 10♦-f\nDraw REDEAL AC-F")
    assert format_line(line) == "7H-3 TD-F draw redeal AC-F"
    assert [(str(move.card), move.column) for move in line[:3]] == [
        ("7H", 3),
        ("TD", None),
        ("None", None),
    ]
    assert eval(repr(line)) == pickle.loads(pickle.dumps(line)) == line
    assert len(set(line)) == 5


@pytest.mark.parametrize("text", ["", "7H", "7H-0", "7H-14", "7H-", "-3", "XX-1", "7H-3-4", None])
def test_not_a_move(text):
    with pytest.raises(MoveError, match="is not a move"):
        Move.parse(text)


@pytest.mark.parametrize("fields", [(), (Card(0), 14), (Card(0), True), (0, 1), (None, 1, "draw")])
def test_a_malformed_move_cannot_be_built(fields):
    with pytest.raises(MoveError):
        Move(*fields)
