"""The plot, table and summary, which are checked before the solving and written after it."""

import os
from collections.abc import Sequence

from yukon_solver.errors import InputError
from yukon_solver.formats.words import Note
from yukon_solver.rates.blocks import Details
from yukon_solver.rates.files import Measure
from yukon_solver.rates.result import AnyRate
from yukon_solver.rates.summary import summary_output, write_summary
from yukon_solver.rates.table import table_output, write_table
from yukon_solver.support.plotting import plot_output
from yukon_solver.support.storage import is_same_file, to_path

FileName = str | os.PathLike[str]


class Outputs:
    def __init__(
        self,
        plot: FileName | None,
        table: FileName | None,
        summary: FileName | None,
        *,
        own_files: Sequence[object],
        overwrite: bool,
        deadlocks: bool = False,
    ) -> None:
        """Not even `overwrite` lets an output replace one of the run's `own_files`."""
        if deadlocks and table is None:
            raise InputError("the sizes of deadlocks go into a table: name one with --table")
        taken = [to_path(file) for file in own_files if isinstance(file, str | os.PathLike)]
        for kind, name in (("plot", plot), ("table", table), ("summary", summary)):
            if name is not None:
                for file in taken:
                    if is_same_file(to_path(name), file):
                        raise InputError(f"the {kind} would replace {file}: choose another name")
                taken.append(to_path(name))
        self.plot = None if plot is None else plot_output(plot, overwrite)
        self.table = None if table is None else table_output(table, overwrite)
        self.summary = None if summary is None else summary_output(summary, overwrite)
        self.details = Details(effort=table is not None, deadlocks=bool(deadlocks))

    def write(self, rates: Sequence[AnyRate], measures: Sequence[Measure], note: Note) -> None:
        if self.table:
            write_table(self.table, measures, self.details, note)
        if self.summary:
            write_summary(self.summary, rates)
        if self.plot:
            from yukon_solver.rates.plot import plot_rates

            plot_rates(rates, self.plot)
