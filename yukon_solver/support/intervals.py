"""The 95% confidence interval of a share, from a sample."""

import math

_Z = 1.9599639845400536  # 97.5% of a normal distribution lies below it


def rate_interval(winnable: int, unknown: int, deals: int) -> tuple[float, float]:
    """Wilson's interval, with the unknown deals lost at its low end and won at its high end."""
    lost = deals - winnable - unknown
    return _wilson_low(winnable, deals), 1 - _wilson_low(lost, deals)


def _wilson_low(successes: int, trials: int) -> float:
    # The usual formula times its conjugate: nothing cancels, so no successes give exactly 0.
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z * _Z / 4)
    return successes * successes / trials / (successes + _Z * _Z / 2 + spread)
