# The points of `estimate.pxd`, for each kind of game.

from yukon_solver._native.model.rules cimport LIFT_CARD, LIFT_PILE, Rules


cdef struct Weights:
    int late_stages  # how many of the search's stages come after the last draw
    int card  # any card in a column
    int face_down
    int column  # a column in use
    int king_column  # the same, if a face-up king heads it
    int loose  # a loose card in a column
    int loose_over_lower  # one that lies above a lower rank
    int over_parent  # one that lies above a card that it fits
    int loose_over_low  # for each loose card, by how low the cards beneath it are
    int seated_over_lower
    int off_suit  # a seated card on another suit
    int seated_over_loose
    int seated_over_low
    int over_own  # any card above a lower one of its suit
    int over_rider  # any card above a loose one that fits it
    int stock  # a card there
    int waste
    int waste_over_own  # this and the next three count only with no redeals
    int waste_over_parent
    int waste_over_low
    int waste_rank

# The same in every kind.
cdef enum:
    PER_CELL_IN_USE = 80
    PER_RISING_CARD = 20  # seated on a lower one

# Refit: python tools/fit.py nodes wasp double-yukon scorpion australian
cdef enum:
    _PILES_CARD = 27
    _PILES_FACE_DOWN = 55
    _PILES_COLUMN = 75
    _PILES_KING_COLUMN = 18
    _PILES_LOOSE = 57
    _PILES_LOOSE_OVER_LOWER = 26
    _PILES_OVER_PARENT = 7
    _PILES_LOOSE_OVER_LOW = 4
    _PILES_SEATED_OVER_LOWER = -4
    _PILES_OFF_SUIT = -9
    _PILES_SEATED_OVER_LOOSE = -2
    _PILES_SEATED_OVER_LOW = 3
    _PILES_OVER_OWN = 9
    _PILES_OVER_RIDER = 10
    _PILES_STOCK = 71
    _PILES_WASTE = 73
    _PILES_WASTE_OVER_OWN = 6
    _PILES_WASTE_OVER_PARENT = 7
    _PILES_WASTE_OVER_LOW = 8
    _PILES_WASTE_RANK = 0

# Refit: python tools/fit.py nodes whitehead westcliff:empty=king
cdef enum:
    _RUNS_CARD = 20
    _RUNS_FACE_DOWN = 30
    _RUNS_COLUMN = 60
    _RUNS_KING_COLUMN = 30
    _RUNS_LOOSE = 40
    _RUNS_LOOSE_OVER_LOWER = 15
    _RUNS_OVER_PARENT = 10
    _RUNS_LOOSE_OVER_LOW = 4
    _RUNS_SEATED_OVER_LOWER = 4
    _RUNS_OFF_SUIT = 4
    _RUNS_SEATED_OVER_LOOSE = 2
    _RUNS_SEATED_OVER_LOW = 1
    _RUNS_OVER_OWN = 20
    _RUNS_OVER_RIDER = 10
    _RUNS_STOCK = 60
    _RUNS_WASTE = 70
    _RUNS_WASTE_OVER_OWN = 20
    _RUNS_WASTE_OVER_PARENT = 10
    _RUNS_WASTE_OVER_LOW = 2
    _RUNS_WASTE_RANK = 1

# Refit: python tools/fit.py nodes easthaven easthaven:empty=king
cdef enum:
    _ROWS_CARD = 11
    _ROWS_FACE_DOWN = 8
    _ROWS_COLUMN = 50
    _ROWS_KING_COLUMN = 10
    _ROWS_LOOSE = 58
    _ROWS_LOOSE_OVER_LOWER = 13
    _ROWS_OVER_PARENT = 3
    _ROWS_LOOSE_OVER_LOW = 11
    _ROWS_SEATED_OVER_LOWER = -1
    _ROWS_OFF_SUIT = 6
    _ROWS_SEATED_OVER_LOOSE = 6
    _ROWS_SEATED_OVER_LOW = -3
    _ROWS_OVER_OWN = 20
    _ROWS_OVER_RIDER = 6

