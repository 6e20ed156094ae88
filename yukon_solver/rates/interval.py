"""How rates and their intervals are printed."""

import math


def format_interval(interval: tuple[float, float]) -> str:
    """``89.21% to 89.35%``: rounded outwards, with enough decimals to show the width."""
    ends, decimals = _in_percent(interval)
    return " to ".join(f"{end:.{decimals}f}%" for end in ends)


def format_difference(interval: tuple[float, float]) -> str:
    """``+0.15 to +0.35``, in percentage points, rounded in the same way."""
    ends, decimals = _in_percent(interval)
    return " to ".join(f"{end:+.{decimals}f}" for end in ends)


def _in_percent(interval: tuple[float, float]) -> tuple[tuple[float, float], int]:
    low, high = interval
    decimals = max(1, math.ceil(1 - math.log10(100 * (high - low))))
    scale = 10**decimals
    return (math.floor(100 * scale * low) / scale, math.ceil(100 * scale * high) / scale), decimals


def format_share(count: int, deals: int) -> str:
    """A percentage with enough decimals to show one deal, so that a few never round to none."""
    decimals = max(0, len(str(deals - 1)) - 2)
    return f"{count / deals:.{decimals}%}"
