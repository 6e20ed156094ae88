"""Play among cards that nobody has seen, and the moves that name them: ``6H-7=KS``."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from yukon_solver.errors import IllegalMoveError, MoveError, counted, quote
from yukon_solver.model.cards import UNSEEN, Card, find_card
from yukon_solver.model.judge import Piles
from yukon_solver.model.moves import Move

Names = tuple[Card | None, ...]
"""The cards that a move turned up, top card last. None is one that stayed out of sight."""


def split_moves(line: Iterable[Move | str] | str) -> Iterable[Move | str]:
    if isinstance(line, str):
        return line.replace(",", " ").split()
    if isinstance(line, bytes) or not isinstance(line, Iterable):
        raise MoveError(f"a line is text or a sequence of moves, not {quote(line)}")
    return line


def parse_step(step: Move | str) -> tuple[Move, Names]:
    """A move, and the cards that it names after ``=``."""
    if isinstance(step, Move):
        return step, ()
    if not isinstance(step, str) or "=" not in step:
        return Move.parse(step), ()
    move, _, rest = step.partition("=")
    words = [word.strip() for word in rest.split("+")]
    if not all(word == UNSEEN or find_card(word) for word in words):
        raise MoveError(
            f"{quote(step)} is not a move: name what it turns up like 6H-7=KS or draw=4C+9D+2S"
        )
    return Move.parse(move), tuple(map(find_card, words))


class _Position(Protocol):
    @property
    def columns(self) -> Sequence[Sequence[Card]]: ...
    @property
    def face_down(self) -> Sequence[int]: ...
    @property
    def waste(self) -> Sequence[Card]: ...


def turned_up(before: _Position, after: _Position) -> list[Card]:
    """The cards that a move brought into view: in the columns, then in the waste, top card last."""
    piles = zip(after.columns, before.face_down, after.face_down, strict=True)
    cards = [card for column, old, new in piles for card in column[new:old]]
    if len(after.waste) < len(before.waste):
        return [*cards, *after.waste[-1:]]
    return [*cards, *after.waste[len(before.waste) :]]


@dataclass(slots=True)
class Table:
    """Real piles, in which the cards that nobody has seen stand in for one another."""

    piles: Piles
    unseen: set[Card]
    earlier: list[Piles] = field(default_factory=list)
    """Past positions of this game, in which each card that is named is put right too."""

    def play(self, move: Move, names: Names) -> None:
        """Make the move. After an `IllegalMoveError` the table is of no further use."""
        piles = self.piles
        if not (self.unseen or names):
            piles.play(move)
            return
        if move.card in self.unseen:
            raise IllegalMoveError(f"{move} is illegal: {move.card} is not in sight")
        before = replace(piles, face_down=list(piles.face_down), waste=list(piles.waste))
        piles.play(move)
        count = len(turned_up(before, piles))
        if len(names) > count:
            turned = counted(count, "card") if count else "no card"
            raise IllegalMoveError(f"{move} turns up {turned}, but names {len(names)}")
        for place, name in enumerate(names, count - len(names)):
            if name:
                self._name(move, turned_up(before, piles)[place], name)
        if len(self.unseen) == 1:
            self.unseen.clear()
        if count and turned_up(before, piles)[-1] in self.unseen:
            example = "+".join(("4C", "9D", "2S", "7H", "QD", "5S", "JC")[:count])
            order = ", top card last" if count > 1 else ""
            raise IllegalMoveError(
                f"{move} turns up a {UNSEEN} card: name what you saw, like {move}={example}{order}"
            )

    def _name(self, move: Move, stand_in: Card, name: Card) -> None:
        if stand_in != name:
            if stand_in not in self.unseen:
                raise IllegalMoveError(f"{move} turns up {stand_in}, not {name}")
            if name not in self.unseen:
                raise IllegalMoveError(f"{move} cannot turn up {name}, which lies elsewhere")
            swap = {stand_in: name, name: stand_in}
            for piles in (self.piles, *self.earlier):
                for pile in (*piles.columns, piles.stock, piles.waste):
                    pile[:] = [swap.get(card, card) for card in pile]
        self.unseen.discard(name)
