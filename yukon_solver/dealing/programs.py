"""How the programs whose deals we give play them, where that is not how we do."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from yukon_solver.dealing.program_deals import (
    PYSOLFC_SPIDER,
    Recipe,
    kpat_recipe,
    microsoft_recipe,
    pysolfc_recipe,
)
from yukon_solver.model.rules import Rules, get_game

# Only its draw one allows take-back.
KPAT_DRAW_ONE, KPAT_DRAW_THREE = "klondike:draw=1", "klondike:take-back=no"
KPAT_SPIDERS = {
    (suits, face_down): f"spider:suits={suits},face-down={face_down},gaps=yes"
    for suits in "421"
    for face_down in ("covered", "none")
}
PYSOLFC_GAMES = {
    2: "klondike:draw=1",
    991: "klondike:draw=1",
    18: "klondike",
    61: "klondike:draw=1,redeals=2",
    129: "klondike:draw=1,redeals=0",
    19: "yukon",
    20: "russian",
    186: "alaska",
    8: "freecell:take-back=yes",
    5: "freecell:lift=run,take-back=yes",
    1900: "freecell:take-back=yes,cells=2",
    1901: "freecell:take-back=yes,cells=0",
    45: "freecell:build=suit,take-back=yes",
    26: "freecell:build=suit,empty=king,take-back=yes",
    258: "eight-off:take-back=yes",
    9: "seahaven:take-back=yes",
    13: "forty-thieves:take-back=yes",
    447: "australian:take-back=yes",
    29: "scorpion",
    185: "wasp",
    271: "double-yukon",
    67: "whitehead",
    33: "westcliff",
    224: "easthaven",
    11: PYSOLFC_SPIDER,
    270: f"{PYSOLFC_SPIDER},suits=2",
    269: f"{PYSOLFC_SPIDER},suits=1",
    10: f"{PYSOLFC_SPIDER},gaps=yes",
    49: f"{PYSOLFC_SPIDER},lift=run",
    24: "spiderette",
    50: "simple-simon",
}
"""By PySolFC's number for the game."""


class Program(NamedTuple):
    name: str
    games: tuple[str, ...]
    recipe: Callable[[Rules], Recipe | None]
    """None for a layout that it lacks, or whose deals we have not checked."""
    cell_game_options: tuple[str, ...] = ()
    """The rules that its player may set in a game with cells."""
    opens_with_draw: bool = False
    """It shows a fresh deal with the first draw already made."""
    clears_spider_suits: bool = False
    """Where rows are dealt, a finished suit leaves by itself, as it always does with us."""
    writes_clubs: bool = False
    """Its one black suit is clubs."""

    def remarks(self, game: Rules) -> list[str]:
        """What somebody who takes a line of `game` to this program has to know."""
        remarks = []
        if self.opens_with_draw and game.draw:
            remarks.append(
                f"{self.name} opens with the first draw already made: each line begins with that "
                "draw, so skip it there, and begin --played with it."
            )
        kin = [own for own in map(get_game, self.games) if own.layout == game.layout]
        nearest = min(kin, key=lambda own: self._differences(own, game), default=game)
        if self._differences(nearest, game):
            remarks.append(
                f"{self.name} plays {nearest.name}, but these deals are taken as {game.name}; "
                "--game chooses."
            )
        return remarks + self.lasting_differences(game)

    def lasting_differences(self, game: Rules) -> list[str]:
        """What no rules of ours can spell."""
        differences = []
        if game.foundation == "suit" and not (self.clears_spider_suits and game.has_stock):
            differences.append(
                f"In {self.name} a finished suit may stay in its column. Here it leaves at once: "
                "take it off there too, and a loss is proved only for such play."
            )
        if self.writes_clubs and game.suits < 4:
            differences.append(f"{self.name}'s clubs are spades here.")
        return differences

    def on_its_own_columns(self, game: Rules) -> Rules | None:
        """The game with the same cards in another order of columns, if the program has that."""
        for own in map(get_game, self.games):
            if _but_for_column_order(own) == _but_for_column_order(game):
                return replace(game, layout=own.layout)
        return None

    def _differences(self, own: Rules, game: Rules) -> int:
        options = self.cell_game_options if own.cells else ()
        theirs = own.spelled
        return sum(theirs.get(r) != value for r, value in game.spelled.items() if r not in options)


def _but_for_column_order(game: Rules) -> object:
    columns = sorted(zip(game.heights, game.face_down, strict=True))
    return columns, game.deck, game.filled, game.stock


KPAT = Program(
    "KPat",
    ("yukon", KPAT_DRAW_THREE, KPAT_DRAW_ONE, "freecell", *KPAT_SPIDERS.values(), "simple-simon"),
    kpat_recipe,
    ("build", "empty", "cells"),
    clears_spider_suits=True,
)
MICROSOFT = Program("Microsoft FreeCell", ("freecell",), microsoft_recipe)
PYSOLFC = Program(
    "PySolFC",
    tuple(PYSOLFC_GAMES.values()),
    pysolfc_recipe,
    opens_with_draw=True,
    writes_clubs=True,
)
