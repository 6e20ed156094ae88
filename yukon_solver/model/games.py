"""The one table of games. It is plain data, from which `rules.py` makes the records."""

from typing import NamedTuple


class NamedGame(NamedTuple):
    name: str
    title: str
    spelling: str
    """Changes to an earlier row. The first row has every rule instead."""


# A game's written form depends on this table and its order, and files store that form.
NAMED_GAMES = (
    NamedGame(
        "yukon",
        "Yukon",
        "decks=1,suits=4,columns=1.6.7.8.9.10.11,face-down=0.1.2.3.4.5.6,filled=0,foundation=card,"
        "build=alternate,direction=down,lift=pile,empty=king,take-back=no,cells=0",
    ),
    NamedGame("russian", "Russian", "yukon:build=suit"),
    NamedGame("alaska", "Alaska", "russian:direction=either"),
    NamedGame(
        "whitehorse",
        "Whitehorse",
        "yukon:columns=7x1,face-down=none,lift=run,take-back=yes,draw=3,redeals=unlimited",
    ),
    NamedGame("klondike", "Klondike", "whitehorse:columns=1.2.3.4.5.6.7,face-down=covered"),
    NamedGame(
        "freecell",
        "FreeCell",
        "yukon:columns=4x7.4x6,face-down=none,lift=card,empty=any,cells=4",
    ),
    NamedGame("australian", "Australian", "russian:columns=7x4,face-down=none"),
    NamedGame(
        "scorpion", "Scorpion", "russian:columns=7x7,face-down=4x3.3x0,stock=rows,foundation=suit"
    ),
    NamedGame("wasp", "Wasp", "scorpion:empty=any"),
    NamedGame(
        "double-yukon",
        "Double Yukon",
        "yukon:decks=2,columns=6.7.8.9.10.11.12.13.14.14,face-down=0.1.2.3.4.5.6.7.8.8",
    ),
    NamedGame(
        "whitehead",
        "Whitehead",
        "klondike:face-down=none,build=colour,lift=suit-run,empty=any,draw=1,redeals=0",
    ),
    NamedGame(
        "westcliff", "Westcliff", "klondike:columns=10x3,empty=any,take-back=no,draw=1,redeals=0"
    ),
    NamedGame("easthaven", "Easthaven", "klondike:columns=7x3,stock=rows,empty=any"),
    NamedGame(
        "eight-off", "Eight Off", "freecell:columns=8x6,filled=4,build=suit,empty=king,cells=8"
    ),
    NamedGame("seahaven", "Seahaven", "freecell:columns=10x5,filled=2,build=suit,empty=king"),
    NamedGame("forty-thieves", "Forty Thieves", "freecell:decks=2,columns=10x4,build=suit,cells=0"),
    NamedGame(
        "spider",
        "Spider",
        "yukon:decks=2,columns=4x6.6x5,face-down=covered,stock=rows,gaps=no,foundation=suit,"
        "build=any,lift=suit-run,empty=any",
    ),
    NamedGame("spiderette", "Spiderette", "spider:decks=1,columns=1.2.3.4.5.6.7"),
    NamedGame(
        "simple-simon", "Simple Simon", "spider:decks=1,columns=3x8.7.6.5.4.3.2.1,face-down=none"
    ),
)

RECOGNISED_GAMES = ("yukon", "russian", "alaska", "whitehorse", "klondike", "freecell")
"""Those whose layouts a reader may tell from the piles. A board of any other names its game."""

FAMILIAR_NAMES = {
    "Baker's Game": "freecell:build=suit",
    "Black Widow": "spider:lift=run",
    "Canberra": "australian:redeals=1",
    "Double Klondike": "klondike:decks=2,columns=1.2.3.4.5.6.7.8.9",
    "Double Russian": "double-yukon:build=suit",
    "ForeCell": "eight-off:build=alternate,cells=4",
    "Four-suit Spider": "spider",
    "Josephine": "forty-thieves:lift=run",
    "Moosehide": "yukon:build=other-suit",
    "Napoleon at St Helena": "forty-thieves",
    "One-suit Spider": "spider:suits=1",
    "Relaxed FreeCell": "freecell:lift=run",
    "Relaxed Spider": "spider:gaps=yes",
    "Seahaven Towers": "seahaven",
    "Streets": "forty-thieves:build=alternate",
    "Streets and Alleys": "freecell:build=any,cells=0",
    "Thumb and Pouch": "klondike:build=other-suit,empty=any,draw=1,redeals=0",
    "Two-suit Spider": "spider:suits=2",
    "Vegas": "klondike:draw=1,redeals=0",
    "Vegas Klondike": "klondike:draw=1,redeals=0",
}
"""Names that are only spellings. Sites disagree on them, so an error offers the spelling."""
