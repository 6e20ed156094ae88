"""Parts of the engine that tests and benchmarks switch off, to compare verdicts without them."""

from enum import IntFlag


class Method(IntFlag):
    """Mirrors `Method` in `_native/search/steps.pxd`. Bits 16 to 30 are each engine's own."""

    SAFE_PROMOTIONS = 1
    DEAD_ENDS = 2
    DEPTH_FIRST = 4
    ORDERING = 8
    TUNED_ENGINES = 16
    BEST_FIRST = 32
    COLUMN_SYMMETRY = 64
    SAFE_BUILDS = 128
    SHARED_WASTE_KEYS = 256
    LATE_CLEARING = 512
    PLAYOUTS = 1024
    FRONTS = 2048
    BEAMS = 4096
    FLOOR_COUNTS = 8192
    LATE_HOPS = 16384


ALL_METHODS = Method(2**31 - 1)


def without(methods: int) -> Method:
    """All methods but these. `~` would drop the engines' own bits too."""
    return Method(int(ALL_METHODS) & ~int(methods))
