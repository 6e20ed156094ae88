# The rules record, as Python and JavaScript hand it in. docs/rules.md gives each rule's meaning.

from libc.stdint cimport uint8_t


cdef enum:
    DECK_SIZE = 52
    SUITS = 4
    RANKS = 13
    COLUMNS = 7  # in every layout but FreeCell's
    MAX_COLUMNS = 8
    MAX_CELLS = 8
    MAX_DRAW = 7
    MAX_REDEALS = 9
    UNLIMITED = 255

cdef enum:
    BUILD_ALTERNATE
    BUILD_SUIT
    BUILD_OTHER_SUIT
    BUILD_ANY

cdef enum:
    DIRECTION_DOWN
    DIRECTION_EITHER

cdef enum:
    LIFT_PILE
    LIFT_RUN
    LIFT_CARD

cdef enum:
    EMPTY_KING
    EMPTY_ANY
    EMPTY_NONE

# `engine/encoding.py` and `engine.js` write this layout, byte for byte.
cdef struct Rules:
    uint8_t columns
    uint8_t height[MAX_COLUMNS]  # as dealt; the rest of the deck is the stock
    uint8_t face_down[MAX_COLUMNS]
    uint8_t build
    uint8_t direction
    uint8_t lift
    uint8_t empty
    uint8_t take_back
    uint8_t draw  # 0 in a game with no stock
    uint8_t redeals  # UNLIMITED in a game with no stock
    uint8_t cells


cdef inline int dealt_stock_size(const Rules* rules) noexcept nogil:
    cdef int column, size = DECK_SIZE
    for column in range(MAX_COLUMNS):
        size -= rules.height[column]
    return size


cdef inline bint deals_face_down(const Rules* rules) noexcept nogil:
    cdef int column
    for column in range(rules.columns):
        if rules.face_down[column]:
            return True
    return False


cdef inline bint keeps_runs(const Rules* rules) noexcept nogil:
    """Whether the face-up cards of a column are always one run, since they begin as one."""
    cdef int column
    for column in range(rules.columns):
        if rules.height[column] != rules.face_down[column] + 1:
            return False
    return True


cdef inline bint builds_like_yukon(const Rules* rules) noexcept nogil:
    """Seven columns and no cells; down in alternate colours, with kings into empty columns."""
    return (
        rules.columns == COLUMNS
        and rules.cells == 0
        and rules.build == BUILD_ALTERNATE
        and rules.direction == DIRECTION_DOWN
        and rules.empty == EMPTY_KING
    )


cdef inline bint lands_on(const Rules* rules, int card, int parent) noexcept nogil:
    """Whether `card` fits on `parent` in a column. Both are numbered as in `position.pxd`."""
    cdef int rise = parent % RANKS - card % RANKS
    if rise != 1 and (rise != -1 or rules.direction == DIRECTION_DOWN):
        return False
    if rules.build == BUILD_ALTERNATE:
        return (RANKS <= card < 3 * RANKS) != (RANKS <= parent < 3 * RANKS)
    if rules.build == BUILD_ANY:
        return True
    return (card // RANKS == parent // RANKS) == (rules.build == BUILD_SUIT)


cdef inline bint are_valid_rules(const Rules* rules) noexcept nogil:
    """Whether the engine may take `rules`. Everything past this check relies on it."""
    cdef int column
    if not COLUMNS <= rules.columns <= MAX_COLUMNS or dealt_stock_size(rules) < 0:
        return False
    for column in range(MAX_COLUMNS):
        if (rules.height[column] > rules.face_down[column]) != (column < rules.columns):
            return False
        if column >= rules.columns and rules.height[column] | rules.face_down[column]:
            return False
    return (
        rules.build <= BUILD_ANY
        and rules.direction <= DIRECTION_EITHER
        and rules.lift <= LIFT_CARD
        and rules.empty <= EMPTY_NONE
        and rules.take_back <= 1
        and rules.draw <= MAX_DRAW
        and (rules.draw > 0) == (dealt_stock_size(rules) > 0)
        and (rules.redeals == UNLIMITED or (rules.draw and rules.redeals <= MAX_REDEALS))
        and rules.cells <= MAX_CELLS
    )
