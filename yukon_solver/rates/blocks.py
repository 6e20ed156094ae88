"""The unit of work and of saving: a run of consecutive deals, solved and boiled down."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from yukon_solver.cards import deck_to_code
from yukon_solver.dealers import DEFAULT_DEALER
from yukon_solver.engine import Limits, Verdict, solve_chunk

Deals = Sequence[int] | Sequence[bytes]
"""Seeds, or decks."""

_BLOCKS_WANTED = 256
_LARGEST_BLOCK = 1000

# Ten round node counts a decade, about evenly spaced on a logarithmic axis.
_DECADE = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_STEPS = np.unique([tenths * 10**power // 10 for power in range(19) for tenths in _DECADE])


@dataclass(slots=True)
class Effort:
    """Decided deals, counted under the first step that is no less than their node count."""

    winnable: Counter[int] = field(default_factory=Counter)
    unwinnable: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Effort") -> None:
        self.winnable.update(other.winnable)
        self.unwinnable.update(other.unwinnable)

    def within(self, nodes: int) -> tuple[int, int]:
        """How many deals were won, and how many proved lost, by the step `nodes`."""
        won, lost = (
            sum(count for step, count in counts.items() if step <= nodes)
            for counts in (self.winnable, self.unwinnable)
        )
        return won, lost


@dataclass(frozen=True, slots=True)
class Block:
    """What became of some deals. A deal's name is its seed in decimal, or else its deal code."""

    deals: int
    unwinnable: list[str]
    unknown: list[str]
    effort: Effort


def steps_below(nodes: int) -> list[int]:
    return [step for step in _STEPS.tolist() if step < nodes]


def block_size(deals: int) -> int:
    """Large enough to hide Python's overhead, small enough to keep every worker busy.

    It depends on nothing but the count, so that a saved file is the same on every machine.
    """
    return min(max(deals // _BLOCKS_WANTED, 1), _LARGEST_BLOCK)


def solve_block(deals: Deals, *, game: str, dealer: str | None, limits: Limits) -> Block:
    """Solve seeds of `dealer` or, if that is None, decks."""
    batch = solve_chunk(deals, game=game, dealer=dealer or DEFAULT_DEALER, limits=limits)
    verdicts = batch.verdicts
    won, lost = verdicts == Verdict.WINNABLE.value, verdicts == Verdict.UNWINNABLE.value
    return Block(
        deals=len(deals),
        unwinnable=_names(deals, lost),
        unknown=_names(deals, ~(won | lost)),
        effort=Effort(_count_by_step(batch.nodes[won]), _count_by_step(batch.nodes[lost])),
    )


def _names(deals: Deals, chosen: NDArray[np.bool_]) -> list[str]:
    picked = (deals[index] for index in np.flatnonzero(chosen).tolist())
    return [deck_to_code(deal) if isinstance(deal, bytes) else str(deal) for deal in picked]


def _count_by_step(nodes: NDArray[np.int64]) -> Counter[int]:
    return Counter(_STEPS[_STEPS.searchsorted(nodes)].tolist())
