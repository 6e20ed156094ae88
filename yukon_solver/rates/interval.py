"""How rates and their intervals are printed."""

import math


def format_interval(interval: tuple[float, float]) -> str:
    """``89.21% to 89.35%``: rounded outwards, with enough decimals to show the width."""
    low, high = interval
    decimals = max(1, math.ceil(1 - math.log10(100 * (high - low))))
    scale = 10**decimals
    ends = math.floor(100 * scale * low), math.ceil(100 * scale * high)
    return " to ".join(f"{end / scale:.{decimals}f}%" for end in ends)


def format_share(count: int, deals: int) -> str:
    """A percentage with enough decimals to show one deal, so that a few never round to none."""
    decimals = max(0, len(str(deals - 1)) - 2)
    return f"{count / deals:.{decimals}%}"
