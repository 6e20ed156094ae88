"""Closed sets: states that hold the start, that no move leads out of, and of which none is won."""

from typing import Any, NamedTuple

from .board import NAMES, Board, rank, read_cards
from .dead_ends import stuck_cards
from .fitting import can_arrive
from .positions import Cards, Game, Position
from .refusals import Refusal, TooLong, quoted

MOST_WORK = 5_000_000
"""In look-ups and guesses. It bounds the time that any file can take."""
_WORK_PER_STATE = 20
_WORK_PER_DEAD_END = 200


class Front(NamedTuple):
    """What is left of the first `length` cards of the board's row."""

    length: int
    row: tuple[int, ...]
    reach: Cards


def check(board: Board, proof: dict[str, Any]) -> None:
    game, listed = Game(board), proof.get("states")
    if proof.keys() != {"states"} or not isinstance(listed, list):
        raise Refusal("the proof is not just a list of states")
    if len(listed) * _WORK_PER_STATE > MOST_WORK:
        raise TooLong("the proof is longer than this checker will follow")
    states = [_read_state(state, game.start.row) for state in listed]
    closed = _ClosedSet(game, states)
    if not closed.covers(game.start):
        raise Refusal("no state covers the board")
    for number, state in enumerate(states):
        try:
            if isinstance(state, Front):
                closed.check_front(state)
            else:
                closed.check_position(state)
        except TooLong:
            raise
        except Refusal as refusal:
            raise Refusal(f"state {number} fails: {refusal}") from None


class _ClosedSet:
    def __init__(self, game: Game, states: list[Front | Position]) -> None:
        self.game = game
        self.states = set(states)
        lengths = sorted({state.length for state in states if isinstance(state, Front)})
        self.first_cards = {length: Cards(game.start.row[:length]) for length in lengths}
        self.work = len(states) * _WORK_PER_STATE

    def spend(self, work: int = 1) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise TooLong("the proof is longer than this checker will follow")

    def covers(self, position: Position) -> bool:
        return position in self.states or self.has_front(position.row, position.reach, 52)

    def has_front(self, row: tuple[int, ...], reach: Cards, longest: int) -> bool:
        for length, first_cards in self.first_cards.items():
            if length > longest:
                break
            self.spend()
            front = row[: len(first_cards.intersection(row))]
            if Front(length, front, (reach & first_cards).union(front[-1:])) in self.states:
                return True
        return False

    def check_front(self, front: Front) -> None:
        start = self.game.start
        spare = Cards(start.row[front.length :])
        for card in front.reach:
            waste = front.row.index(card)
            rest = front.row[:waste] + front.row[waste + 1 :]
            if self.has_front(rest, self.game.reach(rest, waste), front.length):
                continue
            if can_arrive(card, Cards(rest), spare, start.bases, self.spend):
                raise Refusal(f"{NAMES[card]} may fit, and no state covers what is left then")

    def check_position(self, position: Position) -> None:
        for after in self.game.moves(position):
            self.spend(_WORK_PER_STATE)
            if not self.covers(after):
                self.spend(_WORK_PER_DEAD_END)
                if not stuck_cards(after, self.game.draw):
                    raise Refusal("a move leads neither to a state nor to a dead end")


def _read_state(state: object, row: tuple[int, ...]) -> Front | Position:
    if not isinstance(state, dict):
        return _read_front(state, row)
    if state.keys() != {"row", "foundations", "bases"}:
        raise Refusal("a position has other fields than row, foundations and bases")
    front = _read_front(state["row"], row)
    if front.length != len(row):
        raise Refusal("a position does not have a mark for each card of the row")
    tops, bases = set(read_cards(state["foundations"])), read_cards(state["bases"])
    found = Cards(card for top in tops for card in range(top - rank(top) + 1, top + 1))
    return Position(front.row, front.reach, found, Cards(bases))


def _read_front(marks: object, row: tuple[int, ...]) -> Front:
    if not isinstance(marks, str) or len(marks) > len(row) or marks.strip("ox-"):
        raise Refusal(f"{quoted(marks)} does not mark the first cards of the row")
    left = tuple(card for card, mark in zip(row, marks, strict=False) if mark != "-")
    if not left:
        raise Refusal("a state has no card left in its row, so it is won")
    reach = Cards(card for card, mark in zip(row, marks, strict=False) if mark == "o")
    return Front(len(marks), left, reach)
