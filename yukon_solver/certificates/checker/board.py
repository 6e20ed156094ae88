"""The board that a certificate is about, and the rules that it names.

A card is the number `suit * 13 + rank - 1`, with the suits in the order CDHS.
"""

from dataclasses import dataclass

from .refusals import Refusal, quoted

ACE, KING = 1, 13
NAMES = tuple(rank + suit for suit in "CDHS" for rank in "A23456789TJQK")
CARDS = {name: card for card, name in enumerate(NAMES)}

_LONGEST_TEXT = 4096
_YUKON = "build=alternate,direction=down,lift=pile,empty=king,take-back=no,cells=0"
_WITH_STOCK = f"{_YUKON},lift=run,take-back=yes,draw=3,redeals=unlimited"
_GAMES = {
    "yukon": _YUKON,
    "russian": f"{_YUKON},build=suit",
    "alaska": f"{_YUKON},build=suit,direction=either",
    "whitehorse": _WITH_STOCK,
    "klondike": _WITH_STOCK,
    "freecell": f"{_YUKON},lift=card,empty=any,cells=4",
}
_VALUES = {
    "build": ("alternate", "suit", "other-suit", "any"),
    "direction": ("down", "either"),
    "lift": ("pile", "run", "card"),
    "empty": ("king", "any", "none"),
    "take-back": ("yes", "no"),
    "draw": tuple("1234567"),
    "redeals": (*"0123456789", "unlimited"),
    "cells": tuple("012345678"),
}
_PILES = ("Foundations", "Stock", "Waste", "Cells")
# No proof depends on these lines.
_REMARKS = {"Redeals": tuple("123456789"), "Face-down": ("none",), "Seen": ("stock",)}


@dataclass(frozen=True)
class Board:
    game: str
    rules: dict[str, str]
    """Each rule's value, as text. A game with no stock has no `draw` and no `redeals`."""
    columns: list[list[int]]
    """Deepest card first."""
    face_down: set[int]
    found: set[int]
    """Every card on a foundation."""
    stock: list[int]
    """The next to be drawn comes first."""
    waste: list[int]
    """The top card comes last."""
    cells: list[int]


def rank(card: int) -> int:
    return card % 13 + 1


def twin(card: int) -> int:
    """The other card of this rank and colour."""
    return (3 - card // 13) * 13 + card % 13


def is_red(card: int) -> bool:
    return 13 <= card < 39


def read_card(name: str) -> int:
    if name not in CARDS:
        raise Refusal(f"{quoted(name)} is not a card")
    return CARDS[name]


def read_cards(text: object) -> list[int]:
    """Card names with spaces between them."""
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise Refusal(f"{quoted(text)} is not a list of cards")
    return [read_card(name) for name in text.split()]


def read_board(text: object) -> Board:
    """Read board text as the solver writes it: no other spelling, and nothing left to assume.

    The text is shown as what was proved, so it has no room for comments or padding that mislead.
    """
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise Refusal(f"the board is not board text, but {quoted(text)}")
    labelled: dict[str, str] = {}
    columns: list[list[int]] = []
    face_down: set[int] = set()
    for line in text.removesuffix("\n").split("\n"):
        if not (line.isascii() and line.isprintable()):
            raise Refusal(f"the board's line {quoted(line)} is not plain text")
        if line.startswith("#") or "" in line.split(" "):
            raise Refusal(f"the board's line {quoted(line)} is a comment, blank or padded")
        label, colon, rest = line.partition(": ")
        if not colon:
            columns.append(_read_column(line, face_down))
        elif label in labelled or label not in ("Game", *_PILES, *_REMARKS):
            raise Refusal(f"the board's line {quoted(line)} has an unknown or repeated label")
        elif label in _REMARKS and rest not in _REMARKS[label]:
            raise Refusal(f"the board's line {quoted(line)} has an unknown value")
        else:
            labelled[label] = rest
    if face_down and "Face-down" in labelled:
        raise Refusal("the board marks face-down cards, but says that it has none")
    game = labelled.get("Game", "")
    tops, stock, waste, cells = (read_cards(labelled.get(label, "")) for label in _PILES)
    found = [card for top in tops for card in range(top - rank(top) + 1, top + 1)]
    board = Board(game, _read_rules(game), columns, face_down, set(found), stock, waste, cells)
    if sorted(sum(columns, found + stock + waste + cells)) != list(range(52)):
        raise Refusal("the board does not hold each card exactly once")
    if len(columns) != (8 if game.startswith("freecell") else 7):
        raise Refusal(f"the board has {len(columns)} columns")
    if len(cells) > int(board.rules["cells"]) or ((stock or waste) and "draw" not in board.rules):
        raise Refusal("the board has cards in a pile that its game lacks")
    return board


def _read_column(line: str, face_down: set[int]) -> list[int]:
    column: list[int] = []
    for word in [] if line == "-" else line.split():
        is_hidden = word.startswith("<") and word.endswith(">")
        card = read_card(word[1:-1] if is_hidden else word)
        if is_hidden:
            if column and column[-1] not in face_down:
                raise Refusal(f"{NAMES[card]} lies face down on a face-up card")
            face_down.add(card)
        column.append(card)
    if column and column[-1] in face_down:
        raise Refusal(f"{NAMES[column[-1]]} lies face down at the end of its column")
    return column


def _read_rules(game: str) -> dict[str, str]:
    name, colon, changes = game.partition(":")
    if name not in _GAMES:
        raise Refusal(f"the board names no known game: {quoted(game)}")
    rules = dict(rule.split("=") for rule in _GAMES[name].split(","))
    changed = set()
    for change in changes.split(",") if colon else []:
        rule, _, value = change.partition("=")
        if rule not in rules or rule in changed or value not in _VALUES[rule]:
            raise Refusal(f"{quoted(change)} is not a change that {name} can have")
        changed.add(rule)
        rules[rule] = value
    return rules
