"""A review's curve, with its setbacks."""

from typing import TYPE_CHECKING

from yukon_solver.analysis.chances.reviews import Review
from yukon_solver.support.plotting import FAINT_INK, INK, LOST, WON

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MARKS = {"mistake": ("v", LOST), "bad luck": ("o", FAINT_INK)}
_MOST_LABELS = 5


def draw_review(review: Review, title: str) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(10, 4.6), layout="constrained")
    axes, curve = figure.subplots(), review.curve
    counts = range(len(curve))
    low, high = zip(*(share.interval for share in curve), strict=True)
    axes.fill_between(counts, low, high, color=WON, alpha=0.2, linewidth=0, label="95% interval")
    shares = [share.winnable for share in curve]
    axes.plot(counts, shares, ".-", color=WON, markersize=3, label="arrangements that can be won")
    for kind, (marker, colour) in _MARKS.items():
        if falls := [(one.number, one.after) for one in review.setbacks if one.kind == kind]:
            axes.scatter(
                *zip(*falls, strict=True), marker=marker, color=colour, label=kind, zorder=3
            )
    for setback in review.setbacks:
        colour = _MARKS[setback.kind][1]
        axes.vlines(setback.number, setback.after, setback.before, color=colour, linewidth=1)
    for setback in review.setbacks[:_MOST_LABELS]:
        is_mistake = setback.kind == "mistake"
        axes.annotate(
            str(setback.move) if is_mistake else " ".join(map(str, setback.turned_up)),
            (setback.number, setback.after),
            xytext=(-7, 0),
            textcoords="offset points",
            ha="right",
            va="center",
            color=_MARKS[setback.kind][1],
        )
    if review.losing_move:
        label = "the losing move, as the cards lay"
        axes.axvline(review.losing_move, color=LOST, linestyle=":", linewidth=1.5, label=label)
    heading = f"{title}: the odds as the player could know them, a ceiling"
    axes.set_title(heading, loc="left", size=12, weight="bold", color=INK)
    axes.set_xlabel("Moves played", color=FAINT_INK)
    axes.set_xlim(0, 1.02 * max(1, len(review.moves)))
    axes.set_ylim(-0.04, 1.04)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    axes.tick_params(colors=FAINT_INK, labelsize=9)
    axes.grid(axis="y", color=FAINT_INK, alpha=0.18, linewidth=0.6)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(FAINT_INK)
    figure.legend(
        loc="outside lower center",
        ncols=3 if review.losing_move else 4,
        frameon=False,
        labelcolor=INK,
    )
    return figure
