# A Yukon position as masks over a fixed starting layout.
# docs/internals/yukon-engine.md has the model.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from yukon_solver._native.model.bits cimport bit, count_bits, has_bit, highest_bit
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, KINGS, Card, CardSet, both_twins, foundation_cards, from_deck_card,
    pack_foundations, pair_of, parents_of,
)
from yukon_solver._native.search.table cimport Key


cdef enum:
    # `TABLE + column` is the floor of that column. Masks give it a bit too: when open, it means
    # that the column's first card has left.
    TABLE = 52
    _NOTHING = 63

cdef extern from *:
    const CardSet FLOORS "0x07F0000000000000ULL"

cdef struct CardPoints:
    int placing
    int uncovering  # the card under it
    int rivalry  # for taking the only place that its twin could have had

# Where the cards lay at the root of the search.
cdef struct YukonLayout:
    uint8_t under[DECK_SIZE]  # a card or a floor; undefined for a card already promoted
    uint8_t over[64]  # the card on each card or floor, or _NOTHING
    # Floors and cards, numbered column by column from each floor up.
    uint8_t spot_of[DECK_SIZE]
    uint8_t at_spot[DECK_SIZE + COLUMNS]
    uint8_t hidden_under[DECK_SIZE]  # how many face-down cards lie beneath
    CardPoints points[DECK_SIZE]  # filled in by `scores.pxd`, for the searches that use it
    CardSet face_up
    bint builds_in_suit  # as Russian does; only the ordering search can then decide it

cdef struct YukonState:
    const YukonLayout* layout
    CardSet moved  # has left its starting place, or began where a move could have put it
    CardSet found  # on a foundation; these count as moved and open too
    CardSet open  # the card that started on it has moved, or none did; floors too
    # The first twin of each frozen pair (both placed) that rides on its parents' second twin.
    CardSet crossed
    uint64_t bases  # the spots of the floors and of the moved cards, on which unmoved ones stand


cdef inline void load_yukon(
    const Position* position, YukonLayout* layout, YukonState* state
) noexcept nogil:
    load_columns(position, layout, state, False)


cdef inline void load_columns(
    const Position* position, YukonLayout* layout, YukonState* state, bint builds_in_suit
) noexcept nogil:
    cdef const uint8_t* pile = &position.cards[0]
    cdef int column, depth, hidden, spot = 0
    cdef Card card, under
    state.layout = layout
    layout.builds_in_suit = builds_in_suit
    state.found = foundation_cards(position.foundation)
    state.moved = state.open = layout.face_up = state.found
    state.crossed = state.bases = 0
    memset(layout.over, _NOTHING, sizeof(layout.over))
    for column in range(COLUMNS):
        under = TABLE + column
        layout.at_spot[spot] = under
        state.bases |= bit(spot)
        spot += 1
        hidden = position.face_down[column]
        for depth in range(position.height[column]):
            card = from_deck_card(pile[depth])
            layout.under[card], layout.over[under] = under, card
            layout.spot_of[card], layout.at_spot[spot] = spot, card
            layout.hidden_under[card] = min(depth, hidden)
            if depth >= hidden:
                layout.face_up |= bit(card)
                if _is_placed_at_start(layout, card, under):
                    state.moved |= bit(card)
                    state.open |= bit(under)
                    state.bases |= bit(spot)
                    if card < FIRST_KING and (card ^ under) & 1:
                        state.crossed |= bit(card & ~1)
            under = card
            spot += 1
        state.open |= bit(under)
        pile += position.height[column]
    state.crossed &= both_twins(placed_cards(state))


cdef inline bint _is_placed_at_start(
    const YukonLayout* layout, Card card, Card under
) noexcept nogil:
    if card >= FIRST_KING:
        return under >= TABLE
    return has_bit(parents_in(layout, card) & layout.face_up, under)


cdef inline CardSet parents_in(const YukonLayout* layout, Card card) noexcept nogil:
    return bit((card + 4) ^ 2) if layout.builds_in_suit else parents_of(card)


cdef inline CardSet placed_cards(const YukonState* state) noexcept nogil:
    """The cards that ride on one of their parents, and the kings that head a column."""
    return state.moved & ~state.found


cdef inline CardSet landing_places(const YukonState* state) noexcept nogil:
    """The cards that are bare or carry a placed rider."""
    return state.open & ~state.found & ALL_CARDS


cdef inline bint has_empty_column(CardSet open, CardSet placed) noexcept nogil:
    return count_bits((open >> TABLE) | (~placed & KINGS)) > 4


cdef inline bint is_frozen(const YukonState* state, Card card) noexcept nogil:
    """Whether `card` and its twin both ride, so that neither can hop."""
    return card < FIRST_KING and pair_of(card) & ~placed_cards(state) == 0


cdef inline CardSet usable_parents(const YukonState* state, Card rider) noexcept nogil:
    """The parents that a placed card (not a king) rides on or could hop to, cycles aside."""
    if is_frozen(state, rider):
        return bit((rider + 4) ^ <int>has_bit(state.crossed, rider & ~1))
    return parents_of(rider) & landing_places(state)


cdef inline int nearest_spot(const YukonLayout* layout, Card card, uint64_t spots) noexcept nogil:
    """The first of `spots` from the card's own downwards. They must include the floors."""
    return highest_bit(spots & (2 * bit(layout.spot_of[card]) - 1))


cdef inline bint is_yukon_won(const YukonState* state) noexcept nogil:
    return state.found == ALL_CARDS


cdef inline Key yukon_key(const YukonState* state) noexcept nogil:
    """Bits 0-51 hold `moved` and `crossed`; the foundation heights fill 8 bits above each."""
    cdef Key key
    cdef CardSet heights = pack_foundations(state.found)
    key.low = state.moved | ((heights >> 8) << 52)
    key.high = state.crossed | ((heights & 0xFF) << 52) | bit(63)
    return key
