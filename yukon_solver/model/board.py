"""Positions: the immutable `Board`, and `PartialBoard` for one with cards that nobody has seen.

The formats are built on this module, so its methods import them when called.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from itertools import chain
from os import PathLike
from typing import Any, Self, overload

from yukon_solver import _core
from yukon_solver.errors import BoardError, IllegalMoveError, quote
from yukon_solver.model.cards import (
    CARDS,
    UNSEEN,
    Card,
    check_deck,
    check_one_deck,
    code_to_deck,
    foundation_cards,
)
from yukon_solver.model.encoding import encode_move, encode_plain_line, packed_game
from yukon_solver.model.judge import Piles
from yukon_solver.model.moves import Move
from yukon_solver.model.reveals import (
    StandIn,
    Table,
    fields_as_seen,
    parse_step,
    split_moves,
    stand_ins,
)
from yukon_solver.model.rules import DEFAULT_GAME, Rules, get_game
from yukon_solver.model.shown import Shown, plain_text
from yukon_solver.model.validity import checked_piles, to_cards, to_cell_places, to_foundations

__all__ = [
    "UNSEEN",
    "Board",
    "PartialBoard",
    "in_hindsight",
    "passes_for_unmarked_deal",
    "replay",
    "steps",
]


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Board(_core.PackedBoard, Shown):
    """A position of a game. It is immutable, hashable and always valid.

    The constructor takes cards as `Card`, number or text, and raises `BoardError` for a position
    that the game cannot have. A face-down card at the end of a column turns up, as in play.

    It holds the engine's bytes, from which the compiled base class gives the fields, `rules`,
    `legal_moves`, `play` and `is_won`. Where that refuses, the plain judge finds the words.
    """

    __slots__ = ()

    game: str
    columns: tuple[tuple[Card, ...], ...]
    """Deepest card first."""
    face_down: tuple[int, ...]
    """How many cards at the start of each column lie face down."""
    foundations: tuple[int, ...]
    """A height for each suit of the starting deck: with one deck of four, in the order CDHS."""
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
        foundations: Iterable[int] | None = None,
        stock: Iterable[int | str] = (),
        waste: Iterable[int | str] = (),
        cells: Iterable[int | str] = (),
        redeals: int = 0,
        seen_stock: bool = False,
        cell_places: Iterable[int] | None = None,
    ) -> None:
        given = (columns, face_down, foundations, stock, waste, cells, redeals, seen_stock)
        if not self._load(packed_game(game), *given):
            self._freeze(checked_piles(get_game(game), *given))
        if cell_places is not None:
            self._place_cells(to_cell_places(cell_places, len(self.cells), self.rules))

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
        """Deal card numbers to each column, deepest first; then to the cells and the stock."""
        if (board := cls._dealt(packed_game(game), deck)) is not None:
            return board
        rules = get_game(game)
        check_deck(deck, rules.deck)
        return cls._from_piles(Piles.dealt(rules, deck))

    @classmethod
    def from_code(cls, code: str, game: str | Rules = DEFAULT_GAME) -> Self:
        """Deal the deck that a deal code stands for."""
        return cls.from_deck(code_to_deck(code, get_game(game).deck), game)

    def _play_any(self, move: Move | str) -> Self:
        """`play` for text, a move that the caller made, or an illegal one."""
        move, names = parse_step(move)
        if not names and (after := self._after(encode_move(move))) is not None:
            return after
        table = Table(self._thaw())
        table.play(move, names)
        return self._from_piles(table.piles)

    @property
    def hidden_cards(self) -> list[Card]:
        """Those that lie face down, and the stock unless it has been seen."""
        piles = zip(self.columns, self.face_down, strict=True)
        face_down = [card for column, hidden in piles for card in column[:hidden]]
        return face_down if self.seen_stock else [*face_down, *self.stock]

    def as_seen(self) -> "Board | PartialBoard":
        """The board as its player sees it: with None for the face-down cards and an unseen stock.

        If those can be only one card, that is no secret, and the board itself comes back.
        """
        if len(set(self.hidden_cards)) < 2:
            return self
        piles = zip(self.columns, self.face_down, strict=True)
        seen = {name: getattr(self, name) for name in PartialBoard.__slots__}
        seen["columns"] = tuple((None,) * hidden + column[hidden:] for column, hidden in piles)
        if not self.seen_stock:
            seen["stock"] = (None,) * len(self.stock)
        return object.__new__(PartialBoard)._assign(seen)

    def to_text(self, format: str = "text") -> str:
        """The board in any format that `parse` reads. Decks and codes hold only a fresh deal."""
        from yukon_solver.formats import write_board

        return write_board(self, format)

    def __str__(self) -> str:
        return _as_text(self)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        given |= {name: bytes(given[name]) for name in ("stock", "waste", "cells")}
        given["columns"] = list(map(bytes, self.columns))
        return partial(type(self), **given), ()

    @classmethod
    def _from_piles(cls, piles: Piles) -> Self:
        board = cls.__new__(cls)
        board._freeze(piles)
        return board

    def _freeze(self, piles: Piles) -> None:
        given = (getattr(piles, name) for name in PartialBoard.__slots__[1:])
        if not self._load(packed_game(piles.game), *given):
            raise RuntimeError("the checker refuses a position that the plain rules allow")

    def _thaw(self) -> Piles:
        return Piles(
            self.rules,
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
    foundations: tuple[int, ...] = ()
    stock: tuple[Card | None, ...] = ()
    waste: tuple[Card | None, ...] = ()
    cells: tuple[Card, ...] = ()
    redeals: int = 0
    seen_stock: bool = False

    def __post_init__(self) -> None:
        piles = self._thaw()
        for number, (column, hidden) in enumerate(
            zip(piles.columns, piles.face_down, strict=True), 1
        ):
            if any(isinstance(card, StandIn) for card in column[hidden:] + column[-1:]):
                raise BoardError(f"column {number} has {UNSEEN} for a card that lies face up")
        if None in self.waste[-1:]:
            raise BoardError(f"the waste ends in {UNSEEN}, but its top card lies face up")
        piles.settle()
        if any(isinstance(column[-1], StandIn) for column in piles.columns if column):
            raise BoardError(f"a whole suit leaves its column, so name the {UNSEEN} beneath it")
        self._assign(fields_as_seen(piles))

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
        rules = self.rules
        heights = to_foundations(self.foundations or None, rules)
        seen += foundation_cards(heights, rules.foundation_suits)
        left = bytearray(rules.deck)
        with suppress(ValueError):
            for card in seen:
                left.remove(card)
        if not len(left) == slots.count(None) == len(rules.deck) - len(seen):
            check_one_deck(seen, rules.deck, unseen=slots.count(None))
        return tuple(CARDS[card] for card in sorted(left))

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
        return Board(game=self.game, **self._filled_fields(self.unseen if cards is None else cards))

    def __str__(self) -> str:
        return _as_text(self)

    def __repr__(self) -> str:
        return f"PartialBoard.parse({str(self)!r})"

    def _assign(self, values: dict[str, Any]) -> Self:
        for name, value in values.items():
            object.__setattr__(self, name, value)
        return self

    def _thaw(self) -> Piles:
        return checked_piles(self.rules, **self._filled_fields(map(StandIn, self.unseen)))

    def _filled_fields(self, cards: Iterable[Card]) -> dict[str, Any]:
        spare = iter(cards)

        def fill(pile: Iterable[Card | None]) -> list[Card]:
            return [next(spare) if card is None else card for card in pile]

        return {
            "columns": [fill(column) for column in self.columns],
            "face_down": self.face_down or None,
            "foundations": self.foundations or None,
            "stock": fill(self.stock),
            "waste": fill(self.waste),
            "cells": self.cells,
            "redeals": self.redeals,
            "seen_stock": self.seen_stock,
        }


@overload
def replay(board: Board, line: Iterable[Move | str] | str) -> Board: ...
@overload
def replay(board: PartialBoard, line: Iterable[Move | str] | str) -> Board | PartialBoard: ...
def replay(board: Board | PartialBoard, line: Iterable[Move | str] | str) -> Board | PartialBoard:
    """The board after a line of moves. An illegal one raises an error that gives its number."""
    if not isinstance(line, str):
        line = list(split_moves(line))
    if (
        isinstance(board, Board)
        and (moves := encode_plain_line(line))
        and (after := board._after_line(moves))
    ):
        return after
    return [board, *(position for _, position in steps(board, line))][-1]


def steps(
    start: Board | PartialBoard, line: Iterable[Move | str] | str
) -> Iterator[tuple[Move, Board | PartialBoard]]:
    """Each move of a line in its written form, with the position after it as far as it is known."""
    if not isinstance(start, Board | PartialBoard):
        raise BoardError(f"expected a Board, from deal() or Board.parse(), not {quote(start)}")
    position = start
    for number, step in enumerate(split_moves(line), 1):
        try:
            move, position = _position_after(position, step)
        except IllegalMoveError as error:
            raise error.at_move(number) from None
        yield move, position


def in_hindsight(
    start: Board | PartialBoard, line: Iterable[Move | str] | str
) -> tuple[Board | PartialBoard, tuple[Move, ...]]:
    """The start with each card that the line turned up in its place, and the bare moves."""
    given = list(split_moves(line))
    moves = tuple(move for move, _ in steps(start, given))
    if isinstance(start, Board):
        return start, moves
    first = start._thaw()
    table = Table(first.copy(), [first])
    for step in given:
        table.play(*parse_step(step))
    return _position_of(first), moves


def _position_after(
    position: Board | PartialBoard, step: Move | str
) -> tuple[Move, Board | PartialBoard]:
    move, names = parse_step(step)
    if isinstance(position, Board):
        after = position.play(step)
        return position._thaw().as_written(move) if move.source else move, after
    table = Table(position._thaw())
    return table.play(move, names), _position_of(table.piles)


def _position_of(piles: Piles) -> Board | PartialBoard:
    if stand_ins(piles):
        return object.__new__(PartialBoard)._assign(fields_as_seen(piles))
    return Board._from_piles(piles)


def _as_text(position: Board | PartialBoard) -> str:
    mark = "\nFace-down: none" if passes_for_unmarked_deal(position) else ""
    return plain_text(position) + mark


def passes_for_unmarked_deal(board: Board | PartialBoard) -> bool:
    """Whether a reader would take the board for a fresh deal that lacks its face-down marks."""
    game = get_game(board.game)
    has_opening_heights = tuple(map(len, board.columns)) == game.heights
    return has_opening_heights and any(game.face_down) and not any(board.face_down)
