"""Positions: the immutable `Board`, and `PartialBoard` for one with cards that nobody has seen.

The formats and the pictures are built on this module, so its methods import them when called.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Self

from yukon_solver.cards import (
    CARDS,
    KING,
    SUITS,
    Card,
    card_of,
    check_deck,
    check_one_deck,
    code_to_deck,
    foundation_cards,
)
from yukon_solver.errors import BoardError, IllegalMoveError, counted, quote
from yukon_solver.games import DEFAULT_GAME, Rules, get_game
from yukon_solver.moves import Move, parse_line
from yukon_solver.rules import Piles, lands_on

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult

UNSEEN = "??"
_EMPTY_FOUNDATIONS = (0,) * len(SUITS)
_RUNS = {
    "down": "down",
    "either": "up or down",
    "alternate": "in alternating colours",
    "suit": "in one suit",
    "other-suit": "in changing suits",
    "any": "by rank",
}


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board:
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
    ) -> None:
        rules = get_game(game)
        if face_down is None:
            face_down = (0,) * rules.column_count
        if not isinstance(columns, Iterable):
            raise BoardError(f"a board has {rules.column_count} columns, not {quote(columns)}")
        piles = Piles(
            rules,
            [_to_cards(column) for column in columns],
            _to_counts(face_down, rules.column_count, "face_down"),
            _to_counts(foundations, len(SUITS), "foundations"),
            _to_cards(stock),
            _to_cards(waste),
            _to_cards(cells),
            _to_redeals(redeals, rules),
        )
        _check_position(piles)
        for index, column in enumerate(piles.columns):
            if column and piles.face_down[index] == len(column):
                piles.face_down[index] -= 1
        self._freeze(piles)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        game: str | None = None,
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
        game: str | None = None,
        format: str | None = None,
        by_rows: bool = False,
        note: Callable[[str], None] | None = None,
    ) -> "Board":
        """`parse` a file, in any usual encoding."""
        from yukon_solver.formats import fully_known, read_position_file
        from yukon_solver.formats.words import ignore_note

        return fully_known(
            read_position_file(
                path, game=game, format=format, by_rows=by_rows, note=note or ignore_note
            )
        )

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
        piles.play(move if isinstance(move, Move) else Move.parse(move))
        return self._from_piles(piles)

    def to_text(self, format: str = "text") -> str:
        """The board in any format that `parse` reads. Decks and codes hold only a fresh deal."""
        from yukon_solver.formats import write_board

        return write_board(self, format)

    def show(self) -> None:
        """Draw the board in colour on the terminal."""
        from rich.console import Console

        Console(soft_wrap=True).print(self)

    def __str__(self) -> str:
        return _to_text(self) + ("\nFace-down: none" if passes_for_unmarked_deal(self) else "")

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from yukon_solver.drawing import terminal

        yield terminal.draw(self, symbols=not options.ascii_only)

    def _repr_svg_(self) -> str:
        from yukon_solver.drawing import svg

        return svg.draw(self)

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
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class PartialBoard:
    """A position as a player sees it: the fields of `Board`, with None for each unseen card.

    Only face-down cards and cards in the stock can be unseen.
    """

    game: str
    columns: tuple[tuple[Card | None, ...], ...]
    face_down: tuple[int, ...] = ()
    foundations: tuple[int, ...] = _EMPTY_FOUNDATIONS
    stock: tuple[Card | None, ...] = ()
    waste: tuple[Card, ...] = ()
    cells: tuple[Card, ...] = ()
    redeals: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", get_game(self.game).name)
        object.__setattr__(self, "face_down", self.face_down or (0,) * len(self.columns))
        board = self.filled()
        for number, (column, hidden) in enumerate(
            zip(self.columns, board.face_down, strict=True), 1
        ):
            if None in column[hidden:]:
                raise BoardError(f"column {number} has {UNSEEN} for a card that lies face up")

    def filled(self) -> Board:
        """One of the boards that look like this: the unseen cards are filled in in deck order."""
        slots = [*chain(*self.columns), *self.stock, *self.waste, *self.cells]
        seen = [card for card in slots if card is not None] + foundation_cards(self.foundations)
        check_one_deck(seen, unseen=slots.count(None))
        spare = (card for card in CARDS if card not in seen)
        return Board(
            game=self.game,
            columns=[[card or next(spare) for card in column] for column in self.columns],
            face_down=self.face_down,
            foundations=self.foundations,
            stock=[card or next(spare) for card in self.stock],
            waste=self.waste,
            cells=self.cells,
            redeals=self.redeals,
        )

    def __str__(self) -> str:
        return _to_text(self)


def replay(board: Board, line: Iterable[Move | str] | str) -> Board:
    """The board after a line of moves. An illegal one raises an error that gives its number."""
    piles = board._thaw()
    for number, move in enumerate(parse_line(line) if isinstance(line, str) else line, 1):
        try:
            piles.play(move if isinstance(move, Move) else Move.parse(move))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"at move {number}, {error}") from None
    return Board._from_piles(piles)


def passes_for_unmarked_deal(board: Board) -> bool:
    """Whether a reader would take the board for a fresh deal that lacks its face-down marks."""
    game = get_game(board.game)
    has_opening_heights = tuple(map(len, board.columns)) == game.heights
    return has_opening_heights and any(game.face_down) and not any(board.face_down)


def _foundation_tops(position: Board | PartialBoard) -> list[Card]:
    """The top card of each foundation that has one."""
    return [card_of(suit, height) for suit, height in enumerate(position.foundations) if height]


def _to_text(position: Board | PartialBoard) -> str:
    lines = [f"Game: {position.game}"]
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        words = [f"<{card}>" if card else UNSEEN for card in column[:hidden]]
        lines.append(" ".join([*words, *map(str, column[hidden:])]) or "-")
    for label, pile in (
        ("Foundations", _foundation_tops(position)),
        ("Stock", position.stock),
        ("Waste", position.waste),
        ("Cells", position.cells),
    ):
        if pile:
            lines.append(f"{label}: {' '.join(str(card or UNSEEN) for card in pile)}")
    if position.redeals:
        lines.append(f"Redeals: {position.redeals}")
    return "\n".join(lines)


def _to_cards(cards: Iterable[int | str]) -> list[Card]:
    if isinstance(cards, str):
        cards = cards.split()
    if not isinstance(cards, Iterable):
        raise BoardError(f"a pile is a sequence of cards, not {quote(cards)}")
    return [Card.parse(card) if isinstance(card, str) else Card(card) for card in cards]


def _to_counts(values: Iterable[int], length: int, field: str) -> list[int]:
    counts = list(values) if isinstance(values, Iterable) else []
    if len(counts) != length or not all(isinstance(n, Integral) and n >= 0 for n in counts):
        raise BoardError(f"{field} must be {length} whole numbers, none of them negative")
    return [int(count) for count in counts]


def _to_redeals(used: int, game: Rules) -> int:
    if not isinstance(used, Integral) or used < 0:
        raise BoardError(f"redeals is how many have been used, not {quote(used)}")
    if game.redeals is not None and used > game.redeals:
        raise BoardError(
            f"{game.title} allows {counted(game.redeals, 'redeal')}, not {quote(used)}"
        )
    return 0 if game.redeals is None else int(used)


def _check_position(piles: Piles) -> None:
    game = piles.game
    if len(piles.columns) != game.column_count:
        raise BoardError(f"a board has {game.column_count} columns, not {len(piles.columns)}")
    if len(piles.cells) > game.cells:
        raise BoardError(
            f"{game.title} has {counted(game.cells, 'cell')}, "
            f"but the cells hold {counted(len(piles.cells), 'card')}"
        )
    if max(piles.foundations) > KING:
        raise BoardError(
            f"a foundation holds at most 13 cards, not {quote(max(piles.foundations))}"
        )
    check_one_deck(
        chain(
            *piles.columns,
            piles.stock,
            piles.waste,
            piles.cells,
            foundation_cards(piles.foundations),
        )
    )
    undealt = len(piles.stock) + len(piles.waste)
    if undealt and not game.has_stock:
        raise BoardError(f"{game.title} has no stock or waste")
    if undealt > game.stock_size:
        raise BoardError(
            f"the stock and waste hold {undealt} cards, "
            f"but in {game.title} they never hold more than {game.stock_size}"
        )
    for index, column in enumerate(piles.columns):
        hidden = piles.face_down[index]
        if hidden > len(column):
            raise BoardError(f"column {index + 1} has more face-down cards than cards")
        check_column(game, index + 1, hidden, column[hidden:])


def check_column(game: Rules, number: int, hidden: int, face_up: list[Card]) -> None:
    """Raise unless `game` can have a column of `hidden` face-down cards under `face_up`."""
    if hidden and not any(game.face_down):
        raise BoardError(f"column {number} has a face-down card, but {game.title} deals none")
    if game.keeps_runs:
        for parent, card in pairwise(face_up):
            if not lands_on(game, card, parent):
                raise BoardError(
                    f"column {number} has {card} on {parent}, but a {game.title} column "
                    f"always runs {_RUNS[game.direction]} {_RUNS[game.build]}"
                )
