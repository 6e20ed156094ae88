"""Positions: the immutable `Board`, and `PartialBoard` for one with cards that nobody has seen.

The formats are built on this module, so its methods import them when called.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from os import PathLike
from typing import Any, Self, overload

from yukon_solver.errors import BoardError, IllegalMoveError, quote
from yukon_solver.model.cards import (
    CARDS,
    KING,
    SUITS,
    UNSEEN,
    Card,
    check_deck,
    check_one_deck,
    code_to_deck,
    foundation_cards,
)
from yukon_solver.model.judge import Piles
from yukon_solver.model.moves import Move
from yukon_solver.model.reveals import Table, parse_step, split_moves
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.model.shown import Shown, plain_text
from yukon_solver.model.validity import (
    check_position,
    to_cards,
    to_cell_places,
    to_counts,
    to_redeals,
)

__all__ = [
    "UNSEEN",
    "Board",
    "PartialBoard",
    "in_hindsight",
    "passes_for_unmarked_deal",
    "replay",
    "steps",
]

_EMPTY_FOUNDATIONS = (0,) * len(SUITS)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board(Shown):
    """A position of a game. It is immutable, hashable and always valid.

    The constructor takes cards as `Card`, number or text, and raises `BoardError` for a position
    that the game cannot have. A face-down card at the end of a column turns up, as in play.
    """

    game: str
    columns: tuple[tuple[Card, ...], ...]
    """Deepest card first."""
    face_down: tuple[int, ...]
    """How many cards at the start of each column lie face down."""
    foundations: tuple[int, ...]
    """The heights of the foundations of clubs, diamonds, hearts and spades."""
    stock: tuple[Card, ...]
    """The card to be drawn next comes first."""
    waste: tuple[Card, ...]
    """The top card comes last."""
    cells: tuple[Card, ...]
    """The cards in cells, in the order in which they came."""
    redeals: int
    """How many have been used, where they are limited; otherwise 0."""
    seen_stock: bool
    """Whether the player knows the stock's cards, as after a redeal. No-peek play uses them."""
    cell_places: tuple[int, ...] = field(compare=False)
    """Which cell each of `cells` lies in, from 0, for the standard notation. Play closes gaps."""

    def __init__(
        self,
        *,
        game: str | Rules = DEFAULT_GAME,
        columns: Iterable[Iterable[int | str]],
        face_down: Iterable[int] | None = None,
        foundations: Iterable[int] = _EMPTY_FOUNDATIONS,
        stock: Iterable[int | str] = (),
        waste: Iterable[int | str] = (),
        cells: Iterable[int | str] = (),
        redeals: int = 0,
        seen_stock: bool = False,
        cell_places: Iterable[int] | None = None,
    ) -> None:
        rules = get_game(game)
        if face_down is None:
            face_down = (0,) * rules.column_count
        if not isinstance(columns, Iterable):
            raise BoardError(f"a board has {rules.column_count} columns, not {quote(columns)}")
        piles = Piles(
            rules,
            [to_cards(column) for column in columns],
            to_counts(face_down, rules.column_count, "face_down"),
            to_counts(foundations, len(SUITS), "foundations"),
            to_cards(stock),
            to_cards(waste),
            to_cards(cells),
            to_redeals(redeals, rules),
            bool(seen_stock) and rules.has_stock,
        )
        check_position(piles)
        for index, column in enumerate(piles.columns):
            if column and piles.face_down[index] == len(column):
                piles.face_down[index] -= 1
        self._freeze(piles)
        if cell_places is not None:
            object.__setattr__(self, "cell_places", to_cell_places(cell_places, piles))

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        game: str | Rules | None = None,
        format: str | None = None,
        by_rows: bool = False,
        note: Callable[[str], None] | None = None,
    ) -> "Board":
        """Read a board, deck or deal code. The content shows the format unless `format` names it.

        `game` is for text that does not show its own, and `by_rows` deals a deck row by row.
        `note` is called with a sentence for each thing that the reader had to assume.
        """
        from yukon_solver.formats import read_board
        from yukon_solver.formats.words import ignore_note

        return read_board(text, game=game, format=format, by_rows=by_rows, note=note or ignore_note)

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        *,
        game: str | Rules | None = None,
        format: str | None = None,
        by_rows: bool = False,
        encoding: str | None = None,
        note: Callable[[str], None] | None = None,
    ) -> "Board":
        """`parse` a file, which is UTF-8 unless it has a byte-order mark or `encoding` says."""
        from yukon_solver.formats import fully_known, read_position_file
        from yukon_solver.formats.words import ignore_note

        note = note or ignore_note
        reading = read_position_file(
            path, game=game, format=format, by_rows=by_rows, encoding=encoding, note=note
        )
        return fully_known(reading.position)

    @classmethod
    def from_deck(cls, deck: bytes, game: str | Rules = DEFAULT_GAME) -> Self:
        """Deal 52 card numbers column by column, deepest card first; the rest are the stock."""
        rules = get_game(game)
        check_deck(deck)
        cards = (CARDS[number] for number in deck)
        columns = [list(islice(cards, height)) for height in rules.heights]
        return cls._from_piles(
            Piles(rules, columns, list(rules.face_down), list(_EMPTY_FOUNDATIONS), list(cards), [])
        )

    @classmethod
    def from_code(cls, code: str, game: str | Rules = DEFAULT_GAME) -> Self:
        """Deal the deck that a deal code stands for."""
        return cls.from_deck(code_to_deck(code), game)

    @property
    def rules(self) -> Rules:
        return get_game(self.game)

    @property
    def is_won(self) -> bool:
        return all(height == KING for height in self.foundations)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that `play` accepts, pointless ones included."""
        return tuple(self._thaw().legal_moves())

    def play(self, move: Move | str) -> Self:
        """The board after the move. An illegal one raises `IllegalMoveError`, which says why."""
        piles = self._thaw()
        if isinstance(move, Move):
            piles.play(move)
        else:
            Table(piles, set()).play(*parse_step(move))
        return self._from_piles(piles)

    def to_text(self, format: str = "text") -> str:
        """The board in any format that `parse` reads. Decks and codes hold only a fresh deal."""
        from yukon_solver.formats import write_board

        return write_board(self, format)

    def __str__(self) -> str:
        return plain_text(self) + ("\nFace-down: none" if passes_for_unmarked_deal(self) else "")

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    @classmethod
    def _from_piles(cls, piles: Piles) -> Self:
        """Skip validation: dealing and legal moves give only valid positions."""
        board = object.__new__(cls)
        board._freeze(piles)
        return board

    def _freeze(self, piles: Piles) -> None:
        object.__setattr__(self, "game", piles.game.name)
        object.__setattr__(self, "columns", tuple(map(tuple, piles.columns)))
        object.__setattr__(self, "face_down", tuple(piles.face_down))
        object.__setattr__(self, "foundations", tuple(piles.foundations))
        object.__setattr__(self, "stock", tuple(piles.stock))
        object.__setattr__(self, "waste", tuple(piles.waste))
        object.__setattr__(self, "cells", tuple(piles.cells))
        object.__setattr__(self, "redeals", piles.redeals)
        object.__setattr__(self, "seen_stock", piles.seen_stock)
        object.__setattr__(self, "cell_places", tuple(range(len(piles.cells))))

    def _thaw(self) -> Piles:
        return Piles(
            get_game(self.game),
            list(map(list, self.columns)),
            list(self.face_down),
            list(self.foundations),
            list(self.stock),
            list(self.waste),
            list(self.cells),
            self.redeals,
            self.seen_stock,
        )


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class PartialBoard(Shown):
    """A position as a player sees it: the fields of `Board`, with None for each unseen card.

    Only face-down cards, the stock and the waste beneath its top card can be unseen.
    """

    game: str
    columns: tuple[tuple[Card | None, ...], ...]
    face_down: tuple[int, ...] = ()
    foundations: tuple[int, ...] = _EMPTY_FOUNDATIONS
    stock: tuple[Card | None, ...] = ()
    waste: tuple[Card | None, ...] = ()
    cells: tuple[Card, ...] = ()
    redeals: int = 0
    seen_stock: bool = False

    def __post_init__(self) -> None:
        board = self.filled()
        for number, (column, hidden) in enumerate(
            zip(self.columns, board.face_down, strict=True), 1
        ):
            if None in column[hidden:]:
                raise BoardError(f"column {number} has {UNSEEN} for a card that lies face up")
        if None in self.waste[-1:]:
            raise BoardError(f"the waste ends in {UNSEEN}, but its top card lies face up")
        for name, value in fields_as_seen(board, set(self.unseen)).items():
            object.__setattr__(self, name, value)

    @staticmethod
    def parse(text: str, **options: Any) -> "Board | PartialBoard":
        """`Board.parse` for a text that may have ``??``. It is a `Board` if every card is known."""
        from yukon_solver.formats import read_position

        return read_position(text, **options)

    @property
    def rules(self) -> Rules:
        return get_game(self.game)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that the Nones stand for, in deck order."""
        slots = [*chain(*self.columns), *self.stock, *self.waste, *self.cells]
        seen = to_cards(card for card in slots if card is not None)
        seen += foundation_cards(to_counts(self.foundations, len(SUITS), "foundations"))
        check_one_deck(seen, unseen=slots.count(None))
        return tuple(sorted(set(CARDS).difference(seen)))

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every legal move. None of them depends on the unseen cards."""
        return self.filled().legal_moves

    def play(self, move: Move | str) -> "Board | PartialBoard":
        """The position after a move, which names any unseen card it turns up: ``6H-7=KS``."""
        return _position_after(self, move)[1]

    def filled(self, cards: Iterable[Card] | None = None) -> Board:
        """A board that looks like this. `cards`, or else `unseen`, take the places of the Nones.

        They go to the columns, the stock and the waste, in the order of those fields.
        """
        spare = iter(self.unseen if cards is None else cards)

        def fill(pile: Iterable[Card | None]) -> list[Card]:
            return [next(spare) if card is None else card for card in pile]

        return Board(
            game=self.game,
            columns=[fill(column) for column in self.columns],
            face_down=self.face_down or None,
            foundations=self.foundations,
            stock=fill(self.stock),
            waste=fill(self.waste),
            cells=self.cells,
            redeals=self.redeals,
            seen_stock=self.seen_stock,
        )

    def __str__(self) -> str:
        return plain_text(self)

    def __repr__(self) -> str:
        return f"PartialBoard.parse({str(self)!r})"


@overload
def replay(board: Board, line: Iterable[Move | str] | str) -> Board: ...
@overload
def replay(board: PartialBoard, line: Iterable[Move | str] | str) -> Board | PartialBoard: ...
def replay(board: Board | PartialBoard, line: Iterable[Move | str] | str) -> Board | PartialBoard:
    """The board after a line of moves. An illegal one raises an error that gives its number."""
    if not isinstance(board, Board):
        return [board, *(position for _, position in steps(board, line))][-1]
    table = Table(board._thaw(), set())
    for number, step in enumerate(split_moves(line), 1):
        try:
            if isinstance(step, Move):
                table.piles.play(step)
            else:
                table.play(*parse_step(step))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"at move {number}, {error}") from None
    return Board._from_piles(table.piles)


def steps(
    start: Board | PartialBoard, line: Iterable[Move | str] | str
) -> Iterator[tuple[Move, Board | PartialBoard]]:
    """Each move of a line, with the position after it as far as it is known by then."""
    if not isinstance(start, Board | PartialBoard):
        raise BoardError(f"expected a Board, from deal() or Board.parse(), not {quote(start)}")
    position = start
    for number, step in enumerate(split_moves(line), 1):
        try:
            move, position = _position_after(position, step)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"at move {number}, {error}") from None
        yield move, position


def in_hindsight(
    start: Board | PartialBoard, line: Iterable[Move | str] | str
) -> tuple[Board | PartialBoard, tuple[Move, ...]]:
    """The start with each card that the line turned up in its place, and the bare moves."""
    given = list(split_moves(line))
    moves = tuple(move for move, _ in steps(start, given))
    if isinstance(start, Board):
        return start, moves
    first = start.filled()._thaw()
    table = Table(start.filled()._thaw(), set(start.unseen), [first])
    for step in given:
        table.play(*parse_step(step))
    board = Board._from_piles(first)
    return PartialBoard(**fields_as_seen(board, table.unseen)) if table.unseen else board, moves


def _position_after(
    position: Board | PartialBoard, step: Move | str
) -> tuple[Move, Board | PartialBoard]:
    move, names = parse_step(step)
    if isinstance(position, Board):
        return move, position.play(step)
    table = Table(position.filled()._thaw(), set(position.unseen))
    table.play(move, names)
    board = Board._from_piles(table.piles)
    return move, PartialBoard(**fields_as_seen(board, table.unseen)) if table.unseen else board


def fields_as_seen(board: Board, unseen: set[Card]) -> dict[str, Any]:
    """The board's fields, with None for these cards."""

    def hide(pile: Iterable[Card]) -> tuple[Card | None, ...]:
        return tuple(None if card in unseen else card for card in pile)

    return {name: getattr(board, name) for name in PartialBoard.__slots__} | {
        "columns": tuple(map(hide, board.columns)),
        "stock": hide(board.stock),
        "waste": hide(board.waste),
    }


def passes_for_unmarked_deal(board: Board) -> bool:
    """Whether a reader would take the board for a fresh deal that lacks its face-down marks."""
    game = get_game(board.game)
    has_opening_heights = tuple(map(len, board.columns)) == game.heights
    return has_opening_heights and any(game.face_down) and not any(board.face_down)
