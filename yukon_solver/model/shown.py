"""How a position shows itself. The pictures are built on the model, so they are imported late."""

from typing import TYPE_CHECKING, cast

from yukon_solver.model.cards import STANDARD_DECK, UNSEEN, Card, card_of

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult

    from yukon_solver.model.board import Board, PartialBoard

_FACE_UP: dict[int | None, str] = {card: str(Card(card)) for card in STANDARD_DECK}
_FACE_DOWN = {card: f"<{name}>" for card, name in _FACE_UP.items()}
_FACE_UP[None] = _FACE_DOWN[None] = UNSEEN


class Shown:
    """The pictures of a position, for a terminal and a notebook."""

    __slots__ = ()

    def show(self) -> None:
        """Draw the board in colour on the terminal."""
        from rich.console import Console

        Console(soft_wrap=True).print(self)

    def __rich_console__(self, console: "Console", options: "ConsoleOptions") -> "RenderResult":
        from yukon_solver.drawing import terminal

        yield terminal.draw(cast("Board | PartialBoard", self), symbols=not options.ascii_only)

    def _repr_svg_(self) -> str:
        from yukon_solver.drawing import svg

        return svg.draw(cast("Board | PartialBoard", self))


def plain_text(position: "Board | PartialBoard") -> str:
    """One column a line, and then the other piles: the `text` format."""
    lines = [f"Game: {position.game}"]
    face_up, face_down = _FACE_UP.__getitem__, _FACE_DOWN.__getitem__
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        words = [*map(face_down, column[:hidden]), *map(face_up, column[hidden:])]
        lines.append(" ".join(words) or "-")
    raised = zip(position.rules.foundation_suits, position.foundations, strict=True)
    tops = [card_of(suit, height) for suit, height in raised if height]
    for label, pile in (
        ("Foundations", tops),
        ("Stock", position.stock),
        ("Waste", position.waste),
        ("Cells", position.cells),
    ):
        if pile:
            lines.append(f"{label}: {' '.join(map(face_up, pile))}")
    if position.redeals:
        lines.append(f"Redeals: {position.redeals}")
    if position.seen_stock:
        lines.append("Seen: stock")
    return "\n".join(lines)
