import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.boards import SEED_1_CODE, SEED_1_TEXT, endgame, played_boards
from support.games import FIRST_GAMES
from support.positions import yukon_positions

from yukon_solver import Board, BoardError, InputError, deal
from yukon_solver.formats import FORMATS

DECK = " ".join(SEED_1_TEXT.replace("<", "").replace(">", "").split()[2:])
JSON = deal(1).to_text("solvitaire")
WHITEHORSE = endgame("KS QH", "KH", game="whitehorse", stock="KD QD TD", waste="JD KC")
EMPTY_STOCK = endgame("KS QH", "KH", game="whitehorse")


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.one_of(played_boards, yukon_positions(), st.sampled_from([EMPTY_STOCK, endgame()])))
def test_any_position_round_trips_with_its_game(board):
    for format in ("text", "pysolfc", "solvitaire"):
        text = board.to_text(format)
        assert Board.parse(text) == Board.parse(text, format=format) == board


@pytest.mark.parametrize("game", FIRST_GAMES)
@pytest.mark.parametrize("format", FORMATS)
def test_a_fresh_deal_round_trips(game, format):
    board = deal(5, game=game)
    assert Board.parse(board.to_text(format), game=game, format=format) == board


@pytest.mark.parametrize("format", ["code", "deck", "deck-rows"])
def test_a_deck_cannot_hold_a_game_in_progress(format):
    for board in (deal(1).play("TC-2"), deal(1, game="whitehorse").play("draw")):
        with pytest.raises(BoardError, match="only a fresh deal"):
            board.to_text(format)


