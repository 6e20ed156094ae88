"""Boards and lists of any layout: each format gives the position back, or says that it cannot."""

import io
import json
import random
import re
from collections import Counter
from itertools import chain, zip_longest
from xml.etree import ElementTree

import pytest
from rich.console import Console
from support.boards import after_random_play
from support.endgames import endgame_of_any_record
from support.games import random_record

from yukon_solver import Board, BoardError, PartialBoard, deal
from yukon_solver.formats import FORMATS
from yukon_solver.formats.deal_lists import read_list
from yukon_solver.model.rules import GAMES, RECOGNISED

NEW_GAMES = [
    *(game for game in GAMES if game not in RECOGNISED),
    "spider:suits=1",
    "spider:suits=2",
]
SQUARE_GAMES = [
    "freecell:columns=13x4",
    "freecell:columns=10.16.13.13",
    "klondike:columns=1.2.3.4",
    "klondike:columns=4.3.2.1,face-down=none",
]
GAME_GROUPS = {
    "named": NEW_GAMES,
    "square": SQUARE_GAMES,
    **{
        seed: [random_record(random.Random(100 * seed + n)) for n in range(20)] for seed in range(3)
    },
}
every_group = pytest.mark.parametrize("games", GAME_GROUPS.values(), ids=map(str, GAME_GROUPS))
SPIDER = deal(1, "spider")


def positions(game):
    rng = random.Random(game)
    for length in (0, 1, 3, 20, 100):
        yield after_random_play(game, rng.randrange(10**6), length)
    yield from (endgame_of_any_record(game, rng) for _ in range(3))


def on_a_terminal(board):
    console = Console(file=io.StringIO(), width=200)
    console.print(board)
    return console.file.getvalue()


def as_for_javascript(board):
    piles = {name: list(map(str, getattr(board, name))) for name in ("stock", "waste", "cells")}
    columns = [list(map(str, column)) for column in board.columns]
    counts = {"faceDown": board.face_down, "foundations": board.foundations}
    rest = {"game": board.game, "redeals": board.redeals, "seenStock": board.seen_stock}
    return json.dumps({"columns": columns, **piles, **counts, **rest})


@every_group
def test_each_format_gives_the_position_back_or_says_that_it_cannot(games):
    for board in chain.from_iterable(map(positions, games)):
        assert Board.parse(str(board)) == board
        assert Board.parse(as_for_javascript(board)) == board
        assert PartialBoard.parse(str(board.as_seen())) == board.as_seen()
        for format in FORMATS:
            try:
                text = board.to_text(format)
            except BoardError as error:
                assert format not in ("text", "pysolfc")
                assert re.search("only a fresh deal|would pass for a fresh deal", str(error))
                continue
            named = format if format == "deck-rows" else None
            assert Board.parse(text, game=board.game, format=named) == board


@every_group
def test_a_list_holds_each_form_of_a_deal(games, tmp_path):
    path = tmp_path / "deals.txt"
    for game in games:
        board = deal(5, game)
        code, deck = board.to_text("code"), board.to_text("deck")
        rows = [
            code,
            f"7 {code}",
            deck,
            f"index.html#{board.game}/{code}",
            as_for_javascript(board),
        ]
        rows += [json.dumps({"code": code}), json.dumps({"deck": deck.split()})]
        table = ["id,game,code", f'1,"{board.game}",{code}']
        for lines, count in (([f"Game: {game}", *rows], len(rows)), (table, 1)):
            path.write_text("\n".join(lines))
            dealt = [Board.from_deck(one.deck, one.game) for one in read_list(path)]
            assert dealt == [board] * count


@every_group
def test_the_pictures_show_each_copy_of_each_card(games):
    for game in games:
        board = after_random_play(game, 1, 25)
        cards = Counter(
            card.face for card in chain(*board.columns, board.stock, board.waste, board.cells)
        )
        assert cards <= Counter(re.findall(r"\w+[♣♦♥♠]", on_a_terminal(board)))
        texts = ElementTree.fromstring(board._repr_svg_()).itertext()
        assert cards <= Counter(text.strip("\ufe0e") for text in texts)


@pytest.mark.parametrize("game", NEW_GAMES)
def test_the_terminals_picture_reads_back(game):
    for board in (deal(4, game), after_random_play(game, 4, 30)):
        assert Board.parse(on_a_terminal(board), game=game) == board


@pytest.mark.parametrize("game", ["spider", "scorpion", "simple-simon", "spiderette"])
def test_a_fresh_deal_typed_by_rows(game):
    board = deal(3, game)
    title, *lines = str(board).splitlines()
    columns, rest = lines[: len(board.columns)], lines[len(board.columns) :]
    rows = (" ".join(filter(None, row)) for row in zip_longest(*map(str.split, columns)))
    assert Board.parse("\n".join([title, *rows, *rest])) == board


@pytest.mark.parametrize("game", ["spider", "simple-simon", "double-yukon", "seahaven"])
@pytest.mark.parametrize("format", ["pysolfc", "solvitaire"])
def test_a_new_layout_is_not_guessed(game, format):
    with pytest.raises(BoardError, match=r"any other layout needs a .* or --game"):
        Board.parse(deal(1, game).to_text(format))


@pytest.mark.parametrize("format", ["code", "deck"])
def test_nor_is_the_game_of_two_decks(format):
    with pytest.raises(BoardError, match="has 104 cards, but Yukon has 52: name its game"):
        Board.parse(SPIDER.to_text(format))


@pytest.mark.parametrize("name", ["Simple Simon", "simple-simon", "SIMPLE SIMON solitaire"])
def test_a_game_line_may_have_a_title_of_two_words(name):
    board = deal(1, "simple-simon")
    assert Board.parse(str(board).replace("simple-simon", name)) == board


def two_decks_but_for(cards, foundations):
    """Forty Thieves with these cards gone from the first column, where all the others lie."""
    left = Counter(SPIDER.to_text("deck").split()) - Counter(cards.split())
    columns = [" ".join(left.elements()), *"-" * 9]
    return "\n".join(["Game: forty-thieves", *columns, f"Foundations: {foundations}"])


@pytest.mark.parametrize(
    ("cards", "written", "spades"),
    [
        ("AS 2S AS", "AS 2S", (2, 1)),
        ("AS 2S", "AS 2S", (2, 0)),
        ("AS 2S AS", "AS 2S AS", (2, 1)),
        ("AS 2S AS 2S", "2S 2S", (2, 2)),
    ],
)
def test_foundations_that_share_a_suit(cards, written, spades):
    assert Board.parse(two_decks_but_for(cards, written)).foundations[3::4] == spades


def test_no_more_foundations_than_a_suit_has():
    with pytest.raises(BoardError, match=r"line 12: .* Forty Thieves has 2 piles of that suit"):
        Board.parse(two_decks_but_for("AS 2S AS 2S", "2S 2S 2S"))


def test_a_card_too_often_is_found_on_its_lines():
    card = str(SPIDER.columns[0][-1])
    with pytest.raises(BoardError, match=f"{card} appears 3 times, on lines 2.* this game has 2"):
        Board.parse(str(SPIDER).replace(str(SPIDER.stock[0]), card, 1))
