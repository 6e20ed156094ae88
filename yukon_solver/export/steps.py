"""A line as a front end animates it: where each move starts and ends, and how much it carries."""

from dataclasses import replace

from yukon_solver.model.board import Board
from yukon_solver.model.cards import SUITS, Card
from yukon_solver.model.moves import Move
from yukon_solver.model.reveals import turned_up

Step = dict[str, str | int]


def steps_of(board: Board, line: tuple[Move, ...]) -> list[Step]:
    """A step for each move. A card keeps its cell, and enters the leftmost free one."""
    piles = board._thaw()
    cells: dict[Card, str] = {}
    steps: list[Step] = []
    for move in line:
        stock, waste, hidden = len(piles.stock), len(piles.waste), list(piles.face_down)
        step: Step = {"move": str(move)}
        if move.card is None:
            piles.play(move)
            ends = ("stock", "waste") if stock else ("waste", "stock")
            count = abs(len(piles.waste) - waste)
            steps.append(step | {"from": ends[0], "to": ends[1], "count": count})
            continue
        card, foundation = move.card, f"foundation-{SUITS[move.card.suit]}"
        source = next((at for at, column in enumerate(piles.columns) if card in column), None)
        if source is None:
            step["from"] = "waste" if card in piles.waste else cells.pop(card, foundation)
        else:
            step["from"] = f"column-{source + 1}"
        if move.to_cell:
            step["to"] = cells[card] = _free_cell(cells)
        else:
            step["to"] = foundation if move.column is None else f"column-{move.column}"
        column = [card] if source is None else piles.columns[source]
        step["count"] = len(column) - column.index(card)
        piles.play(move)
        if piles.face_down != hidden:
            step["turns_up"] = str(turned_up(replace(piles, face_down=hidden), piles)[0])
        steps.append(step)
    return steps


def _free_cell(cells: dict[Card, str]) -> str:
    names = (f"cell-{number}" for number in range(1, len(cells) + 2))
    return next(name for name in names if name not in cells.values())
