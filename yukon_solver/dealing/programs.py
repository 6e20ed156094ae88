"""How the programs whose deals we give play them, where that is not how we do."""

from typing import NamedTuple

from yukon_solver.model.rules import Rules, get_game

# Only its draw one allows take-back.
KPAT_DRAW_ONE, KPAT_DRAW_THREE = "klondike:draw=1", "klondike:take-back=no"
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
}
"""By PySolFC's number for the game."""


class Program(NamedTuple):
    name: str
    games: tuple[str, ...]
    cell_game_options: tuple[str, ...] = ()
    """The rules that its player may set in a game with cells."""
    opens_with_draw: bool = False
    """It shows a fresh deal with the first draw already made."""

    def remarks(self, game: Rules) -> list[str]:
        """What somebody who takes a line of `game` to this program has to know."""
        remarks = []
        if self.opens_with_draw and game.draw:
            remarks.append(
                f"{self.name} opens with the first draw already made: each line begins with that "
                "draw, so skip it there, and begin --played with it."
            )
        kin = [own for own in map(get_game, self.games) if own.heights == game.heights]
        nearest = min(kin, key=lambda own: self._differences(own, game), default=game)
        if self._differences(nearest, game):
            remarks.append(
                f"{self.name} plays {nearest.name}, but these deals are taken as {game.name}; "
                "--game chooses."
            )
        return remarks

    def _differences(self, own: Rules, game: Rules) -> int:
        options = self.cell_game_options if own.cells else ()
        theirs = own.spelled
        return sum(theirs.get(r) != value for r, value in game.spelled.items() if r not in options)


KPAT = Program(
    "KPat", ("yukon", KPAT_DRAW_THREE, KPAT_DRAW_ONE, "freecell"), ("build", "empty", "cells")
)
MICROSOFT = Program("Microsoft FreeCell", ("freecell",))
PYSOLFC = Program("PySolFC", tuple(PYSOLFC_GAMES.values()), opens_with_draw=True)
