"""Boards for the tests of the rules and the formats."""

import random
from pathlib import Path

from hypothesis import strategies as st
from support.games import FIRST_GAMES

from yukon_solver import Board, Card, deal

INPUTS = Path(__file__).parent.parent / "data" / "inputs"
SEED_1_CODE = "TIQhUrXSvKRZCOkegdBNsMmjwxWuLqFGnEazfylYVPpADbHJcoit"
SEED_1_TEXT = """\
Game: yukon
7D
<9C> 4D 8H 8D 5S JD
<6D> <9S> JC 5D KD 3C 2D
<JH> <5H> <7H> 4H 2C AD 6S KC
<KH> <TH> <TS> <JS> TD 8S QC 4S 6C
<7C> <AS> <5C> <AH> <KS> 6H QS QH QD 9D
<3D> <3S> <AC> <4C> <2H> <8C> TC 3H 2S 9H 7S"""


def endgame(*columns, game="yukon", stock="", waste=""):
    """A board with these columns, ``|`` after the face-down cards, and all else on foundations."""
    columns = [*columns, *[""] * (7 - len(columns))]
    piles = [column.replace("|", " ").split() for column in columns]
    names = [name for pile in (*piles, stock.split(), waste.split()) for name in pile]
    suits = [Card.parse(name).suit for name in names]
    return Board(
        game=game,
        columns=piles,
        face_down=[len(column.rpartition("|")[0].split()) for column in columns],
        foundations=[13 - suits.count(suit) for suit in range(4)],
        stock=stock.split(),
        waste=waste.split(),
    )


def after_random_play(game, seed, moves):
    rng = random.Random(seed)
    board = deal(seed, game=game)
    for _ in range(moves):
        options = board.legal_moves
        if not options:
            break
        board = board.play(options[0] if rng.random() < 0.5 else rng.choice(options))
    return board


played_boards = st.builds(
    after_random_play,
    st.sampled_from(list(FIRST_GAMES)),
    st.integers(0, 10**6),
    st.integers(0, 120),
)
