"""The 95% confidence interval of a rate, and how rates are printed."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def rate_interval(winnable: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's interval, with the unknown deals lost at its low end and won at its high end."""
    lost = deals - winnable - unknown
    return _wilson_low(winnable, deals), 1 - _wilson_low(lost, deals)


def _wilson_low(successes: int, trials: int) -> float:
    # The usual formula times its conjugate: nothing cancels, so no successes give exactly 0.
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z * _Z / 4)
    return successes * successes / trials / (successes + _Z * _Z / 2 + spread)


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
