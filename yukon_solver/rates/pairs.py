"""How each game of a comparison differs from the first, deal by deal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from yukon_solver.formats.words import Note
from yukon_solver.rates.blocks import name_of
from yukon_solver.rates.files import Measure
from yukon_solver.rates.result import AnyRate, Difference

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class _Bag:
    """Deals by name, each as often as it occurs. Millions take too much memory as a set."""

    def __init__(self, names: Sequence[NDArray[np.bytes_]]) -> None:
        import numpy as np

        self._names, self._counts = np.unique(np.concatenate(names), return_counts=True)

    def count_not_in(self, other: _Bag) -> int:
        import numpy as np

        _, ours, theirs = np.intersect1d(
            self._names, other._names, assume_unique=True, return_indices=True
        )
        return int(self._counts.sum() - np.minimum(self._counts[ours], other._counts[theirs]).sum())


class _Failures(NamedTuple):
    lost: _Bag
    not_won: _Bag
    """The lost and the unknown."""


def rates_of(measures: Sequence[Measure], note: Note) -> list[AnyRate]:
    """Each game's rate; after the first, with its difference from the first."""
    first, *others = measures
    rates = [first.done.rate()]
    theirs = _failures(first, {}) if others else None
    for other in others:
        rate, names = other.done.rate(), _names_in_first(other, first)
        if theirs and names is not None:
            ours = _failures(other, names)
            difference = Difference(
                against=first.done.sample.game,
                deals=rate.deals,
                gained=theirs.lost.count_not_in(ours.not_won),
                lost=ours.lost.count_not_in(theirs.not_won),
                most_gained=theirs.not_won.count_not_in(ours.lost),
                most_lost=ours.not_won.count_not_in(theirs.lost),
            )
            rate = replace(rate, difference=difference)
        else:
            note(
                f"The files of {rates[0].game} and {rate.game} do not say which of their deals "
                "are pairs. For the difference, repeat the command that made them, with its "
                "--deals: it solves nothing again."
            )
        rates.append(rate)
    return rates


def _names_in_first(other: Measure, first: Measure) -> dict[str, str] | None:
    """Rows may deal or play to other boards in another game. None if the pairs are unknown."""
    if other.done.sample.list_sha256 == first.done.sample.list_sha256:
        return {}
    ours, theirs = other.sources[0].chunks, first.sources[0].chunks
    if ours is None or theirs is None:
        return None
    names = (map(name_of, chain.from_iterable(chunks(1, 0))) for chunks in (ours, theirs))
    renamed: dict[str, str] = {}
    for name, in_first in zip(*names, strict=True):
        if renamed.setdefault(name, in_first) != in_first:
            return None  # Two rows' moves lead to one board here, but to two in the first game.
    return renamed


def _failures(measure: Measure, renamed: dict[str, str]) -> _Failures:
    import numpy as np

    def packed(names: Iterable[str]) -> NDArray[np.bytes_]:
        return np.array([renamed.get(name, name).encode() for name in names], np.bytes_)

    lost, unknown = [packed(())], []
    for saved, last_pass, _ in measure.sources:
        for index in range(last_pass + 1):
            for block in saved.blocks(index):
                lost.append(packed(block.lost.names))
                if index == last_pass and block.unknown:
                    unknown.append(packed(block.unknown.names))
    certain = _Bag(lost)
    return _Failures(certain, _Bag(lost + unknown) if unknown else certain)
