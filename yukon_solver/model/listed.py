"""What a list holds: fresh deals, games in progress, and rows that cannot be used."""

from typing import NamedTuple

from yukon_solver.model.board import Board


class ListedDeal(NamedTuple):
    deck: bytes
    """In our dealing order."""
    id: str | None
    game: str

    @property
    def board(self) -> Board:
        return Board.from_deck(self.deck, self.game)


class ListedBoard(NamedTuple):
    """A position that no deck deals."""

    board: Board
    id: str | None

    @property
    def game(self) -> str:
        return self.board.game


class BadRow(NamedTuple):
    """Stands for a row in a run that keeps going."""

    id: str | None
    error: str


Listed = ListedDeal | ListedBoard


def for_engine(listed: Listed) -> bytes | Board:
    """The deck where there is one, since the engine deals a great many at once."""
    return listed.deck if isinstance(listed, ListedDeal) else listed.board
