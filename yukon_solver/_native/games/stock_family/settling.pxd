# The safe promotions of games in which every column is a run.

from yukon_solver._native.model.twins cimport (
    ALL_CARDS, CardSet, either_twin, next_for_foundations, whole_pairs,
)


cdef inline CardSet settled_cards(CardSet found) noexcept nogil:
    """The cards that no win needs in a column again.

    Such a card is up or next to go up, and so is every card that could lie on it, at any depth.
    """
    cdef CardSet ready = found | next_for_foundations(found)
    cdef CardSet needed = either_twin(ALL_CARDS & ~ready) << 4
    needed |= needed << 4
    needed |= needed << 8
    needed |= needed << 16
    needed |= needed << 32
    return ready & ~whole_pairs(needed)
