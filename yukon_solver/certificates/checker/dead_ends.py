"""Dead ends: some cards stay in the stock, even under rules by which no move prevents another."""

from collections.abc import Iterator
from typing import Any

from .board import NAMES, Board, read_cards
from .positions import DECK, Game, Position, can_land, has_room, is_next
from .refusals import Refusal


def check(board: Board, proof: dict[str, Any]) -> None:
    game = Game(board)
    if proof.keys() != {"stuck"} or not (claimed := set(read_cards(proof["stuck"]))):
        raise Refusal("the proof is not just a list of stuck cards")
    if free := claimed - stuck_cards(game.start, game.draw):
        raise Refusal(f"{NAMES[min(free)]} is not stuck in the stock or the waste")


def stuck_cards(position: Position, draw: int) -> set[int]:
    """The cards that never leave the row. All others are collected as having made their moves."""
    in_columns = position.in_columns()
    stuck, found, laid = set(position.row), set(position.found), set(in_columns)
    bases, riders = set(position.bases), set(in_columns - position.bases)
    while stuck:
        in_hand = DECK - stuck | position.reach | set(_may_come_up(position.row, stuck, draw))
        landing = {card for card in in_hand - laid | bases if can_land(card, laid, riders, bases)}
        rising = {
            card
            for card in in_hand
            if is_next(card, found) and (card not in in_columns or has_room(card, laid, riders))
        }
        if not landing and not rising:
            break
        laid |= landing
        found |= rising
        riders -= rising
        bases -= landing | rising
        stuck -= landing | rising
    return stuck


def _may_come_up(row: tuple[int, ...], stuck: set[int], draw: int) -> Iterator[int]:
    """Those whose next card may leave, and those that enough earlier ones may shift to a top."""
    gone = 0
    for index, card in enumerate(row):
        if (index + 1) % draw <= gone or stuck.isdisjoint(row[index + 1 : index + 2]):
            yield card
        gone += card not in stuck
