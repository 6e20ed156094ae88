# The rules record, as Python and JavaScript hand it in. docs/rules.md gives each rule's meaning.

from libc.stdint cimport uint8_t


cdef enum:
    DECK_SIZE = 52
    SUITS = 4
    RANKS = 13
    MAX_CARDS = 2 * DECK_SIZE
    MAX_FOUNDATIONS = 2 * SUITS
    COLUMNS = 7  # in the layouts of Yukon, Whitehorse and Klondike
    MIN_COLUMNS = 4
    MAX_COLUMNS = 13
    MAX_CELLS = 8
    MAX_DRAW = 7
    MAX_REDEALS = 9
    UNLIMITED = 255

cdef enum:
    BUILD_ALTERNATE
    BUILD_SUIT
    BUILD_OTHER_SUIT
    BUILD_ANY
    BUILD_COLOUR

cdef enum:
    DIRECTION_DOWN
    DIRECTION_EITHER

cdef enum:
    LIFT_PILE
    LIFT_RUN
    LIFT_CARD
    LIFT_SUIT_RUN

cdef enum:
    EMPTY_KING
    EMPTY_ANY
    EMPTY_NONE

cdef enum:
    FOUNDATION_CARD
    FOUNDATION_SUIT

# `model/encoding.py` and `engine.js` write this layout, byte for byte.
cdef struct Rules:
    uint8_t columns
    uint8_t height[MAX_COLUMNS]  # as dealt
    uint8_t face_down[MAX_COLUMNS]
    uint8_t build
    uint8_t direction
    uint8_t lift
    uint8_t empty
    uint8_t take_back
    uint8_t draw  # 0 in a game with no waste
    uint8_t redeals  # UNLIMITED in a game with no waste
    uint8_t cells
    uint8_t decks
    uint8_t suits  # the last so many of CDHS
    uint8_t filled  # cells that are dealt a card; the rest of the deck is the stock
    uint8_t deals_rows
    uint8_t forbids_gaps  # for the dealing of a row
    uint8_t foundation


cdef inline int deck_size(const Rules* rules) noexcept nogil:
    return rules.decks * DECK_SIZE


cdef inline int foundation_count(const Rules* rules) noexcept nogil:
    return rules.decks * SUITS


cdef inline int foundation_suit(const Rules* rules, int foundation) noexcept nogil:
    """The starting deck has its suits in the same order."""
    return SUITS - rules.suits + (foundation & (rules.suits - 1))


cdef inline bint repeats_cards(const Rules* rules) noexcept nogil:
    return rules.decks != 1 or rules.suits != SUITS


cdef inline int dealt_stock_size(const Rules* rules) noexcept nogil:
    cdef int column, size = deck_size(rules) - rules.filled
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
    """Whether the face-up cards of a column are always one run: they begin so, and no row comes."""
    cdef int column
    for column in range(rules.columns):
        if rules.height[column] != rules.face_down[column] + 1:
            return False
    return not rules.deals_rows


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
    cdef bint colours_differ = (RANKS <= card < 3 * RANKS) != (RANKS <= parent < 3 * RANKS)
    if rules.build == BUILD_ALTERNATE or rules.build == BUILD_COLOUR:
        return colours_differ == (rules.build == BUILD_ALTERNATE)
    if rules.build == BUILD_ANY:
        return True
    return (card // RANKS == parent // RANKS) == (rules.build == BUILD_SUIT)


cdef inline bint are_valid_rules(const Rules* rules) noexcept nogil:
    """Whether the engine may take `rules`. Everything past this check relies on it."""
    cdef int column, stock_size = dealt_stock_size(rules)
    if not MIN_COLUMNS <= rules.columns <= MAX_COLUMNS or stock_size < 0:
        return False
    for column in range(MAX_COLUMNS):
        if (rules.height[column] > rules.face_down[column]) != (column < rules.columns):
            return False
        if column >= rules.columns and rules.height[column] | rules.face_down[column]:
            return False
    return (
        1 <= rules.decks <= 2
        and rules.suits in (1, 2, SUITS)
        and rules.build <= BUILD_COLOUR
        and rules.direction <= DIRECTION_EITHER
        and rules.lift <= LIFT_SUIT_RUN
        and rules.empty <= EMPTY_NONE
        and rules.foundation <= FOUNDATION_SUIT
        and rules.take_back <= (rules.foundation == FOUNDATION_CARD)
        and rules.forbids_gaps <= rules.deals_rows <= (stock_size > 0)
        and rules.draw <= MAX_DRAW
        and (rules.draw > 0) == (stock_size > 0 and not rules.deals_rows)
        and (rules.redeals == UNLIMITED or (rules.draw and rules.redeals <= MAX_REDEALS))
        and rules.filled <= rules.cells <= MAX_CELLS
    )
