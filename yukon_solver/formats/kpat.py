"""KPat's saved games: a list of states in its present format, and plain piles in its older one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, islice, pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from yukon_solver.dealing.programs import KPAT, KPAT_DRAW_ONE, KPAT_DRAW_THREE, KPAT_SPIDERS
from yukon_solver.errors import BoardError, quote
from yukon_solver.formats import saved_games
from yukon_solver.formats.draft import Draft, Reading
from yukon_solver.formats.entries import Entry, cards_of
from yukon_solver.formats.words import Note
from yukon_solver.model.cards import Card, card_of
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import Rules, get_game
from yukon_solver.support.text_input import UNDECODED

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
# By the game's type, or its number in the older format.
_GAMES = {
    **dict.fromkeys(("yukon", "10"), "yukon"),
    **dict.fromkeys(("klondike", "13", "18"), KPAT_DRAW_THREE),
    **dict.fromkeys(("freecell", "3", "30"), "freecell"),
    **dict.fromkeys(("spider", "14", "15", "16", "17", "50"), "spider"),
    **dict.fromkeys(("simplesimon", "9"), "simple-simon"),
    "0": KPAT_DRAW_ONE,
    "31": "freecell:build=suit",
}
_ROLES = {
    "store": "column",
    "play": "column",
    "stack": "column",
    "target": "foundation",
    "legs": "foundation",
    "freecell": "cell",
    "talon": "stock",
    "redeals": "stock",
    "pile": "waste",
}
# By a pile's index in the older format.
_OLD_KLONDIKE_ROLES = ("stock", *["foundation"] * 4, *["column"] * 8, "waste")
_OLD_ROLES = {
    "spider": (*["stock"] * 6, *["column"] * 10, "foundation"),
    "simple-simon": (*["foundation"] * 5, "column"),
}

_MOST_PILES = 100
_OPTIONS_UNKNOWN = "KPat does not save FreeCell's options: name the rules with --game, like {}"

_Piles = Mapping[tuple[str, int], list[Entry]]
"""The cards of each pile, deepest first, by its role and number."""


def read(text: str, game: str | None, note: Note) -> Reading:
    root = _parse(text)
    is_old = root.tag == "dealer"
    kind = root.get("id" if is_old else "game-type", "")
    if kind not in _GAMES:
        raise BoardError(
            f"KPat's game {quote(kind)} is not its "
            "Yukon, Klondike, FreeCell, Spider or Simple Simon"
        )
    played = _GAMES[kind]
    if played == KPAT_DRAW_THREE and root.get("options" if is_old else "game-type-options") == "1":
        played = KPAT_DRAW_ONE
    rules = get_game(played)
    piles = _old_piles(root, rules) if is_old else _current_piles(root, rules)
    if played == "spider":
        played = _spider_played(root, piles)
    if rules.cells and not game:
        _check_options(root, piles, rules)

    def gathered(role: str, step: int = 1) -> list[Entry]:
        return [entry for key in sorted(piles) if key[0] == role for entry in piles[key][::step]]

    count = max((n + 1 for role, n in piles if role == "column"), default=0)
    draft = Draft(
        columns=[piles.get(("column", number), []) for number in range(count)],
        foundations=gathered("foundation"),
        stock=gathered("stock", -1),
        waste=gathered("waste"),
        cells=gathered("cell"),
        cell_places=[key[1] for key in sorted(piles) if key[0] == "cell" and piles[key]],
    )
    reading = saved_games.build(draft, KPAT, played, game, note)
    if rules.cells and not game:
        note(
            "KPat does not save its options for FreeCell, such as the number of cells. "
            "If you changed one, give it, like --game freecell:cells=2."
        )
    return reading


def _spider_played(root: Element, piles: _Piles) -> str:
    """Its cards show the number of suits, and its deal whether the columns lay face up."""
    suits = str(len({card.suit for pile in piles.values() for card in cards_of(pile)}))
    dealt = chain.from_iterable(map(_moves, islice(_states(root), 1)))
    turns = {card.get("turn") for pile, _, cards in dealt if pile[0] == "column" for card in cards}
    hides = any(entry.face_down for key in piles if key[0] == "column" for entry in piles[key])
    options = suits, "none" if turns == {"face-up"} and not hides else "covered"
    if options not in KPAT_SPIDERS:
        raise BoardError(f"this Spider has {suits} suits, and ours has 4, 2 or 1")
    return KPAT_SPIDERS[options]


def _check_options(root: Element, current: _Piles, rules: Rules) -> None:
    """Refuse a game whose deal, cells or moves show that its options were not the usual ones."""

    def refusal(sign: str, example: str) -> BoardError:
        return BoardError(
            f"{sign}, so this is not {rules.title}. {_OPTIONS_UNKNOWN.format(example)}"
        )

    lying: dict[tuple[tuple[str, int], int], Card] = {}
    for turn, state in enumerate(_states(root)):
        moves = list(_moves(state))
        for pile, position, cards in moves:
            lying |= {(pile, position + n): _card(element) for n, element in enumerate(cards)}
        for pile, position, cards in moves:
            if pile[0] == "cell" and not turn:
                raise refusal("a cell is dealt a card", "freecell:empty=king")
            if pile[0] == "column" and turn:
                run = (lying.get((pile, n)) for n in range(position - 1, position + len(cards)))
                for parent, card in pairwise(run):
                    if parent and card and not lands_on(rules, card, parent):
                        build = "suit" if card.suit == parent.suit else "any"
                        raise refusal(f"{card} was played on {parent}", f"freecell:build={build}")
    used = max((number + 1 for role, number in current if role == "cell"), default=0)
    if used > rules.cells:
        raise refusal(f"the game has a cell number {used}", f"freecell:cells={used}")


def _parse(text: str) -> Element:
    if "<!ENTITY" in text:
        raise BoardError("the XML declares entities, which no saved game does")
    try:
        root = ElementTree.fromstring(text.replace(UNDECODED, "?"))
    except (ElementTree.ParseError, ValueError) as error:
        raise BoardError(f"the XML is broken: {error}") from None
    if root.tag not in ("kpat-game", "dealer"):
        raise BoardError(f"the XML starts with {quote(root.tag)}, so it is no game saved by KPat")
    return root


def _states(root: Element) -> Iterator[Element]:
    """Each state lists the cards that changed. Those after the current one were undone."""
    for state in root.findall("state"):
        yield state
        if state.get("current") == "true":
            return


def _moves(state: Element) -> Iterator[tuple[tuple[str, int], int, list[Element]]]:
    """Each pile that gained cards, with the depth of the first, and the cards."""
    for move in state.findall("move"):
        name = move.get("pile", "")
        match = re.fullmatch("([a-z]+)([0-9]{0,2})", name)
        if not match or match[1] not in _ROLES:
            raise BoardError(f"{quote(name)} is not one of KPat's piles")
        pile = _ROLES[match[1]], int(match[2] or 0)
        yield pile, _number(move, "position", range(100)), list(move)


def _card(element: Element) -> Card:
    return card_of(_named(element, "suit", _SUITS), _named(element, "rank", _RANKS) + 1)


def _current_piles(root: Element, game: Rules) -> _Piles:
    # Copies of a card differ in their ids.
    places: dict[tuple[Card, str | None], tuple[tuple[str, int], int]] = {}
    is_down: dict[tuple[Card, str | None], bool] = {}
    piles: dict[tuple[str, int], list[Entry]] = {}
    for key, position, elements in chain.from_iterable(map(_moves, _states(root))):
        piles[key] = []
        for depth, element in enumerate(elements, position):
            copy = _card(element), element.get("id") if game.repeats_cards else None
            places[copy] = key, depth
            if "turn" in element.attrib:
                is_down[copy] = element.get("turn") == "face-down"
    for copy, (key, depth) in sorted(places.items(), key=lambda item: item[1]):
        card = copy[0]
        name = f"{key[0]} {key[1] + 1}"
        if depth != len(piles[key]):
            raise BoardError(f"the saved game is damaged: {card} is out of place in {name}")
        piles[key].append(Entry(card, is_down.get(copy, False), name))
    return piles


def _old_piles(root: Element, game: Rules) -> _Piles:
    elements = root.findall("pile")
    if len(elements) > _MOST_PILES:
        raise BoardError(f"the saved game is damaged: it has {len(elements):,} piles")
    indices = [_number(element, "index", range(_MOST_PILES)) for element in elements]
    if not game.cells:
        roles = _OLD_ROLES.get(game.name, _OLD_KLONDIKE_ROLES)
        named = [roles[min(index, len(roles) - 1)] for index in indices]
        keys = [(role, i - roles.index(role)) for role, i in zip(named, indices, strict=True)]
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
    return choices[_named(element, attribute, _spelled(choices))]


@cache
def _spelled(numbers: range) -> list[str]:
    return list(map(str, numbers))


def _named(element: Element, attribute: str, names: Sequence[str]) -> int:
    value = element.get(attribute)
    if value not in names:
        raise BoardError(f"the saved game is damaged: it has {quote(value)} for a {attribute}")
    return names.index(value)
