"""A game as a front end records it: the steps that an export has, each from a pile to a pile."""

import re
from collections.abc import Iterable, Mapping

from yukon_solver.errors import IllegalMoveError, MoveError, counted, quote
from yukon_solver.formats.json_text import Number
from yukon_solver.model.board import Board
from yukon_solver.model.cards import Card, card_of
from yukon_solver.model.moves import DRAW, REDEAL, Move, Source, format_line

_PILE = re.compile(r"stock|waste|columns|(column|cell)-([1-9][0-9]?)|foundation-[CDHS][2-8]?")

_Cells = dict[str, Card]
"""By the cell's name, since a card stays in the cell that it entered."""


def line_of_steps(board: Board, steps: Iterable[object]) -> str:
    """The steps as moves. One that gives both its move and its piles has to agree with itself."""
    places = zip(board.cell_places, board.cells, strict=True)
    cells = {f"cell-{place + 1}": card for place, card in places}
    moves = []
    for number, step in enumerate(steps, 1):
        try:
            move, board = _take(board, step if isinstance(step, dict) else {"move": step}, cells)
        except IllegalMoveError as error:
            raise error.at_move(number) from None
        except MoveError as error:
            raise MoveError(f"step {number}: {error}") from None
        moves.append(move)
    return format_line(moves)


def _take(board: Board, step: Mapping[str, object], cells: _Cells) -> tuple[Move, Board]:
    text = step.get("move")
    named = None if text is None else Move.parse(text)  # type: ignore[arg-type]
    if named and None in (step.get("from"), step.get("to"), step.get("count")):
        after = board.play(named)
        _track_cells(cells, board, after, named.card)
        return named, after
    origin, target = _pile(step, "from"), _pile(step, "to")
    count = _count(step.get("count"))
    move = _move_between(board, origin, target, count or 1, cells)
    after = board.play(named or move)
    if named and after != board.play(move):
        raise IllegalMoveError(f"{named} is not the step from {origin[0]} to {target[0]}")
    turned = abs(len(board.stock) - len(after.stock))
    if move.stock_action and count not in (None, turned):
        raise IllegalMoveError(f"the {move} turns {counted(turned, 'card')}, not {count}")
    cells.pop(origin[0], None)
    if move.to_cell and move.card:
        cells[target[0]] = move.card
    return named or move, after


def _pile(step: Mapping[str, object], key: str) -> re.Match[str]:
    name = step.get(key)
    if name is None:
        raise MoveError('a step has a "move", or "from" and "to"')
    if not (isinstance(name, str) and (pile := _PILE.fullmatch(name))):
        raise MoveError(
            f"{quote(name)} is not a pile: write column-3, foundation-H, cell-1, stock or waste"
        )
    return pile


def _count(value: object) -> int | None:
    if value is None:
        return None
    if not (isinstance(value, Number) and re.fullmatch(r"[1-9][0-9]{0,2}(\.0)?", value.text)):
        raise MoveError(f"{quote(value)} is not a count of cards")
    return int(float(value.text))


def _move_between(
    board: Board, origin: re.Match[str], target: re.Match[str], count: int, cells: _Cells
) -> Move:
    rules = board.rules
    if (origin[0], target[0]) == ("stock", "columns" if rules.stock == "rows" else "waste"):
        return DRAW
    if (origin[0], target[0]) == ("waste", "stock"):
        return REDEAL
    source, movable = _movable(board, origin, cells)
    if count > len(movable):
        raise IllegalMoveError(f"{origin[0]} does not have {counted(count, 'card')} to move")
    card = movable[-count]
    lifted = count if isinstance(source, int) else None
    if target[1] == "column" and int(target[2]) <= rules.column_count:
        return Move(card, int(target[2]), source=source, count=lifted)
    if target[1] == "cell" and int(target[2]) <= rules.cells and target[0] not in cells:
        return Move(card, to_cell=True, source=source, count=lifted)
    if target[0].startswith(f"foundation-{str(card)[-1]}"):
        return Move(card, source=source, count=lifted)
    raise IllegalMoveError(f"{card} cannot go to {target[0]}")


def _movable(
    board: Board, pile: re.Match[str], cells: _Cells
) -> tuple[Source | None, tuple[Card, ...]]:
    """The pile as a move's source, and those of its cards that a move could lift."""
    rules = board.rules
    if pile[1] == "column" and (column := int(pile[2])) <= rules.column_count:
        return column, board.columns[column - 1][board.face_down[column - 1] :]
    if pile[0] == "waste":
        return "W", board.waste[-1:]
    if pile[0] in cells:
        return "C", (cells[pile[0]],)
    for place, height in enumerate(board.foundations):
        if height:
            top, copy = card_of(rules.foundation_suits[place], height), place // rules.suits + 1
            if pile[0] == f"foundation-{str(top)[-1]}{copy if copy > 1 else ''}":
                return "F", (top,)
    return None, ()


def _track_cells(cells: _Cells, before: Board, after: Board, card: Card | None) -> None:
    """For a move that names no cell: it enters the leftmost free one, or leaves the left copy."""
    names = [f"cell-{number}" for number in range(1, before.rules.cells + 1)]
    if card and len(after.cells) > len(before.cells):
        cells[next(name for name in names if name not in cells)] = card
    elif len(after.cells) < len(before.cells):
        del cells[next(name for name in names if cells.get(name) == card)]
