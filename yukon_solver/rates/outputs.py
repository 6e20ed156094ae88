"""The plot and the table, which are checked before the solving and written after it."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from yukon_solver.errors import InputError, join_words
from yukon_solver.extras import require_extra
from yukon_solver.formats.words import Note
from yukon_solver.rates.blocks import Details
from yukon_solver.rates.result import AnyRate
from yukon_solver.rates.table import Source, write_table
from yukon_solver.storage import is_same_file, to_path, write_errors

FileName = str | os.PathLike[str]


class Outputs:
    def __init__(self, plot: FileName | None, table: FileName | None, deadlocks: bool) -> None:
        if deadlocks and table is None:
            raise InputError("the sizes of deadlocks go into a table: name one with --table")
        if plot is not None:
            require_extra("plot", "matplotlib", "a plot")
        self.plot = _checked(plot, "plot", (".png", ".svg", ".pdf"))
        self.table = _checked(table, "table", (".csv", ".jsonl"))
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


def _checked(name: FileName | None, kind: str, endings: Sequence[str]) -> Path | None:
    if name is None:
        return None
    path = to_path(name)
    if path.suffix.lower() not in endings:
        raise InputError(
            f"a {kind}'s name must end in {join_words(endings, 'or')}, which {path} does not"
        )
    if path.is_dir():
        raise InputError(f"cannot write {path}: it is a folder")
    with write_errors(path), tempfile.TemporaryFile(dir=path.parent):
        return path
