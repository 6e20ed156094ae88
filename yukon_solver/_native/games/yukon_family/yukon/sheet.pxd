# The quick player's points, kept up to date from step to step, so that rating a step is a few
# additions. `player.pxd` says what they mean.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from yukon_solver._native.games.yukon_family.yukon cimport points as worth
from yukon_solver._native.games.yukon_family.yukon.state cimport TABLE, YukonState
from yukon_solver._native.model.bits cimport bit, has_bit, pop_bit
from yukon_solver._native.model.rules cimport COLUMNS, DECK_SIZE, SUITS
from yukon_solver._native.model.twins cimport (
    ALL_CARDS, FIRST_KING, Card, CardSet, cards_before, pair_of,
)


# A slot is `suit * ROW + rank`, so that what changes a whole suit is one vector operation.
cdef enum:
    ROW = 16
    PLAIN_SLOT = 64  # of a face-down card under another, or of two parents to choose from
    FLOOR_SLOT = 65
    _SLOTS = 80
    _NO_PAIR = 31

# What a card can land on, given which of its parents are landing places.
cdef struct Landing:
    CardSet between  # the depths from it up to a lone parent in its own column, or all depths
    int parent_slot
    int is_lone  # all ones for a lone parent, or zero

# Depths number the floors and the cards of all the columns in turn, as they lay at the start.
cdef struct CardFacts:
    Landing landing[4]
    CardSet depth
    CardSet floor_to_here  # all depths up to its own
    CardSet opens
    int fixed_points
    int points_for_twin  # while it waits
    uint8_t slot
    uint8_t under
    uint8_t under_slot
    uint8_t under_pair
    uint8_t parents_shift
    uint8_t padding[27]  # to a power of two

cdef struct DealFacts:
    CardFacts of[DECK_SIZE]
    uint8_t at_depth[64]
    CardSet on_face_down
    CardSet on_lower_rank
    # A row of points by rank starts at ROW less the number of cards that are gone.
    int parent_rows[2 * ROW]
    int rider_rows[2 * ROW]
    int turning_rows[2 * ROW]

cdef struct Sheet:
    int for_uncovering[_SLOTS]
    int for_covering[_SLOTS]
    int for_placing[SUITS * ROW]
    int for_riders[_NO_PAIR + 1]  # by the pair that is uncovered
    int for_twin[DECK_SIZE]


cdef inline CardSet face_down_now(const YukonState* state) noexcept nogil:
    return ALL_CARDS & ~(state.layout.face_up | state.open)


cdef inline void gather_facts(const YukonState* state, DealFacts* facts) noexcept nogil:
    cdef CardSet cards = ALL_CARDS & ~state.found
    cdef int index
    memset(facts, 0, sizeof(DealFacts))
    _number_depths(state, facts)
    while cards:
        _describe(state, pop_bit(&cards), facts)
    for index in range(ROW):
        facts.parent_rows[ROW + index] = _covering_points(index)
        facts.rider_rows[ROW + index] = worth.RIDER_WAITS * index
        facts.turning_rows[ROW + index] = -worth.UNCOVERED_CARD_WAITS


cdef inline void _number_depths(const YukonState* state, DealFacts* facts) noexcept nogil:
    cdef uint8_t over[TABLE + COLUMNS]
    cdef CardSet covered = 0, cards = ALL_CARDS & ~state.found
    cdef int column, depth = 0
    cdef Card card
    while cards:
        card = pop_bit(&cards)
        over[state.layout.under[card]] = card
        covered |= bit(state.layout.under[card])
    for column in range(COLUMNS):
        card = facts.at_depth[depth] = TABLE + column
        depth += 1
        while has_bit(covered, card):
            card = over[card]
            facts.at_depth[depth] = card
            facts.of[card].depth = bit(depth)
            facts.of[card].floor_to_here = 2 * bit(depth) - 1
            depth += 1


cdef inline void _describe(const YukonState* state, Card card, DealFacts* facts) noexcept nogil:
    cdef CardFacts* this = &facts.of[card]
    cdef Card under = state.layout.under[card]
    cdef int places
    this.slot = _slot_of(card)
    this.under = under
    this.opens = bit(under)
    this.under_slot, this.under_pair = PLAIN_SLOT, _NO_PAIR
    this.points_for_twin = worth.TWIN_WAITS
    if under >= TABLE:
        this.fixed_points = worth.CLEARS_COLUMN
        this.under_slot = FLOOR_SLOT
    elif has_bit(state.layout.face_up, under):
        this.under_slot, this.under_pair = _slot_of(under), under >> 1
    else:
        this.fixed_points = worth.TURNS_UP_CARD
        this.fixed_points += worth.PER_HIDDEN_CARD * state.layout.hidden_under[card]
        this.points_for_twin += worth.TWIN_WOULD_TURN_UP
        facts.on_face_down |= bit(card)
    if under >> 2 < card >> 2:
        facts.on_lower_rank |= bit(card)
    this.parents_shift = (card & ~1) + 4
    for places in range(4):
        this.landing[places] = _landing(facts, card, places)


