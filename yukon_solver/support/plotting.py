"""What every plot shares. Matplotlib is imported only when one is drawn."""

import os
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from yukon_solver.support.extras import require_extra
from yukon_solver.support.storage import Output, to_path

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# These stay apart for colour-blind readers and in grey.
WON, UNKNOWN, LOST = "#2a7f9e", "#d9dde1", "#d9692e"
INK, FAINT_INK = "#1f2933", "#616e7c"

_MAKER = "yukon-solver"
# With no date in it, the same result gives the same file.
_METADATA: dict[str, dict[str, str | None]] = {
    ".png": {"Software": _MAKER},
    ".svg": {"Creator": _MAKER, "Date": None},
    ".pdf": {"Creator": _MAKER, "CreationDate": None},
}
# Only where Matplotlib puts the name: a document that merely holds a plot is not one.
_OUR_HEAD = re.compile(
    rb"(?s)\x89PNG.{1,99}tEXtSoftware\0%b|<\?xml.{1,999}<dc:title>%b<" % ((_MAKER.encode(),) * 2)
)
_OUR_TAIL = re.compile(rb"/Creator \(%b\)[^>]{0,200}>>\s+endobj\s+xref" % _MAKER.encode())


def plot_output(name: str | os.PathLike[str], overwrite: bool) -> Output:
    """Raise now, before a long job, if the plot could not be made after it."""
    require_extra("plot", "matplotlib", "a plot")
    return Output(to_path(name), overwrite, _is_our_plot).check("plot", list(_METADATA))


def save_plot(draw: Callable[[], "Figure"], output: Output) -> None:
    import matplotlib

    suffix = output.path.suffix.lower()
    with matplotlib.rc_context({"svg.hashsalt": _MAKER}), output.writing() as scratch:
        draw().savefig(scratch, format=suffix[1:], dpi=160, metadata=_METADATA[suffix])


def _is_our_plot(head: bytes, tail: bytes) -> bool:
    return bool(_OUR_HEAD.match(head) or _OUR_TAIL.search(tail))
