"""PySolFC's saved games: a row of pickled values. They are only scanned, and never unpickled."""

import io
import pickletools
from collections.abc import Iterator
from itertools import chain, islice

from yukon_solver.dealing.programs import PYSOLFC_GAMES
from yukon_solver.errors import BoardError
from yukon_solver.formats import saved_games
from yukon_solver.formats.draft import Draft, Entry, Reading
from yukon_solver.formats.words import Note
from yukon_solver.model.cards import DECK_SIZE, KING, SUITS, card_of
from yukon_solver.model.rules import get_game

_SUIT_ORDER = "CSHD"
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
    count = 1 + rules.has_stock + len(SUITS) + rules.column_count + rules.cells
    if next(values) != count:
        raise BoardError(f"{_DAMAGED}: {rules.title} has {count} piles")
    piles = (_pile(values, f"pile {place + 1}") for place in range(count))
    draft = Draft(
        stock=next(piles)[::-1],
        waste=next(piles) if rules.has_stock else [],
        foundations=list(chain(*islice(piles, len(SUITS)))),
        columns=list(islice(piles, rules.column_count)),
    )
    cells = list(piles)
    draft.cells = list(chain(*cells))
    draft.cell_places = [place for place, cell in enumerate(cells) if cell]
    if get_game(game or rules).redeals is not None:
        draft.redeals = max(0, _number(values, 2**31) - 1)
    return saved_games.build(draft, "PySolFC", rules.name, game, note)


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


def _pile(values: Iterator[object], place: str) -> list[Entry]:
    pile = []
    for _ in range(_number(values, DECK_SIZE + 1)):
        suit, rank = divmod(_number(values, DECK_SIZE), KING)
        card = card_of(SUITS.index(_SUIT_ORDER[suit]), rank + 1)
        pile.append(Entry(card, not _number(values, 2), place))
    return pile


def _number(values: Iterator[object], bound: int) -> int:
    value = next(values)
    if not isinstance(value, int) or not 0 <= value < bound:
        raise BoardError(f"{_DAMAGED}: its piles cannot be read")
    return value