cdef inline Landing _landing(const DealFacts* facts, Card card, int places) noexcept nogil:
    cdef Card parent = (card & ~1) + 4 + (places >> 1)
    cdef CardSet between = ~0ULL
    if card >= FIRST_KING:
        return Landing(between, FLOOR_SLOT, 0)
    if places == 3:
        return Landing(between, PLAIN_SLOT, 0)
    if facts.of[parent].depth > facts.of[card].depth:
        between = facts.of[parent].floor_to_here - facts.of[card].floor_to_here
    return Landing(between, _slot_of(parent), -1)


cdef inline int _slot_of(Card card) noexcept nogil:
    return ((card ^ ((card >> 1) & 2)) & 3) * ROW + (card >> 2)


cdef inline int _covering_points(int wait) noexcept nogil:
    return worth.PARENT_WAITS * wait + worth.COVERS_NEXT_CARD * (wait == 0)


cdef inline void fill_sheet(
    const YukonState* state, const DealFacts* facts, Sheet* sheet
) noexcept nogil:
    cdef CardSet face_down = face_down_now(state)
    cdef int slot, wait
    cdef Card card
    memset(sheet, 0, sizeof(Sheet))
    for card in range(DECK_SIZE):
        slot, wait = _slot_of(card), cards_before(card, state.found)
        sheet.for_uncovering[slot] = worth.UNCOVERS_NEXT_CARD * (wait == 0)
        sheet.for_uncovering[slot] += worth.UNCOVERED_CARD_WAITS * cards_before(card, ~face_down)
        sheet.for_covering[slot] = _covering_points(wait)
        sheet.for_placing[slot] = worth.RIDER_WAITS * wait
        if has_bit(state.found, card):
            sheet.for_twin[card ^ 1] = worth.TWIN_IS_GONE
        elif not has_bit(face_down | state.moved, card):
            sheet.for_twin[card ^ 1] = facts.of[card].points_for_twin
        _rate_riders(state, facts, sheet, card)
    sheet.for_covering[PLAIN_SLOT] = worth.HAS_SPARE_PARENT
    sheet.for_covering[FLOOR_SLOT] = worth.PLACES_KING


cdef inline void _rate_riders(
    const YukonState* state, const DealFacts* facts, Sheet* sheet, Card rider
) noexcept nogil:
    cdef CardSet face_down = pair_of(rider) & face_down_now(state)
    cdef CardSet waiting = pair_of(rider) & ~face_down & ~state.moved
    sheet.for_riders[(rider >> 1) + 2] = (
        worth.MAKES_PLACE * (waiting != 0)
        + worth.MAKES_PLACE_TO_TURN_UP * (waiting & facts.on_face_down != 0)
        + worth.UNCOVERS_UNSEEN_RIDERS_PLACE * (face_down != 0)
    )


cdef inline int uncovering_points(const Sheet* sheet, const CardFacts* card) noexcept nogil:
    return (
        card.fixed_points
        + sheet.for_uncovering[card.under_slot]
        + sheet.for_riders[card.under_pair]
    )


cdef inline void note_move(
    const YukonState* state, const DealFacts* facts, Sheet* sheet, Card card, bint turns_up
) noexcept nogil:
    """`state` has the move made."""
    cdef Card under = facts.of[card].under
    cdef int rank
    cdef int row[ROW]
    _rate_riders(state, facts, sheet, card)
    if turns_up:
        _rate_riders(state, facts, sheet, under)
        sheet.for_twin[under ^ 1] = facts.of[under].points_for_twin
        memcpy(row, &facts.turning_rows[ROW - (under >> 2) - 1], sizeof(row))
        for rank in range(ROW):
            sheet.for_uncovering[(facts.of[under].slot & -ROW) + rank] += row[rank]


cdef inline void note_promotion(const DealFacts* facts, Sheet* sheet, Card card) noexcept nogil:
    cdef int slot = facts.of[card].slot, start = ROW - (card >> 2) - 1
    sheet.for_uncovering[slot + 1] += worth.UNCOVERS_NEXT_CARD
    memcpy(&sheet.for_covering[slot & -ROW], &facts.parent_rows[start], ROW * sizeof(int))
    memcpy(&sheet.for_placing[slot & -ROW], &facts.rider_rows[start], ROW * sizeof(int))
    sheet.for_twin[card ^ 1] = worth.TWIN_IS_GONE
