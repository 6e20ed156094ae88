"""The unit of work and of saving: a run of consecutive deals, solved or played and boiled down."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from yukon_solver.certificates import is_certified
from yukon_solver.dealing.dealers import DEFAULT_DEALER, deal
from yukon_solver.engine import Limits, Verdict, solve_chunk
from yukon_solver.engine.losses import find_deadlock
from yukon_solver.engine.playing import play_without_peeking
from yukon_solver.model.board import Board, replay
from yukon_solver.model.cards import deck_to_code
from yukon_solver.model.listed import Listed, ListedBoard, for_engine
from yukon_solver.model.rules import get_game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Deal = int | Listed
Deals = Sequence[Deal]
"""Seeds, or the deals of a list."""

_BLOCKS_WANTED = 256
_LARGEST_BLOCK = 1000
_LARGEST_PLAYED_BLOCK = 20

# Ten round node counts a decade, about evenly spaced on a logarithmic axis.
_DECADE = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_STEPS = sorted({tenths * 10**power // 10 for power in range(20) for tenths in _DECADE})


@dataclass(frozen=True, slots=True, kw_only=True)
class Method:
    """What a rate measures, and how far it goes to be sure."""

    no_peek: bool = False
    certify: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Details:
    """Which figures to keep of every deal, for a table."""

    effort: bool = False
    deadlocks: bool = False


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
class Group:
    """Some deals of a block, in order. Their names are those of `name_of`."""

    names: Sequence[str] = ()
    ids: Sequence[str | None] = ()
    """Empty unless one of the deals has an id."""

    @classmethod
    def of(cls, deals: Deals, places: Iterable[int]) -> "Group":
        chosen = [deals[place] for place in places]
        ids = [None if isinstance(one, int) else one.id for one in chosen]
        return cls(list(map(name_of, chosen)), ids if any(ids) else ())

    def __len__(self) -> int:
        return len(self.names)


@dataclass(frozen=True, slots=True, kw_only=True)
class Block:
    """What became of some deals. Those that it does not list were won."""

    deals: int
    lost: Group
    """Proved unwinnable or, without peeking, lost by the player."""
    unknown: Group = field(default_factory=Group)
    uncertified: Group = field(default_factory=Group)
    effort: Effort = field(default_factory=Effort)
    figures: dict[str, list[int | None]] = field(default_factory=dict)
    """Columns of the table, each with an entry for every deal."""


def name_of(one: Deal) -> str:
    """A seed in decimal, a deal code, or a board's text after its game, so that games compare."""
    if isinstance(one, ListedBoard):
        return str(one.board).partition("\n")[2]
    return str(one) if isinstance(one, int) else deck_to_code(one.deck, get_game(one.game).deck)


def steps_below(nodes: int) -> list[int]:
    return _STEPS[: bisect_left(_STEPS, nodes)]


def block_size(deals: int, method: Method) -> int:
    """Large enough to hide Python's overhead, small enough to keep every worker busy.

    It depends on nothing but the header, so that a saved file is the same on every machine.
    """
    largest = _LARGEST_PLAYED_BLOCK if method.no_peek else _LARGEST_BLOCK
    return min(max(deals // _BLOCKS_WANTED, 1), largest)


def solve_block(
    deals: Deals, *, game: str, dealer: str | None, limits: Limits, method: Method, details: Details
) -> Block:
    """Solve seeds of `dealer` or, if that is None, the deals of a list."""
    dealer = dealer or DEFAULT_DEALER
    if method.no_peek:
        return _play_block(deals, [_board(one, game, dealer) for one in deals], limits, details)

    batch = solve_chunk(_for_engine(deals), game=game, dealer=dealer, limits=limits)
    is_won = batch.verdicts == Verdict.WINNABLE.value
    is_lost = batch.verdicts == Verdict.UNWINNABLE.value
    lost, unknown = (mask.nonzero()[0].tolist() for mask in (is_lost, ~(is_won | is_lost)))
    figures: dict[str, list[int | None]] = {}
    if details.effort:
        figures["nodes"] = batch.nodes.tolist()
        figures["moves"] = [moves or None for moves in batch.moves.tolist()]
    examined = lost if method.certify or details.deadlocks else []
    losses = {at: batch.board(at) for at in examined}
    if details.deadlocks:
        sizes = {at: len(find_deadlock(board, limits).cards) for at, board in losses.items()}
        figures["deadlock"] = [sizes.get(at) or None for at in range(len(deals))]
    uncertified = (at for at in lost if method.certify and not is_certified(losses[at], limits))
    return Block(
        deals=len(deals),
        lost=Group.of(deals, lost),
        unknown=Group.of(deals, unknown),
        uncertified=Group.of(deals, uncertified),
        effort=Effort(_count_by_step(batch.nodes[is_won]), _count_by_step(batch.nodes[is_lost])),
        figures=figures,
    )


def _play_block(deals: Deals, boards: list[Board], limits: Limits, details: Details) -> Block:
    """A game counts as won only if its moves replay to a win under the plain rules."""
    lines = [play_without_peeking(board, limits) for board in boards]
    lost = (at for at, line in enumerate(lines) if not replay(boards[at], line).is_won)
    figures: dict[str, list[int | None]] = {"moves": [len(line) for line in lines]}
    return Block(
        deals=len(deals), lost=Group.of(deals, lost), figures=figures if details.effort else {}
    )


def _board(one: Deal, game: str, dealer: str) -> Board:
    return deal(one, game, dealer) if isinstance(one, int) else one.board


def _for_engine(deals: Deals) -> Sequence[int | bytes | Board]:
    if isinstance(deals, range):  # The dealer checks only its ends.
        return deals
    return [one if isinstance(one, int) else for_engine(one) for one in deals]


def _count_by_step(nodes: "NDArray[np.int64]") -> Counter[int]:
    import numpy as np

    steps = np.array(steps_below(2**63), np.int64)
    counts = np.bincount(steps.searchsorted(nodes)).tolist()
    return Counter({step: count for step, count in zip(_STEPS, counts, strict=False) if count})
