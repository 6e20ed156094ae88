"""The 95% confidence intervals of a share, and of the difference between two paired shares."""

import math

Z = 1.9599639845400536  # 97.5% of a normal distribution lies below it
_BISECTIONS = 52


def rate_interval(winnable: float, unknown: float, deals: float) -> tuple[float, float]:
    """Wilson's interval, with the unknown deals lost at its low end and won at its high end."""
    lost = max(deals - winnable - unknown, 0)
    return _wilson_low(winnable, deals), 1 - _wilson_low(lost, deals)


def difference_interval(
    gained: float, lost: float, most_gained: float, most_lost: float, deals: float
) -> tuple[float, float]:
    """Tango's score interval for the share gained less the share lost.

    `gained` and `lost` are certain. The most gained and lost count every deal that an unknown
    verdict could add. Each end takes the case that is worst for it.
    """
    return _tango_low(gained, most_lost, deals), 0.0 - _tango_low(lost, most_gained, deals)


def _wilson_low(successes: float, trials: float) -> float:
    # The usual formula times its conjugate: nothing cancels, so no successes give exactly 0.
    spread = Z * math.sqrt(successes * (trials - successes) / trials + Z * Z / 4)
    return successes * successes / trials / (successes + Z * Z / 2 + spread)


def _tango_low(gained: float, lost: float, deals: float) -> float:
    """The least difference that the score test does not reject."""
    gain, loss = gained / deals, lost / deals
    rejected, accepted = -1.0, gain - loss
    for _ in range(_BISECTIONS):
        difference = (rejected + accepted) / 2
        # The likeliest share of lost deals, given that difference, is a quadratic's larger root.
        linear = (2 - gain + loss) * difference - gain - loss
        discriminant = linear * linear + 8 * loss * difference * (1 - difference)
        likeliest_loss = (math.sqrt(max(discriminant, 0)) - linear) / 4
        variance = (2 * likeliest_loss + difference * (1 - difference)) / deals
        if (gain - loss - difference) ** 2 > Z * Z * variance:
            rejected = difference
        else:
            accepted = difference
    return rejected