@pytest.mark.parametrize(
    "text",
    [
        SEED_1_CODE,
        f'# mine\nCode: "{SEED_1_CODE}"\n',
        DECK,
        DECK.lower().replace(" ", ","),
        "card\n" + DECK.replace(" ", "\r\n"),
        "\n".join(f"{n}. {card}" for n, card in enumerate(DECK.split(), 1)),
        "\n".join(DECK[start : start + 39] for start in range(0, len(DECK), 39)),
        json.dumps(DECK.split()),
        json.dumps({"game": "yukon", "code": SEED_1_CODE}),
        json.dumps(json.loads(JSON), indent=2),
        "\ufeffMy board\n# a comment\n" + JSON,
        f"```json\n{JSON}\n```",
        JSON.replace("]]}", "],],}"),
        JSON.replace("10", "T"),
        JSON.upper(),
        JSON.replace("tableau piles", "tableau_piles").replace("}", ', "stock": [], "waste": []}'),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_the_content_shows_the_format(text):
    assert Board.parse(text) == deal(1)


def test_a_deck_says_which_way_it_was_dealt():
    notes = []
    rows = deal(1).to_text("deck-rows")
    assert rows.split()[:9] == ["7D", "9C", "6D", "JH", "KH", "7C", "3D", "4D", "9S"]
    assert Board.parse(rows, by_rows=True, note=notes.append) == deal(1)
    assert Board.parse(DECK, note=notes.append) == deal(1)
    assert "Yukon, row by row" in notes[0]
    assert "Yukon, column by column" in notes[1]


def test_a_game_line_applies_to_a_code_or_deck():
    for text in (SEED_1_CODE, DECK):
        assert Board.parse("Game: whitehorse\n" + text) == deal(1, game="whitehorse")


def test_solvitaire_draws_from_the_end_of_its_stock_and_pysolfc_from_the_start():
    document = json.loads(WHITEHORSE.to_text("solvitaire"))
    assert (document["stock"], document["waste"]) == (["10D", "QD", "KD"], ["JD", "KC"])
    assert WHITEHORSE.to_text("pysolfc").startswith("Talon: KD QD TD\n")


def test_foundations_may_be_four_lists():
    document = json.loads(WHITEHORSE.to_text("solvitaire"))
    cards = document.pop("foundations")
    document["foundation"] = [[card for card in cards if card[-1] == suit] for suit in "HDCS"]
    assert Board.parse(json.dumps(document)) == WHITEHORSE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SEED_1_CODE[:-1], "^line 1: a deal code has 52 letters, but .* has 51"),
        (SEED_1_CODE.upper(), "all in one case"),
        (f"{SEED_1_CODE}\n{SEED_1_CODE}", "^line 2: a second deal code"),
        (f"{SEED_1_CODE}\n7D", "^line 2: cards as well as a deal code"),
        (f"{SEED_1_CODE}\nWaste: 7D", "^line 2: .* has no waste line"),
        (DECK[:-3], "a deck has 52 cards, not 51: 7S is missing"),
        (DECK + " 7S", "not 53: 7S appears twice"),
        (DECK.replace("7D", "7H").replace(" ", "\n"), "7H appears twice, on lines 1 and 17"),
        ("2 7D\n1 " + DECK[3:].replace(" ", "\n"), "^line 2: number 1 follows 2"),
        (JSON.lower(), "^pile 1: its end card 7D must be face up"),
        (JSON.replace("7D", "7H"), "^7H appears twice, in pile 1 and pile 4; 7D is missing"),
        (JSON.replace("8D", "8d"), "^pile 2: 8D is face down on the face-up 8H"),
        (JSON.replace('"8D"', '"8X"'), "^pile 2: '8X' is not a card"),
        (JSON.replace('"8D"', "null"), "^pile 2: None is not a card"),
        (JSON.replace('"8D"', "9" * 5000), "^pile 2: .* is not a card"),
        (JSON.replace('["7D"], ', ""), "7 columns, but .* has 6"),
        (JSON.replace('["7D"]', '"7D"'), "^pile 1 must be a list"),
        (JSON.replace("}", ', "Tableau Piles": []}'), "gives 'tableau piles' twice"),
        ("# one\n\n" + JSON[:-9], "^line 3: the JSON is broken"),
        (JSON + "\n]", "^line 2: the JSON is broken .* extra data"),
        (JSON + "\n" + JSON, "^line 2: a second JSON object"),
        (DECK + "\n" + DECK, "^line 2: a second deck; give a list with --deals"),
        ("7D\n" + JSON, "both lines of cards and JSON"),
        ("{}", 'an object with a "tableau piles" field'),
        ('{"a":' + "[" * 50_000, "nested deeper than the limit of 32"),
        ("7D " * 50_000, "larger than the limit of 100,000"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_faults_name_their_place_and_cause(text, message):
    with pytest.raises(BoardError, match=message):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (JSON, {"format": "text"}, "is JSON, not the text format"),
        (JSON, {"by_rows": True}, "only a deck"),
        (SEED_1_TEXT, {"format": "solvitaire"}, "starts with {"),
        (SEED_1_TEXT, {"format": "code"}, "no deal code"),
        (SEED_1_TEXT, {"format": "deck"}, "face-down marks"),
        (SEED_1_TEXT, {"format": "xml"}, "'xml' is not a format"),
        (SEED_1_TEXT, {"by_rows": True}, "only a deck"),
        (DECK, {"format": "text"}, "7 columns"),
        (SEED_1_CODE, {"format": "deck"}, "has a deal code"),
        (SEED_1_CODE, {"by_rows": True}, "never by rows"),
        (SEED_1_TEXT.encode(), {}, "not from bytes"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_option_that_does_not_fit_the_text_is_refused(text, options, message):
    with pytest.raises(InputError, match=message):
        Board.parse(text, **options)


def test_a_record_that_names_no_game_gets_a_note():
    notes = []
    record = json.dumps({"type": "deal", "code": SEED_1_CODE})
    assert Board.parse(record, game="whitehorse", note=notes.append).game == "whitehorse"
    assert notes == []
    assert Board.parse(record, note=notes.append) == deal(1)
    assert notes == ["A deal code does not show its game, so it is dealt as Yukon."]
