"""KPat's saved games: a list of states in its present format, and plain piles in its older one."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from yukon_solver.errors import BoardError, quote
from yukon_solver.formats import saved_games
from yukon_solver.formats.draft import Draft, Entry
from yukon_solver.formats.words import Note
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import Card, card_of
from yukon_solver.model.rules import get_game

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
# By the game's type, or its number in the older format. Only draw one allows take-back.
_DRAW_ONE, _DRAW_THREE = "klondike:draw=1", "klondike:take-back=no"
_GAMES = {
    **dict.fromkeys(("yukon", "10"), "yukon"),
    **dict.fromkeys(("klondike", "13", "18"), _DRAW_THREE),
    **dict.fromkeys(("freecell", "3", "30"), "freecell"),
    "0": _DRAW_ONE,
    "31": "freecell:build=suit",
}
_ROLES = {
    "store": "column",
    "play": "column",
    "target": "foundation",
    "freecell": "cell",
    "talon": "stock",
    "pile": "waste",
}

_Piles = Mapping[tuple[str, int], list[Entry]]
"""The cards of each pile, deepest first, by its role and number."""


def read(text: str, game: str | None, note: Note) -> Board | PartialBoard:
    root = _parse(text)
    is_old = root.tag == "dealer"
    kind = root.get("id" if is_old else "game-type", "")
    if kind not in _GAMES:
        raise BoardError(f"KPat's game {quote(kind)} is not its Yukon, Klondike or FreeCell")
    played = _GAMES[kind]
    if played == _DRAW_THREE and root.get("options" if is_old else "game-type-options") == "1":
        played = _DRAW_ONE
    rules = get_game(played)
    piles = _old_piles(root, bool(rules.cells)) if is_old else _current_piles(root)

    def gathered(role: str) -> list[Entry]:
        return list(chain.from_iterable(piles[key] for key in sorted(piles) if key[0] == role))

    count = max([rules.column_count, *(n + 1 for role, n in piles if role == "column")])
    draft = Draft(
        columns=[piles.get(("column", number), []) for number in range(count)],
        foundations=gathered("foundation"),
        stock=gathered("stock")[::-1],
        waste=gathered("waste"),
        cells=gathered("cell"),
        cell_places=[key[1] for key in sorted(piles) if key[0] == "cell" and piles[key]],
    )
    return saved_games.build(draft, "KPat", played, game, note)


def _parse(text: str) -> Element:
    if "<!ENTITY" in text:
        raise BoardError("the XML declares entities, which no saved game does")
    try:
        root = ElementTree.fromstring(text)
    except (ElementTree.ParseError, ValueError) as error:
        raise BoardError(f"the XML is broken: {error}") from None
    if root.tag not in ("kpat-game", "dealer"):
        raise BoardError(f"the XML starts with {quote(root.tag)}, so it is no game saved by KPat")
    return root


def _current_piles(root: Element) -> _Piles:
    """Each state lists the cards that changed. Those after the current one were undone."""
    places: dict[Card, tuple[str, int]] = {}
    is_down: dict[Card, bool] = {}
    for state in root.findall("state"):
        for move in state.findall("move"):
            for depth, element in enumerate(move, _number(move, "position", range(52))):
                card = card_of(_named(element, "suit", _SUITS), _named(element, "rank", _RANKS) + 1)
                places[card] = (move.get("pile", ""), depth)
                if "turn" in element.attrib:
                    is_down[card] = element.get("turn") == "face-down"
        if state.get("current") == "true":
            break
    piles: dict[tuple[str, int], list[Entry]] = {}
    for card, (name, depth) in sorted(places.items(), key=lambda item: item[1]):
        match = re.fullmatch("([a-z]+)([0-9]{0,2})", name)
        if not match or match[1] not in _ROLES:
            raise BoardError(f"{quote(name)} is not one of KPat's piles")
        pile = piles.setdefault((_ROLES[match[1]], int(match[2] or 0)), [])
        if depth != len(pile):
            raise BoardError(f"the saved game is damaged: {card} is out of place in {name}")
        pile.append(Entry(card, is_down.get(card, False), name))
    return piles


def _old_piles(root: Element, has_cells: bool) -> _Piles:
    elements = root.findall("pile")
    indices = [_number(element, "index", range(100)) for element in elements]
    if not has_cells:
        roles = ["stock", *["foundation"] * 4, *["column"] * 8, "waste"]
        firsts = {"column": 5}
        keys = [(roles[min(i, 13)], i - firsts.get(roles[min(i, 13)], 0)) for i in indices]
    elif len(set(indices)) == len(indices):  # Early versions number all of FreeCell's piles.
        keys = [
            ("column", i - 1) if i < 9 else ("cell" if i < 13 else "foundation", i - 9)
            for i in indices
        ]
    else:  # Later ones count the cells, the columns and the foundations each from 1.
        kinds = ["cell", "column", "foundation"][-indices.count(1) :]
        starts = [indices[: place + 1].count(1) for place in range(len(indices))]
        keys = [(kinds[(n - 1) % len(kinds)], i - 1) for n, i in zip(starts, indices, strict=True)]
    return {
        key: [_old_entry(card, f"pile {index}") for card in element]
        for key, index, element in zip(keys, indices, elements, strict=True)
    }


def _old_entry(element: Element, place: str) -> Entry:
    card = card_of(_number(element, "suit", range(4)), _number(element, "value", range(1, 14)))
    return Entry(card, not _number(element, "faceup", range(2)), place)


def _number(element: Element, attribute: str, choices: range) -> int:
    return choices[_named(element, attribute, list(map(str, choices)))]


def _named(element: Element, attribute: str, names: Sequence[str]) -> int:
    value = element.get(attribute)
    if value not in names:
        raise BoardError(f"the saved game is damaged: it has {quote(value)} for a {attribute}")
    return names.index(value)
