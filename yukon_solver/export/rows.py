"""The columns that CSV and SQLite share."""

from collections.abc import Iterable, Iterator

from yukon_solver.pool import PoolDeal

Row = list[int | float | str | None]

_COLUMNS = ("position", "seed", "code", "moves", "difficulty", "tier", "line")
SEED = _COLUMNS.index("seed")


def column_names(lines: bool) -> tuple[str, ...]:
    return _COLUMNS if lines else _COLUMNS[:-1]


def rows(deals: Iterable[PoolDeal], lines: bool) -> Iterator[Row]:
    """Seeds are text: half of them do not fit a signed 64-bit integer, and most no float."""
    for position, deal in enumerate(deals):
        seed = None if deal.seed is None else str(deal.seed)
        row: Row = [position, seed, deal.code, deal.moves, deal.difficulty, deal.tier]
        yield [*row, deal.line_text] if lines else row
