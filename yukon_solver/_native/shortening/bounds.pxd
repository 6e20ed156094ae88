# The quick bound, which every search applies. Proofs rely on it: see docs/internals/short-lines.md.

from libc.stdint cimport uint8_t, uint64_t

from yukon_solver._native.model.bits cimport bit, has_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport DECK_SIZE, DIRECTION_DOWN, Rules, keeps_runs
from yukon_solver._native.model.stock cimport draws_between
from yukon_solver._native.model.twins cimport ALL_CARDS, Card, CardSet, from_deck_card, suit_of
from yukon_solver._native.shortening.guide cimport Guide
from yukon_solver._native.shortening.state cimport (
    FLOOR, Setup, State, cards_left, face_down_cards, load_state,
)


# What no move changes.
cdef struct Setting:
    Setup setup
    Guide guide
    bint may_need_cuts  # whether a card can lie over a lower one
    CardSet higher_in_suit[DECK_SIZE]
    # These two hold only for the cards that start face down.
    CardSet waiting_for[DECK_SIZE]  # cannot be promoted until this card has turned up
    uint8_t cuts_beneath[DECK_SIZE]  # of this card and those under it, how many must move aside

# A byte for each column: the fewest moves that take its cards off the lower ones of their suits.
ctypedef uint64_t Cuts


cdef inline void load_setting(
    const Rules* rules, const Position* position, Guide guide, Setting* setting, State* state
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column
    cdef Card card
    load_state(rules, position, &setting.setup, state)
    setting.guide = guide
    setting.may_need_cuts = (
        setting.setup.face_down or not keeps_runs(rules) or rules.direction != DIRECTION_DOWN
    )
    for card in range(DECK_SIZE):
        setting.higher_in_suit[card] = suit_of(card) & ~(bit(card + 1) - 1)
    for column in range(rules.columns):
        _note_face_down(setting, pile, position.face_down[column])
        pile += position.height[column]


cdef inline void _note_face_down(Setting* setting, const uint8_t* pile, int count) noexcept nogil:
    cdef CardSet waiting = 0
    cdef int depth, cuts = 0
    cdef Card card
    for depth in range(count):
        card = from_deck_card(pile[depth])
        cuts += has_bit(waiting, card)
        waiting |= setting.higher_in_suit[card]
        setting.waiting_for[card] = waiting
        setting.cuts_beneath[card] = cuts


cdef inline int plain_moves(const Setting* setting, const State* state) noexcept nogil:
    """A promotion for each card, and the draws that empty the stock."""
    if state.stock.size == 0:
        return cards_left(state)
    return cards_left(state) + draws_between(
        state.stock.waste, state.stock.size, setting.setup.rules.draw
    )


cdef inline int total_of(Cuts cuts) noexcept nogil:
    return (cuts * 0x0101010101010101ULL) >> 56


cdef inline Cuts cuts_of(const Setting* setting, const State* state) noexcept nogil:
    cdef Cuts cuts = 0
    cdef int column
    for column in range(setting.setup.rules.columns):
        cuts |= <Cuts>_count_cuts(setting, state, column) << (8 * column)
    return cuts


cdef inline Cuts cuts_after_step(
    const Setting* setting, const State* before, Cuts cuts, const State* after
) noexcept nogil:
    """One step changes a column only if it changes its end."""
    cdef int column
    for column in range(setting.setup.rules.columns if setting.may_need_cuts else 0):
        if before.end[column] != after.end[column]:
            cuts &= ~(<Cuts>255 << (8 * column))
            cuts |= <Cuts>_count_cuts(setting, after, column) << (8 * column)
    return cuts


cdef inline int _count_cuts(const Setting* setting, const State* state, int column) noexcept nogil:
    cdef CardSet stops = face_down_cards(&setting.setup, state) | ~ALL_CARDS
    cdef CardSet uncut = 0  # the cards above `card`, as far as the last cut
    cdef Card card = state.end[column]
    cdef int cuts = 0
    cdef bint is_cut
    while not has_bit(stops, card):
        is_cut = uncut & setting.higher_in_suit[card] != 0
        cuts += is_cut
        uncut = (uncut & (<CardSet>is_cut - 1)) | bit(card)
        card = state.under[card]
    if card < FLOOR:
        cuts += setting.cuts_beneath[card] + (uncut & setting.waiting_for[card] != 0)
    return cuts
