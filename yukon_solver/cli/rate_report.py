"""Rates as `rate` prints them for a person."""

from collections.abc import Sequence

from yukon_solver.errors import counted, printable
from yukon_solver.model.rules import get_game
from yukon_solver.rates.interval import format_difference, format_interval, format_share
from yukon_solver.rates.result import AnyRate, Rate

_LONGEST_SEEDS = 40
_ORDER = ("winnable", "unwinnable", "unknown", "won", "lost")


def report(rate: AnyRate) -> str:
    allowance = ", allowing for the unknowns" if isinstance(rate, Rate) else ""
    lines = [
        f"{get_game(rate.game).title}, {_origin(rate)}",
        *(_row(name, rate.counts[name], rate.deals) for name in _ORDER if name in rate.counts),
        f"Rate: {format_interval(rate.interval)} (95% interval{allowance})",
    ]
    if isinstance(rate, Rate) and rate.certified is not None:
        left = rate.unwinnable - rate.certified
        lines.append(
            f"Certified: {rate.certified:,} of the {rate.unwinnable:,} unwinnable"
            + (f"; {left:,} got no certificate within the limits." if left else ".")
        )
    return "\n".join([*lines, _method([rate])])


def comparison(rates: Sequence[AnyRate]) -> str:
    names = [name for name in (*_ORDER, "certified") if name in rates[0].to_json()]
    rows = [["game", *names, "95% interval"]]
    for rate in rates:
        counts = (f"{rate.to_json()[name]:,}" for name in names)
        rows.append([rate.game, *counts, format_interval(rate.interval)])
    return "\n".join([_origin(rates[0]), *_aligned(rows), *_differences(rates), _method(rates)])


def _differences(rates: Sequence[AnyRate]) -> list[str]:
    rows = [[f"against {rates[0].game}", "gained", "lost", "points", "95% interval, paired"]]
    for rate in rates:
        if change := rate.difference:
            net = change.gained - change.lost
            points = ("+" if net > 0 else "") + format_share(net, rate.deals).removesuffix("%")
            counts = f"{change.gained:,}", f"{change.lost:,}"
            rows.append([rate.game, *counts, points, format_difference(change.interval)])
    return ["", *_aligned(rows), ""] if rows[1:] else []


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Each row is a game, some counts and an interval."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([game.ljust(widths[0]), *map(str.rjust, counts, widths[1:]), interval])
        for game, *counts, interval in rows
    ]


def _row(name: str, count: int, deals: int) -> str:
    number = f"{count:,}".rjust(len(f"{deals:,}"))
    share = format_share(count, deals).rjust(len(format_share(deals, deals)))
    return f"  {name:<10}  {number}  {share}"


def _origin(rate: AnyRate) -> str:
    deals = counted(rate.deals, "deal")
    if rate.seeds is None:
        return f"{deals} from a list"
    seeds = f", seeds {printable(rate.seeds)}" if len(rate.seeds) <= _LONGEST_SEEDS else ""
    return f"{deals} from the {rate.dealer} dealer{seeds}"


def _method(rates: Sequence[AnyRate]) -> str:
    if not isinstance(rates[0], Rate):
        return "Each deal was played once, with no sight of the hidden cards and no undo."
    limits = dict.fromkeys(map(_limits, rates))
    return f"Limits: {', or '.join(limits)} a deal. The solver sees every card."


def _limits(rate: AnyRate) -> str:
    seconds = "" if rate.max_seconds is None else f", {rate.max_seconds:g} s"
    return f"{counted(rate.max_nodes, 'node')}{seconds} and {rate.max_memory_mb:,} MB"
