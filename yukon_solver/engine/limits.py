"""What one solve may spend."""

import math
import sys
import threading
from dataclasses import dataclass
from numbers import Real

from yukon_solver import _core
from yukon_solver.engine.workers import current_stop_flag
from yukon_solver.errors import InputError, quote
from yukon_solver.support.numbers import whole_number

DEFAULT_MAX_NODES = 3_000_000
DEFAULT_MAX_MEMORY_MB = 256

_MORE_NODES_THAN_EVER = 2**63
_MORE_SECONDS_THAN_EVER = 10**18


@dataclass(frozen=True, slots=True)
class Limits:
    """Limits for each deal. Without `max_seconds`, results are the same on every machine."""

    max_nodes: int = DEFAULT_MAX_NODES
    max_seconds: float | None = None
    max_memory_mb: int = DEFAULT_MAX_MEMORY_MB

    def __post_init__(self) -> None:
        object.__setattr__(self, "max_nodes", _amount(self.max_nodes, "node"))
        object.__setattr__(self, "max_memory_mb", _amount(self.max_memory_mb, "memory"))
        if self.max_seconds is not None:
            object.__setattr__(self, "max_seconds", _seconds(self.max_seconds))


def allowance_for(limits: Limits) -> _core.Allowance:
    """The limits as the engine takes them, for a search on the calling thread."""
    return _core.Allowance(
        min(limits.max_nodes, _MORE_NODES_THAN_EVER),
        math.inf if limits.max_seconds is None else limits.max_seconds,
        min(limits.max_memory_mb << 20, sys.maxsize),
        current_stop_flag(),
        threading.current_thread() is threading.main_thread(),
    )


def _amount(value: object, kind: str) -> int:
    if isinstance(value, float) and value.is_integer():  # People write 1e6.
        value = int(value)
    return whole_number(value, f"the {kind} limit")


def _seconds(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, Real) or value != value:
        raise InputError(f"the time limit is a number of seconds, not {quote(value)}")
    if value < 0:
        raise InputError(f"the time limit cannot be negative, as {quote(value)} is")
    return float(value) if value < _MORE_SECONDS_THAN_EVER else None
