"""Plain lists and CSV."""

import csv
from collections.abc import Iterable
from typing import TextIO

from yukon_solver.export.rows import SEED, column_names, rows
from yukon_solver.formats.words import Note
from yukon_solver.pool import PoolDeal

_SPREADSHEET_DIGITS = 15
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_list(deals: Iterable[PoolDeal], file: TextIO, *, seeds: bool, lines: bool) -> None:
    for deal in deals:
        name = deal.seed if seeds else deal.code
        file.write(f"{name}\t{deal.line_text}\n" if lines else f"{name}\n")


def write_csv(
    deals: Iterable[PoolDeal], file: TextIO, *, lines: bool, spreadsheet: bool, note: Note
) -> None:
    """With `spreadsheet`, a seed too long for a cell's number is a formula for its text."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(column_names(lines))
    has_long_seeds = False
    for row in rows(deals, lines):
        cells = [_as_text(cell) for cell in row]
        if len(str(row[SEED])) > _SPREADSHEET_DIGITS:
            has_long_seeds = True
            if spreadsheet:
                cells[SEED] = f'="{row[SEED]}"'
        writer.writerow(cells)
    if has_long_seeds and not spreadsheet:
        note(
            f"Some seeds have more than {_SPREADSHEET_DIGITS} digits, which a spreadsheet would "
            "round. To open them in one, export with --format spreadsheet."
        )


def _as_text(cell: object) -> object:
    """No real tier or line starts like a formula, but a pool from elsewhere may hold anything."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
