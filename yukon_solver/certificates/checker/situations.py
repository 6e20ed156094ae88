"""What the rules say about the order of events in any win of a Yukon or Russian board."""

from typing import Any, NamedTuple

from .board import ACE, KING, NAMES, Board, is_red, rank, read_card, read_cards, twin
from .events import (
    NOTHING_KNOWN,
    Literal,
    assume,
    before,
    freezes_on,
    leaving,
    promotion,
    read_literal,
)
from .refusals import Refusal, quoted

CONDITIONS = ("placed", "frozen", "unmoved", "covered", "promoted", "floors")
_FLOOR = 52  # plus the column, from 0
_COVERED_RULES = {
    "build": ("alternate", "suit"),
    "direction": ("down",),
    "empty": ("king", "none"),
    "take-back": ("no",),
    "cells": ("0",),
}


class Forbidden(NamedTuple):
    """In every win, an end comes before a beginning, or one of the sides is false."""

    beginnings: set[int]
    ends: set[int]
    sides: list[Literal]


class Start:
    """How the cards lie on the board."""

    def __init__(self, board: Board) -> None:
        for rule, values in _COVERED_RULES.items():
            if board.rules[rule] not in values:
                raise Refusal(f"an order proof says nothing under {rule}={board.rules[rule]}")
        if board.stock or board.waste:
            raise Refusal("an order proof says nothing about a board with a stock or waste")
        self.board = board
        self.has_twins = board.rules["build"] == "alternate"
        self.floors = {_FLOOR + column for column in range(len(board.columns))}
        self.placed: dict[int, int] = {}  # each card to the card or floor that it lies on
        self.unmoved: dict[int, int] = {}
        for number, column in enumerate(board.columns):
            for under, card in zip([_FLOOR + number, *column], column, strict=False):
                is_placed = under in self.places(card) and not {card, under} & board.face_down
                (self.placed if is_placed else self.unmoved)[card] = under
        self.over = {under: card for card, under in self.unmoved.items()}

    def places(self, card: int) -> set[int]:
        """Where a move can put the card, other than a foundation."""
        if rank(card) == KING:
            return self.floors
        if not self.has_twins:
            return {card + 1}
        parent = rank(card) + (0 if is_red(card) else 13)
        return {parent, twin(parent)}

    def fixed_facts(self) -> int:
        literals = [
            before(promotion(card - 1), promotion(card)) for card in range(52) if rank(card) > ACE
        ]
        for card, under in self.unmoved.items():
            if under < _FLOOR:
                literals.append(before(leaving(card), promotion(under)))
            if under in self.board.face_down:
                literals.append(before(leaving(card), leaving(under)))
        for card, parent in self.placed.items():
            if self.has_twins and rank(card) < KING and twin(card) in self.placed:
                literals.append(freezes_on(card, parent))
        facts = NOTHING_KNOWN
        for literal in literals:
            facts = assume(facts, literal.true)
        return facts

    def forbidden(self, step: dict[str, Any]) -> Forbidden:
        """Raise unless no board can meet all the step's conditions at once."""
        placed, unmoved, covered, promoted = (
            set(read_cards(step.get(condition, "")))
            for condition in ("placed", "unmoved", "covered", "promoted")
        )
        covered |= self._read_floors(step.get("floors", ""))
        frozen = self._read_frozen(step.get("frozen", ""))
        riding = placed | frozen.keys() | set(map(twin, frozen))
        if riding & self.board.found or unmoved - self.unmoved.keys() or covered - self.over.keys():
            raise Refusal("a condition has ended before the start")
        if unmoved & (placed | frozen.keys()):
            raise Refusal("a card is both unmoved and placed")

        missing = covered | promoted
        options = {card: self.places(card) - missing for card in placed}
        options |= {card: {parent} - missing for card, parent in frozen.items()}
        options |= {card: {self.unmoved[card]} for card in unmoved}
        supports = set().union(*options.values())
        is_crowd = len(supports) < len(options)
        is_trap = bool(options) and supports <= options.keys()
        if not (is_crowd or is_trap):
            raise Refusal("its situation is neither a crowd nor a trap")

        beginnings = {leaving(card) for card in riding - self.placed.keys()}
        beginnings |= {promotion(card) for card in promoted - self.board.found}
        ends = {promotion(card) for card in riding} | {leaving(card) for card in unmoved}
        ends |= {leaving(self.over[place]) for place in covered}
        return Forbidden(beginnings, ends, [freezes_on(*side) for side in frozen.items()])

    def _read_floors(self, text: object) -> set[int]:
        numbers = {str(floor - _FLOOR + 1): floor for floor in self.floors}
        if not isinstance(text, str) or not set(text.split()) <= numbers.keys():
            raise Refusal(f"{quoted(text)} is not a list of columns")
        return {numbers[word] for word in text.split()}

    def _read_frozen(self, text: object) -> dict[int, int]:
        if not isinstance(text, str) or (text and not self.has_twins):
            raise Refusal(f"{quoted(text)} is not a list of cards frozen on their parents")
        frozen = {}
        for word in text.split():
            read_literal(word)
            card, parent = read_card(word[:2]), read_card(word[3:])
            if card in frozen:
                raise Refusal(f"{NAMES[card]} is frozen twice")
            frozen[card] = parent
        return frozen
