"""Plain lists, CSV and JSON Lines."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from yukon_solver.export.rows import Columns
from yukon_solver.formats.words import Note
from yukon_solver.pool import PoolDeal
from yukon_solver.support import tables


def write_list(
    deals: Iterable[PoolDeal], file: TextIO, *, seeds: bool, lines: bool, ids: bool, note: Note
) -> None:
    has_ids, to_cell = False, tables.cell_writer(file)
    for deal in deals:
        text = str(deal.seed) if seeds else deal.code
        if lines:
            text += f"\t{deal.line_text}"
        file.write(f"{text}\t{to_cell(deal.id)}\n" if ids else f"{text}\n")
        has_ids = has_ids or deal.id is not None
    if has_ids and not ids:
        note("The list leaves out the deals' ids: --ids adds them, as CSV and JSON Lines do.")


def write_csv(
    deals: Iterable[PoolDeal], file: TextIO, columns: Columns, *, spreadsheet: bool, note: Note
) -> None:
    """With `spreadsheet`, a seed or an id that a cell would alter is a formula for its text."""
    seed_at, id_at = map(columns.names.index, ("seed", "id"))
    at_risk: set[str] = set()

    def rows() -> Iterator[tables.Row]:
        for row in columns.rows(deals):
            seed, name = str(row[seed_at]), row[id_at]
            if len(seed) > tables.SPREADSHEET_DIGITS:
                at_risk.add("seeds")
                row[seed_at] = tables.for_spreadsheet(seed) if spreadsheet else seed
            if isinstance(name, str) and spreadsheet:
                row[id_at] = tables.for_spreadsheet(name)
            elif isinstance(name, str) and not tables.survives_a_spreadsheet(name):
                at_risk.add("ids")
            yield row

    if spreadsheet:
        tables.write_byte_order_mark(file)
    tables.write_csv(file, columns.names, rows())
    if at_risk and not spreadsheet:
        note(
            f"A spreadsheet would round or change some of the {at_risk.pop()}. "
            "To open them in one, export with --format spreadsheet."
        )
