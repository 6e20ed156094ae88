"""Every reason that a hint gives is true of the board, as the plain rules play it."""

import re

from support.boards import after_random_play

import yukon_solver as ys
from yukon_solver.engine import Limits, advise

GAMES = ["yukon", "whitehorse", "freecell", "klondike:cells=2", "alaska"]


def ends(board):
    return [str(column[-1]) if column else None for column in board.columns]


def names(cards):
    return list(map(str, cards))


def is_wanted_by_its_foundation(board, card):
    return board.foundations[card.suit] == card.rank - 1


def column(number):
    return int(number) - 1


# Each claim, and its check on the boards before and after the move that it is about.
CLAIMS = {
    r"puts (\w\w) on its foundation": lambda move, before, after, card: str(move) == f"{card}-F",
    r"empties column (\d)": lambda move, before, after, at: (
        before.columns[column(at)] and not after.columns[column(at)]
    ),
    r"turns up a card in column (\d)": lambda move, before, after, at: (
        after.face_down[column(at)] < before.face_down[column(at)]
    ),
    r"frees (\w\w) for its foundation": lambda move, before, after, card: (
        f"{card}-F" in set(names(after.legal_moves)) - set(names(before.legal_moves))
    ),
    r"uncovers (\w\w) as a place for (\w\w)": lambda move, before, after, card, rider: (
        f"{rider}-{ends(after).index(card) + 1}" in names(after.legal_moves)
        and not is_wanted_by_its_foundation(after, ys.Card.parse(rider))
    ),
    r"uncovers (\w\w) in column (\d)": lambda move, before, after, card, at: (
        ends(before)[column(at)] != card == ends(after)[column(at)]
    ),
    r"starts a column with (\w\w)": lambda move, before, after, card: (
        names(after.columns[move.column - 1][:1]) == [card]
    ),
    r"brings (\w\w) from the waste into play": lambda move, before, after, card: (
        move.column and str(before.waste[-1]) == card
    ),
    r"brings (\w\w) into play, and frees its cell": lambda move, before, after, card: (
        card in set(names(before.cells)) - set(names(after.cells))
    ),
    r"takes (\w\w) off the waste": lambda move, before, after, card: (
        str(before.waste[-1]) == card and card in names(after.cells)
    ),
    r"brings up (\w\w) for (?:column \d|its foundation|a cell)(?: after \d+ more turns?)?": (
        lambda move, before, after, card: str(before.waste[-1]) == card == str(move.card)
    ),
    r"looks for a card to play": lambda move, before, after: str(move) == "draw",
    r"starts a pass that has a card to play": lambda move, before, after: str(move) == "redeal",
}


def check_claims(board, route, reason):
    """Returns the patterns that the reason used."""
    *way, move = route
    before = ys.replay(board, way)
    lead_in, _, reason = reason.rpartition(", which ")
    assert lead_in in ("", f"{'prepares' if len(way) == 1 else 'works towards'} {move}")
    assert bool(way) == bool(lead_in or reason.startswith("brings up"))
    if wait := re.search(r"after (\d+) more", reason):
        assert int(wait[1]) == len(way) - 1
    used = set()
    for claim in re.split(r"(?<!,) and ", reason):
        pattern = next(pattern for pattern in CLAIMS if re.fullmatch(pattern, claim))
        words = re.fullmatch(pattern, claim).groups()
        assert CLAIMS[pattern](move, before, before.play(move), *words), f"{claim}\n{before}"
        used.add(pattern)
    return used


def test_reasons_are_true_and_name_no_face_down_card():
    used = set()
    for game in GAMES:
        for seed in range(4):
            board = after_random_play(game, seed, 3)
            while (advice := advise(board, Limits(50_000), peeks=seed > 1)).route:
                used |= check_claims(board, advice.route, advice.reason)
                piles = zip(board.columns, board.face_down, strict=True)
                hidden = [name for pile, count in piles for name in names(pile[:count])]
                assert not any(name in advice.reason for name in hidden)
                board = board.play(advice.route[0])
    assert used == set(CLAIMS)
