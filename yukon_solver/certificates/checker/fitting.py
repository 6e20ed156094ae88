"""Whether some cards fit on the table at all, however they might get there."""

from collections.abc import Callable

from .board import KING, rank, twin
from .positions import COLUMNS, DECK, KINGS, PAIR, RIDERS, Cards

_HIGHER = [Cards(range(card + 1, card + 1 + KING - rank(card))) for card in range(52)]
_PAIRS = [(PAIR[card], RIDERS[card]) for card in sorted(DECK, key=rank) if card < twin(card)]


def can_arrive(
    card: int, left: Cards, spare: Cards, bases: Cards, spend: Callable[[], None]
) -> bool:
    """False only if no real board has `card` just played, with the `left` cards in the row.

    The `spare` cards may be in the row or not. Every other card is in a column or on a foundation.
    """
    in_play = DECK - left - spare
    places = DECK - left - {card}

    def fits(down: Cards, laid: Cards, heads: Cards, movable: Cards) -> bool:
        """The `down` cards are on no foundation, and the `laid` ones are in columns."""
        spend()
        laid |= in_play & down
        riders, carriers = laid - heads, laid & places
        for pair, its_riders in _PAIRS:
            if len(its_riders & riders) > len(pair & carriers):
                options = sorted(pair & places - laid)
                if pair <= down:  # so any option is spare, and either twin does as well
                    del options[1:]
                return any(fits(down | _HIGHER[c], laid | {c}, heads, movable) for c in options)
        if len(laid & (heads | KINGS)) <= COLUMNS:
            return True
        options = sorted(movable & laid)
        return any(
            fits(down, laid, heads - {base}, movable - set(options[: index + 1]))
            for index, base in enumerate(options)
        )

    return fits(_HIGHER[card].union(*(_HIGHER[other] for other in left)), Cards(), bases, bases)
