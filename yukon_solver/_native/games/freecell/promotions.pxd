# Which cards can go up, or stay up, without costing a win. docs/internals/freecell-engine.md
# has the arguments.

from yukon_solver._native.games.freecell.layout cimport (
    WIDE_PROMOTIONS, FreecellLayout, places_for_any,
)
from yukon_solver._native.model.rules cimport BUILD_ALTERNATE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, CardSet, next_for_foundations, suit_predecessors, suit_successors,
    without_riders_left,
)
from yukon_solver._native.search.steps cimport SAFE_PROMOTIONS


cdef inline CardSet safe_cards(
    const FreecellLayout* layout, CardSet found, CardSet ready
) noexcept nogil:
    """The ready cards on which nothing will need to land."""
    cdef CardSet safe = 0
    cdef int _depth
    if layout.takes_back:
        return ready & ~_needed_for(layout, _cards_in_play(layout, found))
    for _depth in range(3 if layout.methods & WIDE_PROMOTIONS else 1):
        if layout.build == BUILD_ALTERNATE:  # the same, in fewer instructions
            safe = ready & without_riders_left(found | safe)
        else:
            safe = ready & ~places_for_any(layout, ALL_CARDS & ~(found | safe))
    return safe


cdef inline CardSet cards_to_take_back(const FreecellLayout* layout, CardSet found) noexcept nogil:
    """The foundations' top cards, but for those that no win needs back."""
    if not layout.takes_back:
        return 0
    cdef CardSet tops = found & ~suit_predecessors(found)
    return tops & _cards_in_play(layout, found) if layout.methods & SAFE_PROMOTIONS else tops


cdef inline CardSet _cards_in_play(const FreecellLayout* layout, CardSet found) noexcept nogil:
    """With take-back: the cards that cannot go up yet, and all that they may come to need."""
    cdef CardSet known = 0, cards = ALL_CARDS & ~found
    if layout.methods & WIDE_PROMOTIONS:
        cards &= ~next_for_foundations(found)
    while cards != known:
        known = cards
        cards |= _needed_for(layout, cards)
    return cards


cdef inline CardSet _needed_for(const FreecellLayout* layout, CardSet cards) noexcept nogil:
    """Their parents, and the cards that must leave a foundation before they can."""
    return (places_for_any(layout, cards) | suit_successors(cards)) & ALL_CARDS
