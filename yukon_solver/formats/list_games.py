"""The rows of a list that are more than a fresh deal: a board, moves made, or both."""

from contextlib import suppress
from typing import NamedTuple

from yukon_solver.dealing.orders import opening_deck
from yukon_solver.errors import BoardError, InputError, quote
from yukon_solver.formats import fully_known, read_text, write_board
from yukon_solver.formats.draft import Reading
from yukon_solver.formats.list_rows import Row
from yukon_solver.formats.played import Played, line_of
from yukon_solver.formats.words import Note, ignore_note
from yukon_solver.model.board import Board, PartialBoard, replay
from yukon_solver.model.listed import Listed, ListedBoard, ListedDeal
from yukon_solver.model.reveals import parse_step
from yukon_solver.support.text_input import cause_of


class GameRow(NamedTuple):
    """A board and the moves made since, which have not been checked."""

    start: Reading
    played: Played
    id: str | None
    place: str
    """Where it stands, for a message."""

    def position(self) -> Board | PartialBoard:
        """After the moves."""
        return position_after(self.start.position, self.played, self.place)

    def listed(self) -> Listed:
        """For the jobs that need to know every card."""
        position = self.position()
        try:
            board = fully_known(position)
        except InputError as error:
            raise fault_at(self.place, error) from None
        deck = opening_deck(board)
        return ListedDeal(deck, self.id, board.game) if deck else ListedBoard(board, self.id)


def position_after(start: Board | PartialBoard, played: Played, place: str) -> Board | PartialBoard:
    try:
        return replay(start, line_of(start, played)) if played else start
    except InputError as error:
        raise fault_at(place, error) from None


def read_row_board(board: object, game: str | None, by_rows: bool, note: Note) -> Reading:
    if isinstance(board, str):
        return read_text(board, game, None, by_rows, note)
    if not isinstance(board, dict):
        raise BoardError(f'"board" is a board\'s text or a JSON board, not {quote(board)}')
    from yukon_solver.formats.board_json import read_document

    return read_document(board, game, by_rows, note)


def check_board_beside(board: object, deal: ListedDeal) -> None:
    """`deal --json` prints both, in any format. A lone line beside a deal may be a remark."""
    is_board = isinstance(board, dict) or (isinstance(board, str) and "\n" in board.strip())
    if not is_board or board in (str(deal.board), write_board(deal.board, "deck-rows")):
        return
    if read_row_board(board, deal.game, False, ignore_note).position != deal.board:
        raise BoardError('the row has a deal and a "board" that differs from it: give only one')


def played_in(row: Row, plays_solutions: bool) -> Played:
    if row.played is not None:
        return row.played
    # In a table, that heading may as well stand over dates or counts.
    if cell := row.unused.get("played"):
        with suppress(InputError):
            parse_step(cell.replace(",", " ").partition(" ")[0])
            return cell
    if plays_solutions:
        return row.steps or row.unused.get("steps") or row.unused.get("line", "")
    return ""


def fault_at(place: str, error: InputError) -> BoardError:
    return BoardError(f"{place}: {cause_of(error)}")
