"""The plot and the table, which are checked before the solving and written after it."""

import os
from collections.abc import Iterable, Sequence

from yukon_solver.errors import InputError
from yukon_solver.formats.words import Note
from yukon_solver.rates.blocks import Details
from yukon_solver.rates.result import AnyRate
from yukon_solver.rates.table import Source, write_table
from yukon_solver.support.plotting import plot_path
from yukon_solver.support.storage import checked_output, is_same_file, to_path

FileName = str | os.PathLike[str]


class Outputs:
    def __init__(self, plot: FileName | None, table: FileName | None, deadlocks: bool) -> None:
        if deadlocks and table is None:
            raise InputError("the sizes of deadlocks go into a table: name one with --table")
        self.plot = None if plot is None else plot_path(plot)
        self.table = None if table is None else checked_output(table, "table", (".csv", ".jsonl"))
        self.details = Details(effort=table is not None, deadlocks=bool(deadlocks))

    def spare(self, files: Iterable[object]) -> None:
        """Raise if an output would replace one of the run's own files."""
        for file in files:
            for kind, path in (("plot", self.plot), ("table", self.table)):
                if (
                    path
                    and isinstance(file, str | os.PathLike)
                    and is_same_file(path, to_path(file))
                ):
                    raise InputError(f"the {kind} would replace {file}: choose another name")

    def write(self, rates: Sequence[AnyRate], sources: Sequence[Source], note: Note) -> None:
        if self.table:
            write_table(self.table, sources, self.details, note)
        if self.plot:
            from yukon_solver.rates.plot import plot_rates

            plot_rates(rates, self.plot)
