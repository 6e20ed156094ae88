"""The results for many deals. NumPy is imported only when a column is asked for."""

import operator
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, Literal, Self, SupportsIndex

from yukon_solver import _core
from yukon_solver.dealing.orders import opening_deck
from yukon_solver.engine.each_move import verdicts_by_move
from yukon_solver.engine.grades import TIERS, tier_cut_offs
from yukon_solver.engine.results import (
    LIMITS,
    REPORT,
    REPORT_FIELDS,
    VERDICTS,
    Limit,
    Result,
    Verdict,
)
from yukon_solver.errors import InputError
from yukon_solver.model.board import Board
from yukon_solver.model.cards import deck_to_code, decks_to_codes
from yukon_solver.model.encoding import MOVE_SIZE, decode_line
from yukon_solver.model.moves import Move
from yukon_solver.model.rules import Rules, get_game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TEXT_COLUMNS = ("id", "game", "dealer", "code", "verdict", "limit", "line")


@dataclass(frozen=True, eq=False, repr=False)
class Batch:
    """The results for many deals, in their order: NumPy columns, and a `Result` by index."""

    game: str
    dealer: str | None
    _seeds: Sequence[int] | None
    _reports: bytes
    _lines: bytes
    """As `compact_lines` gives them."""
    _decks: bytes
    """Empty if there are `_boards`."""
    _is_shortened: bool = False
    _max_nodes: int = 0
    ids: tuple[str | None, ...] | None = None
    """None when no deal came with an id."""
    _boards: Sequence[Board] = ()
    """Every position, if any was given as a board."""
    _move_outcomes: Sequence[bytes] | None = None
    _scores: Sequence[float] | None = None

    @classmethod
    def _joined(cls, batches: Sequence[Self]) -> Self:
        """One batch from one or more, either all of seeds or none."""
        first = batches[0]
        seeds = chain.from_iterable(batch._seeds or () for batch in batches)
        ids = chain.from_iterable(batch.ids or [None] * len(batch) for batch in batches)
        has_boards = any(batch._boards for batch in batches)
        boards = (batch.board(index) for batch in batches for index in range(len(batch)))
        outcomes = chain.from_iterable(batch._move_outcomes or () for batch in batches)
        scores = chain.from_iterable(batch._scores or () for batch in batches)
        return cls(
            first.game,
            first.dealer,
            None if first._seeds is None else list(seeds),
            b"".join(batch._reports for batch in batches),
            b"".join(batch._lines for batch in batches),
            b"" if has_boards else b"".join(batch._decks for batch in batches),
            first._is_shortened,
            first._max_nodes,
            tuple(ids) if any(batch.ids for batch in batches) else None,
            _boards=list(boards) if has_boards else (),
            _move_outcomes=None if first._move_outcomes is None else list(outcomes),
            _scores=None if first._scores is None else array("d", scores),
        )

    @cached_property
    def seeds(self) -> "NDArray[np.uint64] | None":
        """None unless the deals were seeds. With one of 2**64 or more, it holds Python's ints."""
        import numpy as np

        if self._seeds is None:
            return None
        return np.array(self._seeds, np.uint64 if max(self._seeds, default=0) < 2**64 else object)

    @cached_property
    def decks(self) -> "NDArray[np.uint8] | None":
        """A row of card numbers a deal, in dealing order. None if a game is in progress."""
        import numpy as np

        dealt = [deck for deck in self._decks_of_boards if deck]
        if len(dealt) < len(self._boards):
            return None
        cards = np.frombuffer(self._decks or b"".join(dealt), np.uint8)
        return cards.reshape(len(self), len(self._rules.deck))

    @cached_property
    def verdicts(self) -> "NDArray[np.str_]":
        import numpy as np

        names: NDArray[np.str_] = np.array([verdict.value for verdict in VERDICTS])
        return names.take(self._table["outcome"])

    @property
    def nodes(self) -> "NDArray[np.int64]":
        return self._table["nodes"]

    @property
    def seconds(self) -> "NDArray[np.float64]":
        return self._table["seconds"]

    @property
    def moves(self) -> "NDArray[np.int64]":
        """The length of each line, or 0 where there is none."""
        return self._table["moves"].astype("int64")

    @cached_property
    def difficulty(self) -> "NDArray[np.float64] | None":
        """None unless the deals were graded. A deal that is proved lost scores 1."""
        import numpy as np

        return None if self._scores is None else np.array(self._scores, np.float64)

    @cached_property
    def tier(self) -> "NDArray[np.str_] | None":
        import numpy as np

        if self.difficulty is None:
            return None
        names: NDArray[np.str_] = np.array(TIERS)
        return names.take(np.searchsorted(tier_cut_offs(self.game), self.difficulty, "right"))

    def __len__(self) -> int:
        return len(self._reports) // REPORT.size

    def __iter__(self) -> Iterator[Result]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: SupportsIndex) -> Result:
        index = self._place_of(index)
        return self._result(index, decode_line(self._line(index)))

    def to_json(self) -> Iterator[dict[str, Any]]:
        """Each result's `to_json`, without the time that it takes to build its moves."""
        for index in range(len(self)):
            fields = self._result(index, ()).to_json()
            if fields["line"] is not None:
                fields["line"] = _core.line_text(self._line(index))
            yield fields

    def _result(self, index: int, line: tuple[Move, ...]) -> Result:
        nodes, seconds, moves, lower_bound, outcome, halt = self._report(index)
        has_bound = self._is_shortened and VERDICTS[outcome] is Verdict.WINNABLE
        return Result(
            game=self.game,
            verdict=VERDICTS[outcome],
            line=line,
            nodes=nodes,
            seconds=seconds,
            limit=self._limit(outcome, halt, nodes),
            seed=None if self._seeds is None else self._seeds[index],
            dealer=self.dealer,
            id=self.ids[index] if self.ids else None,
            optimal=(has_bound and moves == lower_bound) if self._is_shortened else None,
            lower_bound=lower_bound if has_bound else None,
            each_move=None if self._move_outcomes is None else self._each_move(index),
        )

    def line_text(self, index: SupportsIndex) -> str | None:
        """The same as `batch[index].line_text`, many times faster."""
        index = self._place_of(index)
        *_, outcome, _ = self._report(index)
        return _core.line_text(self._line(index)) if VERDICTS[outcome] is Verdict.WINNABLE else None

    def deck(self, index: SupportsIndex) -> bytes:
        """The cards of a deal, in dealing order."""
        index, size = self._place_of(index), len(self._rules.deck)
        if not self._boards:
            return self._decks[index * size : (index + 1) * size]
        if deck := opening_deck(self._boards[index]):
            return deck
        raise ValueError("a game in progress has no deck")

    def board(self, index: SupportsIndex) -> Board:
        """The position that was solved."""
        if self._boards:
            return self._boards[self._place_of(index)]
        return Board.from_deck(self.deck(index), self.game)

    def to_columns(self) -> dict[str, Any]:
        """A list or NumPy array for each field, with None where a deal has no value."""
        absent = [None] * len(self)
        seeds: Any = absent if self.seeds is None else self.seeds
        if self.seeds is not None and self.seeds.dtype == object:
            seeds = list(map(str, seeds))  # No frame has integers this large.
        names = [verdict.value for verdict in VERDICTS]
        verdicts = [names[outcome] for outcome in self._table["outcome"].tolist()]
        ends = self.moves.cumsum().tolist()
        wins = [verdict == "winnable" for verdict in verdicts]
        columns = {
            "id": list(self.ids or absent),
            "game": [self.game] * len(self),
            "seed": seeds,
            "dealer": [self.dealer] * len(self),
            "code": self._codes(),
            "verdict": verdicts,
            "moves": self.moves,
            "nodes": self.nodes.copy(),
            "seconds": self.seconds.copy(),
            "limit": [
                self._limit(*stop) for stop in self._table[["outcome", "halt", "nodes"]].tolist()
            ],
            "line": [
                _core.line_text(self._moves_between(start, end)) if won else None
                for start, end, won in zip([0, *ends], ends, wins, strict=False)
            ],
        }
        if not all(self._decks_of_boards):
            columns["board"] = list(map(str, self._boards))
        if self._move_outcomes is not None:
            # The same keys in every row, since a frame gives a column one type.
            columns["each_move"] = [
                [{"move": str(move), "verdict": after.value} for move, after in verdicts.items()]
                for verdicts in map(self._each_move, range(len(self)))
            ]
        if self._is_shortened:
            bounds = self._table["lower_bound"]
            columns["optimal"] = (bounds == self.moves) & (self.verdicts == "winnable")
            pairs = zip(bounds.tolist(), wins, strict=True)
            columns["lower_bound"] = [bound if won else None for bound, won in pairs]
        if self.difficulty is not None and self.tier is not None:
            columns |= {"difficulty": self.difficulty.copy(), "tier": self.tier.tolist()}
        return columns

    def to_pandas(self) -> Any:
        """A pandas frame of `to_columns`."""
        return _frame_library("pandas").DataFrame(self.to_columns())

    def to_polars(self) -> Any:
        """A Polars frame of `to_columns`."""
        polars = _frame_library("polars")
        types = dict.fromkeys(_TEXT_COLUMNS, polars.String)
        return polars.DataFrame(self.to_columns(), schema_overrides=types)

    def __repr__(self) -> str:
        counts = ", ".join(f"{(self.verdicts == name).sum()} {name}" for name in Verdict)
        return f"<Batch of {len(self)} {self.game} deals: {counts}>"

    @property
    def _rules(self) -> Rules:
        return get_game(self.game)

    @cached_property
    def _decks_of_boards(self) -> list[bytes | None]:
        return list(map(opening_deck, self._boards))

    def _codes(self) -> Sequence[str | None]:
        whole = self._rules.deck
        if not self._boards:
            return decks_to_codes(self._decks, whole)
        return [deck_to_code(deck, whole) if deck else None for deck in self._decks_of_boards]

    def _each_move(self, index: int) -> dict[Move, Verdict]:
        return verdicts_by_move(self.board(index), (self._move_outcomes or ())[index])

    @cached_property
    def _table(self) -> "NDArray[np.void]":
        import numpy as np

        return np.frombuffer(self._reports, REPORT_FIELDS)

    @cached_property
    def _line_starts(self) -> list[int]:
        sizes = (report[2] for report in REPORT.iter_unpack(self._reports))
        return list(accumulate(sizes, initial=0))

    def _limit(self, outcome: int, halt: int, nodes: int) -> Limit | Literal["effort"] | None:
        """Shortening plans on a share of the node limit, and halts alike at the end of either."""
        limit = LIMITS[halt]
        if limit == "nodes" and VERDICTS[outcome] is Verdict.WINNABLE and nodes < self._max_nodes:
            return "effort"
        return limit

    def _report(self, index: int) -> tuple[int, float, int, int, int, int]:
        return REPORT.unpack_from(self._reports, index * REPORT.size)

    def _line(self, index: int) -> bytes:
        return self._moves_between(self._line_starts[index], self._line_starts[index + 1])

    def _moves_between(self, start: int, end: int) -> bytes:
        if self._rules.repeats_cards:
            return self._lines[start * MOVE_SIZE : end * MOVE_SIZE]
        return _core.restore_moves(self._lines[start * MOVE_SIZE // 2 : end * MOVE_SIZE // 2])

    def _place_of(self, index: SupportsIndex) -> int:
        place, count = operator.index(index), len(self)
        if not -count <= place < count:
            raise IndexError(f"a batch of {count} deals has no index {place}")
        return place % count


def compact_lines(lines: bytes, rules: Rules) -> bytes:
    """Lines are most of a batch's memory, and a move with no source needs only half its bytes."""
    return lines if rules.repeats_cards else _core.halve_moves(lines)


def _frame_library(name: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        raise InputError(f"this needs {name}, which is not installed: pip install {name}") from None