# Refit: python tools/fit.py nodes forty-thieves
cdef enum:
    _CARDS_CARD = 25
    _CARDS_FACE_DOWN = 13
    _CARDS_COLUMN = 59
    _CARDS_KING_COLUMN = 37
    _CARDS_LOOSE = 92
    _CARDS_LOOSE_OVER_LOWER = 5
    _CARDS_OVER_PARENT = 17
    _CARDS_LOOSE_OVER_LOW = 14
    _CARDS_SEATED_OVER_LOWER = 16
    _CARDS_OFF_SUIT = 0
    _CARDS_SEATED_OVER_LOOSE = 10
    _CARDS_SEATED_OVER_LOW = -1
    _CARDS_OVER_OWN = 22
    _CARDS_OVER_RIDER = 4
    _CARDS_STOCK = 119
    _CARDS_WASTE = 111
    _CARDS_WASTE_OVER_OWN = 4
    _CARDS_WASTE_OVER_PARENT = 32
    _CARDS_WASTE_OVER_LOW = 10
    _CARDS_WASTE_RANK = 0


cdef inline Weights weights_for(const Rules* rules) noexcept nogil:
    if rules.lift == LIFT_PILE:
        return Weights(
            4, _PILES_CARD, _PILES_FACE_DOWN, _PILES_COLUMN, _PILES_KING_COLUMN, _PILES_LOOSE,
            _PILES_LOOSE_OVER_LOWER, _PILES_OVER_PARENT, _PILES_LOOSE_OVER_LOW,
            _PILES_SEATED_OVER_LOWER, _PILES_OFF_SUIT, _PILES_SEATED_OVER_LOOSE,
            _PILES_SEATED_OVER_LOW, _PILES_OVER_OWN, _PILES_OVER_RIDER, _PILES_STOCK, _PILES_WASTE,
            _PILES_WASTE_OVER_OWN, _PILES_WASTE_OVER_PARENT, _PILES_WASTE_OVER_LOW,
            _PILES_WASTE_RANK,
        )
    if rules.deals_rows:
        return Weights(
            4, _ROWS_CARD, _ROWS_FACE_DOWN, _ROWS_COLUMN, _ROWS_KING_COLUMN, _ROWS_LOOSE,
            _ROWS_LOOSE_OVER_LOWER, _ROWS_OVER_PARENT, _ROWS_LOOSE_OVER_LOW,
            _ROWS_SEATED_OVER_LOWER, _ROWS_OFF_SUIT, _ROWS_SEATED_OVER_LOOSE, _ROWS_SEATED_OVER_LOW,
            _ROWS_OVER_OWN, _ROWS_OVER_RIDER, 0, 0, 0, 0, 0, 0,
        )
    if rules.lift == LIFT_CARD:
        return Weights(
            4, _CARDS_CARD, _CARDS_FACE_DOWN, _CARDS_COLUMN, _CARDS_KING_COLUMN, _CARDS_LOOSE,
            _CARDS_LOOSE_OVER_LOWER, _CARDS_OVER_PARENT, _CARDS_LOOSE_OVER_LOW,
            _CARDS_SEATED_OVER_LOWER, _CARDS_OFF_SUIT, _CARDS_SEATED_OVER_LOOSE,
            _CARDS_SEATED_OVER_LOW, _CARDS_OVER_OWN, _CARDS_OVER_RIDER, _CARDS_STOCK, _CARDS_WASTE,
            _CARDS_WASTE_OVER_OWN, _CARDS_WASTE_OVER_PARENT, _CARDS_WASTE_OVER_LOW,
            _CARDS_WASTE_RANK,
        )
    return Weights(
        16, _RUNS_CARD, _RUNS_FACE_DOWN, _RUNS_COLUMN, _RUNS_KING_COLUMN, _RUNS_LOOSE,
        _RUNS_LOOSE_OVER_LOWER, _RUNS_OVER_PARENT, _RUNS_LOOSE_OVER_LOW, _RUNS_SEATED_OVER_LOWER,
        _RUNS_OFF_SUIT, _RUNS_SEATED_OVER_LOOSE, _RUNS_SEATED_OVER_LOW, _RUNS_OVER_OWN,
        _RUNS_OVER_RIDER, _RUNS_STOCK, _RUNS_WASTE, _RUNS_WASTE_OVER_OWN, _RUNS_WASTE_OVER_PARENT,
        _RUNS_WASTE_OVER_LOW, _RUNS_WASTE_RANK,
    )
