"""PySolFC's saved games: a row of pickled values. They are only scanned, and never unpickled."""

import io
import pickletools
from collections.abc import Iterator
from itertools import chain, islice

from yukon_solver.dealing.program_deals import pysolfc_pack
from yukon_solver.dealing.programs import PYSOLFC, PYSOLFC_GAMES
from yukon_solver.errors import BoardError
from yukon_solver.formats import saved_games
from yukon_solver.formats.draft import Draft, Reading
from yukon_solver.formats.entries import Entry
from yukon_solver.formats.words import Note
from yukon_solver.model.cards import CARDS
from yukon_solver.model.rules import get_game

# By the game's number, where its piles do not come in the usual order.
_PILE_ORDERS = {
    258: ("foundations", "columns", "cells", "stock"),
    9: ("cells", "foundations", "columns", "stock"),
    13: ("foundations", "columns", "stock", "waste"),
}
_DAMAGED = "the saved game is damaged"
_MOST_OPCODES = 10_000  # The longest value that is read, the generator's state, has about 640.
_FLAGS = {"NEWTRUE": 1, "NEWFALSE": 0}


def read(content: bytes, game: str | None, note: Note) -> Reading:
    values = _values(content)
    if next(values) not in ("PySolFC", "PySol"):
        raise BoardError("this is a Python pickle, but no game saved by PySolFC")
    # Its versions, the game's number, the seed and the generator's state.
    *_, number, _, _ = islice(values, 7)
    if not isinstance(number, int) or number not in PYSOLFC_GAMES:
        raise BoardError("PySolFC saved a game that is not one of ours: see the games command")
    rules = get_game(PYSOLFC_GAMES[number])
    sizes = {
        "stock": 1,
        "waste": int(rules.stock == "waste"),
        "foundations": len(rules.foundation_suits),
        "columns": rules.column_count,
        "cells": rules.cells,
    }
    roles = [role for role in _PILE_ORDERS.get(number, sizes) for _ in range(sizes[role])]
    if next(values) != len(roles):
        raise BoardError(f"{_DAMAGED}: {rules.title} has {len(roles)} piles")
    pack = pysolfc_pack(rules)
    piles: dict[str, list[list[Entry]]] = {role: [] for role in sizes}
    for place, role in enumerate(roles, 1):
        piles[role].append(_pile(values, pack, f"pile {place}"))
    draft = Draft(
        stock=piles["stock"][0][::-1],
        waste=list(chain(*piles["waste"])),
        foundations=list(chain(*piles["foundations"])),
        columns=piles["columns"],
        cells=list(chain(*piles["cells"])),
        cell_places=[place for place, cell in enumerate(piles["cells"]) if cell],
    )
    if get_game(game or rules).redeals is not None:
        draft.redeals = max(0, _number(values, 2**31) - 1)
    return saved_games.build(draft, PYSOLFC, rules.name, game, note)


def _values(content: bytes) -> Iterator[object]:
    """Each pickle's value if it is a plain number or text, and otherwise None."""
    stream = io.BytesIO(content)
    while True:
        try:
            found = [
                _FLAGS.get(code.name, argument)
                for code, argument, _ in islice(pickletools.genops(stream), _MOST_OPCODES)
                if code.name not in ("PROTO", "FRAME", "MEMOIZE", "STOP") and "PUT" not in code.name
            ]
        except ValueError:
            raise BoardError(f"{_DAMAGED} or cut short") from None
        yield found[0] if len(found) == 1 else None


def _pile(values: Iterator[object], pack: bytes, place: str) -> list[Entry]:
    pile = []
    for _ in range(_number(values, len(pack) + 1)):
        card = CARDS[pack[_number(values, len(pack))]]
        pile.append(Entry(card, not _number(values, 2), place))
    return pile


def _number(values: Iterator[object], bound: int) -> int:
    value = next(values)
    if not isinstance(value, int) or not 0 <= value < bound:
        raise BoardError(f"{_DAMAGED}: its piles cannot be read")
    return value
