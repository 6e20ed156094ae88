"""Which line a win should come with."""

from enum import IntEnum


class Aim(IntEnum):
    """Mirrors `Aim` in `_native/search/workspace.pxd`."""

    FIRST_LINE = 0
    SHORT_LINE = 1
    SHORTEST_LINE = 2


def aim_for(short: bool, optimal: bool) -> Aim:
    """`optimal` begins as `short` does, so asking for both is asking for it."""
    if optimal:
        return Aim.SHORTEST_LINE
    return Aim.SHORT_LINE if short else Aim.FIRST_LINE
