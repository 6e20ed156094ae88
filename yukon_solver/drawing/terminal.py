"""A board in colour for a terminal, laid out as on a table."""

from collections.abc import Collection, Iterable

from rich.text import Text

from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import UNSEEN, Card, card_of

# Each card brings its own background, so it reads the same in a dark theme and in a light one.
_RED = "bold color(160) on color(231)"
_BLACK = "bold color(16) on color(231)"
_FACE_DOWN = "color(153) on color(24)"
_MARKED = "on color(220)"
_MARKED_FACE_DOWN = "color(24) on color(220)"
_CELL_WIDTH = 5
_PILE_CARDS_A_ROW = 15


def draw(
    board: Board | PartialBoard, *, symbols: bool = True, marked: Collection[Card] = ()
) -> Text:
    """`symbols` is False for a terminal that cannot show ♣♦♥♠. `marked` cards get a star."""
    game = board.rules
    tops = [
        _card(card_of(suit, height), symbols, marked) if height else _cell("-")
        for suit, height in zip(game.foundation_suits, board.foundations, strict=True)
    ]
    lines = [_row([Text("Foundations:"), *tops])]
    if game.cells:
        held = [_card(card, symbols, marked) for card in board.cells]
        free = [_cell("-")] * (game.cells - len(held))
        lines.append(_row([Text("Cells:".ljust(len("Foundations:"))), *held, *free]))
    if game.redeals is not None:
        lines.append(Text.assemble(f"Redeals: {board.redeals}", (f" of {game.redeals}", "dim")))
    piles = {"Stock:": board.stock} if game.has_stock else {}
    if game.stock == "waste":
        piles["Waste:"] = board.waste
    length = game.column_count if game.stock == "rows" else _PILE_CARDS_A_ROW
    for label, pile in piles.items():
        cards = [_small_card(card, symbols, marked) for card in pile] or [_cell("-")]
        for start in range(0, len(cards), length):
            margin = Text("...".rjust(len(label)) if start else label)
            lines.append(_row([margin, *cards[start : start + length]]))
    lines += [Text(), _row(_cell(str(number)) for number in range(1, len(board.columns) + 1))]
    for depth in range(max(1, *map(len, board.columns))):
        row = _row(
            _card(column[depth], symbols, marked, face_down=depth < hidden)
            if depth < len(column)
            else _cell("" if depth else "-")
            for column, hidden in zip(board.columns, board.face_down, strict=True)
        )
        lines.append(row)
    return Text("\n").join(lines)


def _row(cells: Iterable[Text]) -> Text:
    return Text(" ").join(cells)


def _cell(text: str) -> Text:
    return Text(text.center(_CELL_WIDTH), "dim")


def _small_card(card: Card | None, symbols: bool, marked: Collection[Card]) -> Text:
    if card is None:
        return Text(UNSEEN, _FACE_DOWN)
    face, style = card.face if symbols else str(card), _RED if card.is_red else _BLACK
    return Text(f"{face}*", f"{style} {_MARKED}") if card in marked else Text(face, style)


def _card(
    card: Card | None, symbols: bool, marked: Collection[Card], *, face_down: bool = False
) -> Text:
    face = _small_card(card, symbols, marked)
    if card in marked:
        text = "<" * face_down + face.plain
        return Text(text.rjust(_CELL_WIDTH), _MARKED_FACE_DOWN if face_down else face.style)
    if face_down:  # The brackets say so where there is no colour.
        return Text(f"<{face.plain}>".rjust(_CELL_WIDTH), _FACE_DOWN)
    return Text(f"{face.plain} ".rjust(_CELL_WIDTH), face.style)
