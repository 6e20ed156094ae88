"""A board as an SVG picture, for notebooks."""

from collections.abc import Collection, Iterator, Sequence
from textwrap import wrap

from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import SUIT_SYMBOLS, UNSEEN, Card, card_of

_CARD_WIDTH, _CARD_HEIGHT = 60, 84
_MARGIN = 16
_COLUMN_PITCH = _CARD_WIDTH + 12
_FACE_UP_STEP, _FACE_DOWN_STEP = 24, 17
_LABEL_HEIGHT = 26
_TITLE_HEIGHT, _TITLE_PITCH = 28, 16
_TITLE_SIZE, _SMALLEST_TITLE_SIZE = 20, 12
_LETTERS_AN_EM = 1.7
_CHIPS_A_ROW, _NARROWEST_CHIP, _CHIP_HEIGHT = 15, 32, 22

_FELT, _CHALK = "#1d6b45", "#cfe8d9"
_PAPER, _RED, _BLACK = "#ffffff", "#c81e2b", "#1a1a1a"
_BACK, _BACK_INK = "#27508f", "#c9d9f2"
_MARK = "#ffc400"
_AS_TEXT = "\ufe0e"  # Keeps a suit symbol from being drawn as an emoji.


def draw(board: Board | PartialBoard, *, marked: Collection[Card] = ()) -> str:
    """`marked` cards in the columns, stock and waste get a yellow frame."""
    game = board.rules
    suits = len(board.foundations)
    places = max(game.column_count, game.cells + suits)
    width = _left(places - 1) + _CARD_WIDTH + _MARGIN
    shapes = list(_title(game.title, width))
    # A bare name may fit beside the foundations.
    title_width = len(game.title) * _TITLE_SIZE / _LETTERS_AN_EM
    has_room = title_width + _MARGIN < (places - suits) * _COLUMN_PITCH
    y = _MARGIN
    if game.cells or game.changes or not has_room:
        y += _TITLE_HEIGHT + (len(shapes) - 1) * _TITLE_PITCH
    for index in range(game.cells):
        held = board.cells[index : index + 1]
        shapes.append(_face_up(held[0], _left(index), y) if held else _space(_left(index), y, ""))
    for index, (suit, height) in enumerate(
        zip(game.foundation_suits, board.foundations, strict=True)
    ):
        x = _left(places - suits + index)
        top = card_of(suit, height) if height else None
        shapes.append(_face_up(top, x, y) if top else _space(x, y, _pip(suit)))
    y += _CARD_HEIGHT
    # Each row of such a stock stands over the columns that it will be dealt to.
    is_rows = game.stock == "rows"
    chips = (
        game.column_count
        if is_rows
        else min(_CHIPS_A_ROW, places * _COLUMN_PITCH // _NARROWEST_CHIP)
    )
    pitch = _COLUMN_PITCH if is_rows else (width - 2 * _MARGIN + 2) / chips
    for label, pile in _undealt(board):
        y += _LABEL_HEIGHT
        shapes.append(_text(_MARGIN, y - 7, label, _CHALK, anchor="start"))
        shapes += _chips(pile, y, chips, pitch, marked)
        y += -(-len(pile) // chips) * _CHIP_HEIGHT
    y += _LABEL_HEIGHT
    bottom = y + _CARD_HEIGHT
    for index, (column, hidden) in enumerate(zip(board.columns, board.face_down, strict=True)):
        x, card_y = _left(index), y
        shapes.append(_text(x + _CARD_WIDTH // 2, y - 7, str(index + 1), _CHALK))
        if not column:
            shapes.append(_space(x, y, ""))
        for depth, card in enumerate(column):
            bottom = max(bottom, card_y + _CARD_HEIGHT)
            if card and depth >= hidden:
                shapes.append(_face_up(card, x, card_y))
            else:
                shapes.append(_face_down(card, x, card_y))
            if card and card in marked:
                shapes.append(_frame(card, x, card_y, _CARD_WIDTH, _CARD_HEIGHT))
            card_y += _FACE_DOWN_STEP if depth < hidden else _FACE_UP_STEP
    height = bottom + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" font-weight="600" '
        f'role="img" aria-label="A {game.title} board">'
        f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>{"".join(shapes)}</svg>'
    )


def _title(title: str, width: int) -> Iterator[str]:
    """Smaller if it is long, and then on several lines."""
    room = _LETTERS_AN_EM * (width - 2 * _MARGIN)
    size = max(_SMALLEST_TITLE_SIZE, min(_TITLE_SIZE, int(room / len(title))))
    for index, line in enumerate(wrap(title, int(room / size), break_on_hyphens=False)):
        y = _MARGIN + 18 + index * _TITLE_PITCH
        yield _text(_MARGIN, y, line, _CHALK, size=size, anchor="start")


def _undealt(board: Board | PartialBoard) -> Iterator[tuple[str, Sequence[Card | None]]]:
    """The stock and waste, where the game has them, after their labels."""
    game = board.rules
    if game.stock == "rows":
        yield f"Stock, next row first ({len(board.stock)})", board.stock
    elif game.stock == "waste":
        used = "" if game.redeals is None else f"; {board.redeals} of {game.redeals} redeals used"
        used = "; no redeal" if game.redeals == 0 else used
        yield f"Stock, next card first ({len(board.stock)}){used}", board.stock
        yield f"Waste, top card last ({len(board.waste)})", board.waste


def _left(column: int) -> int:
    return _MARGIN + column * _COLUMN_PITCH


def _pip(suit: int) -> str:
    return SUIT_SYMBOLS[suit] + _AS_TEXT


def _face(card: Card | None) -> str:
    return card.face + _AS_TEXT if card else UNSEEN


def _ink(card: Card | None) -> str:
    return _RED if card and card.is_red else _BLACK


def _text(x: float, y: int, text: str, ink: str, *, size: int = 13, anchor: str = "middle") -> str:
    return (
        f'<text x="{x:g}" y="{y}" fill="{ink}" font-size="{size}" text-anchor="{anchor}">'
        f"{text}</text>"
    )


def _outline(x: int, y: int, fill: str, stroke: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" '
        f'fill="{fill}" stroke="{stroke}"/>'
    )


def _frame(card: Card, x: float, y: int, width: float, height: int) -> str:
    return (
        f'<rect x="{x:g}" y="{y}" width="{width:g}" height="{height}" rx="5" fill="{_MARK}" '
        f'fill-opacity="0.3" stroke="{_MARK}" stroke-width="3" data-marked="{card}"/>'
    )


def _space(x: int, y: int, mark: str) -> str:
    centre = x + _CARD_WIDTH // 2
    return _outline(x, y, "none", _CHALK) + _text(centre, y + 53, mark, _CHALK, size=30)


def _face_up(card: Card, x: int, y: int) -> str:
    return (
        _outline(x, y, _PAPER, "#777777")
        + _text(x + 5, y + 18, _face(card), _ink(card), size=17, anchor="start")
        + _text(x + _CARD_WIDTH // 2, y + 66, _pip(card.suit), _ink(card), size=40)
    )


def _face_down(card: Card | None, x: int, y: int) -> str:
    name = _text(x + 5, y + 13, _face(card), _BACK_INK, size=11, anchor="start")
    return _outline(x, y, _BACK, _BACK_INK) + name


def _chips(
    pile: Sequence[Card | None], top: int, length: int, pitch: float, marked: Collection[Card]
) -> Iterator[str]:
    """Every card of a pile, small, in reading order."""
    width = min(pitch - 2, _CARD_WIDTH)
    for index, card in enumerate(pile):
        row, place = divmod(index, length)
        x, y = _MARGIN + place * pitch, top + row * _CHIP_HEIGHT
        yield (
            f'<rect x="{x:g}" y="{y}" width="{width:g}" height="{_CHIP_HEIGHT - 2}" rx="3" '
            f'fill="{_PAPER}"/>'
        )
        yield _text(x + width / 2, y + 14, _face(card), _ink(card), size=11)
        if card and card in marked:
            yield _frame(card, x, y, width, _CHIP_HEIGHT - 2)
