"""What every plot shares. Matplotlib is imported only when one is drawn."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from yukon_solver.support.extras import require_extra
from yukon_solver.support.storage import checked_output, replacing, single_writer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# These stay apart for colour-blind readers and in grey.
WON, UNKNOWN, LOST = "#2a7f9e", "#d9dde1", "#d9692e"
INK, FAINT_INK = "#1f2933", "#616e7c"

# With no date in it, the same result gives the same file.
_METADATA: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}


def plot_path(name: str | os.PathLike[str]) -> Path:
    """Raise now, before a long job, if the plot could not be made after it."""
    require_extra("plot", "matplotlib", "a plot")
    return checked_output(name, "plot", list(_METADATA))


def save_plot(draw: Callable[[], "Figure"], path: Path) -> None:
    import matplotlib

    suffix = path.suffix.lower()
    with (
        matplotlib.rc_context({"svg.hashsalt": "yukon-solver"}),
        single_writer(path),
        replacing(path) as scratch,
    ):
        draw().savefig(scratch, format=suffix[1:], dpi=160, metadata=_METADATA[suffix])
