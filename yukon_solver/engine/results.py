"""What a solve returns."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from yukon_solver import _core
from yukon_solver.cards import DECK_SIZE
from yukon_solver.engine.encoding import MOVE_SIZE, decode_line
from yukon_solver.moves import Move, format_line

Limit = Literal["nodes", "memory", "seconds"]


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


# `Report` in `_native/batch.pxd`; then `Outcome` and `Halt` in `_native/budget.pxd`, by number.
REPORT = np.dtype(
    [
        ("nodes", "i8"),
        ("seconds", "f8"),
        ("moves", "u4"),
        ("lower_bound", "u2"),
        ("outcome", "u1"),
        ("halt", "u1"),
    ]
)
VERDICTS = (Verdict.UNKNOWN, Verdict.WINNABLE, Verdict.UNWINNABLE)
LIMITS: tuple[Limit | None, ...] = (None, "nodes", "memory", "seconds")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Result:
    """The verdict on one position."""

    game: str
    verdict: Verdict
    line: tuple[Move, ...]
    """The moves that win, replayed by the checker. Empty unless the verdict is `winnable`."""
    nodes: int
    seconds: float
    limit: Limit | None
    """The limit that ended the search for a verdict, or for a shorter line, if one did."""
    seed: int | None = None
    dealer: str | None = None
    optimal: bool | None = None
    """Whether no shorter line exists, by proof. None unless a short line was asked for."""
    lower_bound: int | None = None
    """No line is shorter than this. None unless a short line was asked for and found."""

    @property
    def line_text(self) -> str | None:
        return format_line(self.line) if self.verdict is Verdict.WINNABLE else None

    def to_json(self) -> dict[str, Any]:
        """The object that `solve --json` prints."""
        fields = {
            "game": self.game,
            "seed": self.seed,
            "dealer": self.dealer,
            "verdict": self.verdict.value,
            "line": self.line_text,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 6),
            "limit": self.limit,
        }
        if self.optimal is not None:
            fields |= {"optimal": self.optimal, "lower_bound": self.lower_bound}
        return fields

    def __repr__(self) -> str:
        moves = f" in {len(self.line)} moves" if self.verdict is Verdict.WINNABLE else ""
        limit = f", limited by {self.limit}" if self.limit else ""
        return f"<Result: {self.verdict}{moves}, {self.nodes} nodes{limit}>"


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """The results for many deals, in their order: NumPy columns, and a `Result` by index."""

    game: str
    dealer: str | None
    seeds: NDArray[np.uint64] | None
    """None when the deals were given as boards."""
    _reports: NDArray[np.void]
    _lines: bytes
    _decks: bytes
    _is_shortened: bool = False

    @classmethod
    def _joined(cls, batches: Sequence[Self]) -> Self:
        """One batch from one or more of the same kind."""
        seeds = [batch.seeds for batch in batches if batch.seeds is not None]
        return cls(
            batches[0].game,
            batches[0].dealer,
            np.concatenate(seeds) if seeds else None,
            np.concatenate([batch._reports for batch in batches]),
            b"".join(batch._lines for batch in batches),
            b"".join(batch._decks for batch in batches),
            batches[0]._is_shortened,
        )

    @cached_property
    def verdicts(self) -> NDArray[np.str_]:
        names: NDArray[np.str_] = np.array([verdict.value for verdict in VERDICTS])
        return names.take(self._reports["outcome"])

    @property
    def nodes(self) -> NDArray[np.int64]:
        return self._reports["nodes"]

    @property
    def seconds(self) -> NDArray[np.float64]:
        return self._reports["seconds"]

    @property
    def moves(self) -> NDArray[np.int64]:
        """The length of each line, or 0 where there is none."""
        return self._reports["moves"].astype(np.int64)

    def __len__(self) -> int:
        return len(self._reports)

    def __iter__(self) -> Iterator[Result]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: SupportsIndex) -> Result:
        index = self._place_of(index)
        nodes, seconds, moves, lower_bound, outcome, halt = self._reports[index].item()
        has_bound = self._is_shortened and VERDICTS[outcome] is Verdict.WINNABLE
        return Result(
            game=self.game,
            verdict=VERDICTS[outcome],
            line=decode_line(self._line(index)),
            nodes=nodes,
            seconds=seconds,
            limit=LIMITS[halt],
            seed=None if self.seeds is None else int(self.seeds[index]),
            dealer=self.dealer,
            optimal=(has_bound and moves == lower_bound) if self._is_shortened else None,
            lower_bound=lower_bound if has_bound else None,
        )

    def line_text(self, index: SupportsIndex) -> str | None:
        """The same as `batch[index].line_text`, many times faster."""
        index = self._place_of(index)
        if VERDICTS[self._reports["outcome"][index]] is not Verdict.WINNABLE:
            return None
        return _core.line_text(self._line(index))

    def deck(self, index: SupportsIndex) -> bytes:
        """The 52 cards of a deal, in dealing order."""
        start = self._place_of(index) * DECK_SIZE
        if not self._decks:
            raise ValueError("a batch of boards has no decks")
        return self._decks[start : start + DECK_SIZE]

    def __repr__(self) -> str:
        counts = ", ".join(f"{(self.verdicts == name).sum()} {name}" for name in Verdict)
        return f"<Batch of {len(self)} {self.game} deals: {counts}>"

    @cached_property
    def _line_starts(self) -> NDArray[np.int64]:
        return np.concatenate([[0], np.cumsum(self.moves * MOVE_SIZE)])

    def _line(self, index: int) -> bytes:
        return self._lines[self._line_starts[index] : self._line_starts[index + 1]]

    def _place_of(self, index: SupportsIndex) -> int:
        place = operator.index(index)
        if not -len(self) <= place < len(self):
            raise IndexError(f"a batch of {len(self)} deals has no index {place}")
        return place % len(self)
