"""Parts of the engine that tests and benchmarks switch off, to compare verdicts without them."""

from enum import IntFlag


class Method(IntFlag):
    """Mirrors `Method` in `_native/steps.pxd`."""

    SAFE_PROMOTIONS = 1
    DEAD_ENDS = 2
    DEPTH_FIRST = 4
    ORDERING = 8
    SHARED_WASTE_KEYS = 256
    LATE_CLEARING = 512
    PLAYOUTS = 1024
    FRONTS = 2048
    BEAMS = 4096


ALL_METHODS = ~Method(0)
