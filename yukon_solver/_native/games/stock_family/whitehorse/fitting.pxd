# Whether some cards fit on the table at all, however they might get there.
# docs/internals/whitehorse-engine.md argues that the answer is yes for every real position.

from yukon_solver._native.games.stock_family.whitehorse.layout cimport WhitehorseLayout
from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, KINGS, Card, CardSet, both_twins, either_twin, pair_of, parents_of, with_successors,
)


cdef enum:
    _MOST_GUESSES = 64  # then the answer is yes, which is always safe, so that a node stays short

cdef struct _Question:
    CardSet in_play  # in a column or on a foundation
    CardSet places  # the cards that others may lie on
    CardSet let_off
    int guesses_left


cdef inline bint can_arrive(
    const WhitehorseLayout* layout, Card card, CardSet undealt, CardSet spare
) noexcept nogil:
    """Whether there can be room for `card` just after it leaves the `undealt` cards.

    The `spare` cards may be in play or not. All others are in a column or on a foundation.
    """
    cdef CardSet places = ALL_CARDS & ~undealt
    cdef _Question question = _Question(
        (places & ~spare) | bit(card), places, layout.let_off, _MOST_GUESSES
    )
    cdef CardSet kept_down = with_successors(undealt ^ bit(card))
    if has_bit(kept_down & ~(KINGS | layout.let_off), card) and not places & parents_of(card):
        return False  # the usual refusal, and the quickest to see
    # Nothing lies on the card yet, in a column or on a foundation.
    kept_down |= with_successors(bit(card)) ^ bit(card)
    return _fits(&question, kept_down, 0, layout.bases, layout.bases)


cdef inline bint _fits(
    _Question* question, CardSet kept_down, CardSet laid, CardSet bases, CardSet movable
) noexcept nogil:
    """Add to the `laid` cards, those in columns, until each has a place.

    The `kept_down` cards are on no foundation. The `bases` need no parent but take up a column,
    and the `movable` ones may give theirs up.
    """
    cdef CardSet crowded, options
    cdef Card card
    if question.guesses_left == 0:
        return True
    question.guesses_left -= 1
    while True:
        laid |= question.in_play & kept_down
        crowded = _overfull_pairs(laid & question.places, laid & ~(bases | question.let_off))
        if not crowded:
            break
        options = pair_of(lowest_bit(crowded)) & question.places & ~laid
        if not options:
            return False
        card = pop_bit(&options)
        # Try the twin too, unless both are spare and kept down: see "Twin symmetry".
        if options and pair_of(card) & (~kept_down | question.let_off):
            if _fits(
                question, kept_down | with_successors(options), laid | options, bases, movable
            ):
                return True
        laid |= bit(card)
        kept_down |= with_successors(bit(card))
    if count_bits(laid & (bases | KINGS) & ~question.let_off) <= COLUMNS:
        return True
    # Any base may be the one that moved. Tracking which did costs more nodes than it saves.
    options = movable & laid
    while options:
        card = pop_bit(&options)
        movable ^= bit(card)
        if _fits(question, kept_down, laid, bases ^ bit(card), movable):
            return True
    return False


cdef inline CardSet _overfull_pairs(CardSet places, CardSet riders) noexcept nogil:
    """The first twin of each pair that has fewer members in `places` than `riders` to carry."""
    riders <<= 4
    return (either_twin(riders) & ~either_twin(places)) | (both_twins(riders) & ~both_twins(places))
