"""The heights of the foundations, from the cards that a file lists for them."""

from yukon_solver.errors import counted, join_words
from yukon_solver.formats.entries import Entry, cards_of
from yukon_solver.model.cards import KING, UNSEEN
from yukon_solver.model.rules import Rules


def foundation_heights(entries: list[Entry], game: Rules, total: int) -> tuple[int, ...]:
    """Each suit has the top card of each pile, or every card. The other piles leave `total`."""
    ranks_by_suit: dict[int, list[int]] = {}
    for entry in entries:
        if entry.card is None:
            raise entry.fault(f"a foundation cannot have {UNSEEN}")
        ranks_by_suit.setdefault(entry.card // KING, []).append(entry.card % KING + 1)
    suits = game.foundation_suits
    heights = [0] * len(suits)
    for suit, tops in ranks_by_suit.items():
        piles = suits.count(suit)
        tops.sort(reverse=True)
        # With two piles to a suit, only the total tells an ace and a two from one pile of both.
        if len(tops) > (1 if len(entries) == total else piles):
            tops = _whole_piles(tops) or tops
        if len(tops) > piles:
            listed = [entry for entry in entries if entry.card and entry.card.suit == suit]
            advice = "give each suit's top card, or all of its cards"
            if game.repeats_cards:
                advice = f"{game.title} has {counted(piles, 'pile')} of that suit"
            cards = join_words(sorted(cards_of(listed)))
            raise listed[0].fault(f"the foundations have {cards}: {advice}")
        for pile, top in enumerate(tops):
            heights[suits.index(suit) + pile * game.suits] = top
    return tuple(heights)


def _whole_piles(ranks: list[int]) -> list[int]:
    """The heights of the piles from an ace up that these ranks make, if they do. Highest first."""
    heights: list[int] = []
    left = list(ranks)
    while left:
        heights.append(left[0])
        for rank in range(1, left[0] + 1):
            if rank not in left:
                return []
            left.remove(rank)
    return heights
