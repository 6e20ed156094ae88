"""Play among cards that nobody has seen, and the moves that name them: ``6H-7=KS``."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, cycle, islice
from typing import Any, Protocol

from yukon_solver.errors import IllegalMoveError, MoveError, counted, quote
from yukon_solver.model.cards import CARDS, UNSEEN, Card, find_card
from yukon_solver.model.judge import Piles
from yukon_solver.model.moves import Move

Names = tuple[Card | None, ...]
"""The cards that a move turned up, top card last. None is one that stayed out of sight."""

_EXAMPLES = ("4C", "9D", "2S", "7H", "QD", "5S", "JC")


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
    def stock(self) -> Sequence[Card]: ...
    @property
    def waste(self) -> Sequence[Card]: ...


def turned_up(before: _Position, after: _Position) -> list[Card]:
    """The cards that a move brought into view: those drawn, then by column, then in the waste."""
    cards = list(before.stock[: max(0, len(before.stock) - len(after.stock))])
    for column, old, new in zip(after.columns, before.face_down, after.face_down, strict=True):
        cards += column[new:old]
    return [*cards, *after.waste[-1:]] if len(after.waste) < len(before.waste) else cards


class StandIn(Card):
    """Holds the place of a card that nobody has seen, with the face of one such card."""

    __slots__ = ()


def stand_ins(piles: Piles) -> list[Card]:
    cards = chain(*piles.columns, piles.stock, piles.waste)
    return [card for card in cards if isinstance(card, StandIn)]


def fields_as_seen(piles: Piles) -> dict[str, Any]:
    """The fields of a `PartialBoard`, with None for each stand-in."""

    def hide(pile: Iterable[Card]) -> tuple[Card | None, ...]:
        return tuple(None if isinstance(card, StandIn) else card for card in pile)

    return {
        "game": piles.game.name,
        "columns": tuple(map(hide, piles.columns)),
        "face_down": tuple(piles.face_down),
        "foundations": tuple(piles.foundations),
        "stock": hide(piles.stock),
        "waste": hide(piles.waste),
        "cells": tuple(piles.cells),
        "redeals": piles.redeals,
        "seen_stock": piles.seen_stock,
    }


@dataclass(slots=True)
class Table:
    """Real piles, with a `StandIn` for each card that nobody has seen."""

    piles: Piles
    earlier: list[Piles] = field(default_factory=list)
    """Past positions of this game, in which each card that is named is put right too."""

    def play(self, move: Move, names: Names) -> Move:
        """Make the move, and give its written form. After an error the table is of no use."""
        rules, unseen = self.piles.game, stand_ins(self.piles)
        if move.card and unseen.count(move.card) == rules.deck.count(move.card) > 0:
            raise IllegalMoveError(f"{move} is illegal: {move.card} is not in sight")
        shown = self._shown_by(move)
        # A row is named from the left. Its cards decide whether a suit leaves and shows more.
        first = 0 if rules.stock == "rows" else max(0, len(shown) - len(names))
        for place, name in enumerate(names, first):
            if place == len(shown):
                turned = counted(place, "card") if place else "no card"
                raise IllegalMoveError(f"{move} turns up {turned}, but names {len(names)}")
            if name:
                self._name(move, shown[place], name)
                shown = self._shown_by(move)
        if len(set(unseen := stand_ins(self.piles))) == 1:
            self._swap({id(card): CARDS[card] for card in unseen})
            shown = self._shown_by(move)
        is_piled = move.card is None and rules.stock == "waste"
        if any(isinstance(card, StandIn) for card in (shown[-1:] if is_piled else shown)):
            example = "+".join(islice(cycle(_EXAMPLES), len(shown)))
            order = (", top card last" if is_piled else ", from the left") if shown[1:] else ""
            raise IllegalMoveError(
                f"{move} turns up a {UNSEEN} card: name what you saw, like {move}={example}{order}"
            )
        written = self.piles.as_written(move)
        self.piles.play(move)
        return written

    def _shown_by(self, move: Move) -> list[Card]:
        after = self.piles.copy()
        after.play(move)
        return turned_up(self.piles, after)

    def _name(self, move: Move, shown: Card, name: Card) -> None:
        if not isinstance(shown, StandIn):
            if shown != name:
                raise IllegalMoveError(f"{move} turns up {shown}, not {name}")
            return
        holder = next((card for card in (shown, *stand_ins(self.piles)) if card == name), None)
        if holder is None:
            raise IllegalMoveError(f"{move} cannot turn up {name}, which lies elsewhere")
        self._swap({id(holder): StandIn(shown)} | {id(shown): name})

    def _swap(self, by_id: dict[int, Card]) -> None:
        """Copies of a card are equal, so only its identity tells one stand-in from another."""
        for piles in (self.piles, *self.earlier):
            for pile in (*piles.columns, piles.stock, piles.waste):
                pile[:] = [by_id.get(id(card), card) for card in pile]
