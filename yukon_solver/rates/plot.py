"""The shares of deals won, lost and unknown against the node limit, or for several games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from yukon_solver.errors import counted
from yukon_solver.model.rules import get_game
from yukon_solver.rates.interval import format_difference, format_interval, format_share
from yukon_solver.rates.result import AnyRate, Difference, Rate
from yukon_solver.support.plotting import FAINT_INK, INK, LOST, UNKNOWN, WON, save_plot
from yukon_solver.support.storage import Output

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_Values = NDArray[np.float64]
_Interval = tuple[float, float]

_COLOURS = {"winnable": WON, "won": WON, "unknown": UNKNOWN, "unwinnable": LOST, "lost": LOST}


def plot_rates(rates: Sequence[AnyRate], output: Output) -> None:
    first = rates[0]
    if len(rates) == 1 and isinstance(first, Rate):
        save_plot(lambda: draw(first), output)
    else:
        save_plot(lambda: draw_bars(rates), output)


def draw_bars(rates: Sequence[AnyRate]) -> Figure:
    """A bar for each game, on the same deals, with the interval of the share won."""
    from matplotlib.figure import Figure

    differences = [(rate.game, rate.difference) for rate in rates if rate.difference]
    panels = [len(part) for part in (rates, differences) if part]
    figure = Figure(figsize=(10, 0.7 + len(panels) + 0.55 * sum(panels)), layout="constrained")
    axes, *below = figure.subplots(len(panels), height_ratios=panels, squeeze=False)[:, 0]
    if differences:
        _draw_differences(below[0], differences)
    deals = rates[0].deals
    rows, left = np.arange(len(rates)), np.zeros(len(rates))
    for name in rates[0].counts:
        shares = np.array([rate.counts[name] / deals for rate in rates])
        axes.barh(rows, shares, 0.62, left, color=_COLOURS[name], label=name)
        left += shares
    _draw_intervals(axes, [(rate.game, rate.interval) for rate in rates], format_interval)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    who = "a solver that sees every card" if isinstance(rates[0], Rate) else "play without peeking"
    title = f"Wins in {counted(deals, 'deal')}, with 95% intervals, for {who}"
    axes.set_title(title, loc="left", size=12, weight="bold", color=INK)
    figure.legend(loc="outside lower center", ncols=3, frameon=False, labelcolor=INK)
    return figure


def _draw_differences(axes: Axes, differences: Sequence[tuple[str, Difference]]) -> None:
    """On a scale of their own, since the bars hide a small difference."""
    _draw_intervals(axes, [(game, each.interval) for game, each in differences], format_difference)
    shares = [(each.gained - each.lost) / each.deals for _, each in differences]
    axes.plot(shares, range(len(shares)), "o", color=INK)
    axes.axvline(0, color=FAINT_INK, linewidth=0.8)
    axes.autoscale(axis="x")
    axes.xaxis.set_major_formatter(lambda share, _: f"{round(100 * share, 8):g}")
    against = get_game(differences[0][1].against).title
    title = f"Paired difference from {against}, in percentage points"
    axes.set_title(title, loc="left", size=12, weight="bold", color=INK)


def _draw_intervals(
    axes: Axes, games: Sequence[tuple[str, _Interval]], to_text: Callable[[_Interval], str]
) -> None:
    """A row for each game, with its name on the left and its interval's ends on the right."""
    rows = np.arange(len(games))
    low, high = np.array([interval for _, interval in games]).T
    axes.errorbar((low + high) / 2, rows, xerr=(high - low) / 2, fmt="none", color=INK, capsize=4)
    axes.set_yticks(rows, [get_game(game).title for game, _ in games])
    ends = axes.secondary_yaxis("right")
    ends.set_yticks(rows, [to_text(interval) for _, interval in games])
    for side in (axes, ends):
        side.tick_params(axis="y", length=0, colors=INK)
        side.spines[:].set_visible(False)
    axes.tick_params(axis="x", colors=FAINT_INK, labelsize=9)
    axes.set_ylim(len(games) - 0.55, -0.45)


def draw(rate: Rate) -> Figure:
    """All three shares as bands, and beside them the unknown share on a scale that shows it."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.6))
    bands, tail = figure.subplots(1, 2, width_ratios=(3, 2))
    figure.subplots_adjust(left=0.06, right=0.97, top=0.76, bottom=0.12, wspace=0.2)
    title = f"{get_game(rate.game).title}: {format_interval(rate.interval)} of deals can be won"
    detail = f"95% interval over {counted(rate.deals, 'deal')}, for a solver that sees every card"
    figure.text(0.06, 0.925, title, size=15, weight="bold", color=INK)
    figure.text(0.06, 0.87, detail, size=10.5, color=FAINT_INK)

    limits, won, lost = np.array(rate.effort, dtype=float).T
    limits = np.maximum(limits, 1)  # a logarithmic axis has no 0
    unknown = rate.deals - won - lost
    _draw_bands(bands, rate, limits, [count / rate.deals for count in (won, unknown, lost)])
    _draw_tail(tail, rate, limits, unknown / rate.deals)
    return figure


def _draw_bands(axes: Axes, rate: Rate, limits: _Values, shares: list[_Values]) -> None:
    counts = {"won": rate.winnable, "unknown": rate.unknown, "lost": rate.unwinnable}
    labels = [f"{name} {format_share(count, rate.deals)}" for name, count in counts.items()]
    axes.stackplot(limits, *shares, colors=(WON, UNKNOWN, LOST), labels=labels, linewidth=0)
    axes.set_ylim(0, 1)
    axes.legend(loc="lower right", reverse=True, framealpha=1, edgecolor="none", labelcolor=INK)
    _style(axes, "Verdicts", rate)


def _draw_tail(axes: Axes, rate: Rate, limits: _Values, unknown: _Values) -> None:
    floor = 0.5 / rate.deals  # below one deal, so that "none left" is on the axis
    shown = np.maximum(unknown, floor)
    axes.set_yscale("log")
    axes.fill_between(limits, floor, shown, color=UNKNOWN, linewidth=0)
    axes.plot(limits, np.where(unknown > 0, unknown, np.nan), color=FAINT_INK, linewidth=1.8)
    axes.set_ylim(floor, 1.15)
    axes.grid(color=FAINT_INK, alpha=0.18, linewidth=0.6)
    left = f"{counted(rate.unknown, 'deal')} left\nat {_short(rate.max_nodes)} nodes"
    axes.text(0.04, 0.05, left, transform=axes.transAxes, color=INK)
    _style(axes, "Still unknown (log scale)", rate)


def _style(axes: Axes, title: str, rate: Rate) -> None:
    axes.set_title(title, loc="left", size=11, color=INK)
    axes.set_xscale("log")
    axes.set_xlim(1, max(rate.max_nodes, 2))
    axes.set_xlabel("Search nodes allowed for each deal", color=FAINT_INK)
    axes.xaxis.set_major_formatter(lambda nodes, _: _short(nodes))
    axes.yaxis.set_major_formatter(
        lambda share, _: f"{share * 100:.8f}".rstrip("0").rstrip(".") + "%"
    )
    axes.minorticks_off()
    axes.tick_params(colors=FAINT_INK, labelsize=9)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(FAINT_INK)


def _short(number: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if number >= size:
            return f"{number / size:g}{letter}"
    return f"{number:g}"
