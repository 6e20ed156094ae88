# The points of `estimate.pxd`, for each kind of game.

from yukon_solver._native.model.rules cimport LIFT_CARD, LIFT_PILE, Rules


cdef struct Weights:
    int card  # in a column
    int face_down
    int column  # that is in use
    int king_column  # the same, if a face-up king heads it
    int loose  # a loose card in a column
    int loose_over_lower  # one that lies above a lower rank
    int over_parent  # one that lies above a card that it fits
    int loose_over_low  # for each loose card, by how low the cards beneath it are
    int seated_over_lower
    int off_suit  # a seated card on another suit
    int rising  # a seated card on a lower one
    int seated_over_loose
    int seated_over_low
    int over_own  # any card above a lower one of its suit
    int over_rider  # any card above a loose one that fits it
    int waste  # a card there
    int stock
    int waste_over_own  # these four count only with no redeals
    int waste_over_parent
    int waste_over_low
    int waste_rank
    int cell  # that is in use
    int early
    int late

# Refit: python tools/fit.py speed double-yukon australian scorpion wasp yukon:empty=none
cdef enum:
    _PILES_CARD = 20
    _PILES_FACE_DOWN = 30
    _PILES_COLUMN = 60
    _PILES_KING_COLUMN = 30
    _PILES_LOOSE = 40
    _PILES_LOOSE_OVER_LOWER = 15
    _PILES_OVER_PARENT = 10
    _PILES_LOOSE_OVER_LOW = 4
    _PILES_SEATED_OVER_LOWER = 4
    _PILES_OFF_SUIT = 4
    _PILES_RISING = 20
    _PILES_SEATED_OVER_LOOSE = 2
    _PILES_SEATED_OVER_LOW = 1
    _PILES_OVER_OWN = 20
    _PILES_OVER_RIDER = 10
    _PILES_WASTE = 70
    _PILES_STOCK = 60
    _PILES_WASTE_OVER_OWN = 20
    _PILES_WASTE_OVER_PARENT = 10
    _PILES_WASTE_OVER_LOW = 2
    _PILES_WASTE_RANK = 1
    _PILES_CELL = 80
    _PILES_EARLY = 32
    _PILES_LATE = 32

# Refit: python tools/fit.py speed whitehead westcliff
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
    _RUNS_RISING = 20
    _RUNS_SEATED_OVER_LOOSE = 2
    _RUNS_SEATED_OVER_LOW = 1
    _RUNS_OVER_OWN = 20
    _RUNS_OVER_RIDER = 10
    _RUNS_WASTE = 70
    _RUNS_STOCK = 60
    _RUNS_WASTE_OVER_OWN = 20
    _RUNS_WASTE_OVER_PARENT = 10
    _RUNS_WASTE_OVER_LOW = 2
    _RUNS_WASTE_RANK = 1
    _RUNS_CELL = 80
    _RUNS_EARLY = 32
    _RUNS_LATE = 32

# Refit: python tools/fit.py speed easthaven
cdef enum:
    _ROWS_CARD = 20
    _ROWS_FACE_DOWN = 30
    _ROWS_COLUMN = 60
    _ROWS_KING_COLUMN = 30
    _ROWS_LOOSE = 40
    _ROWS_LOOSE_OVER_LOWER = 15
    _ROWS_OVER_PARENT = 10
    _ROWS_LOOSE_OVER_LOW = 4
    _ROWS_SEATED_OVER_LOWER = 4
    _ROWS_OFF_SUIT = 4
    _ROWS_RISING = 20
    _ROWS_SEATED_OVER_LOOSE = 2
    _ROWS_SEATED_OVER_LOW = 1
    _ROWS_OVER_OWN = 20
    _ROWS_OVER_RIDER = 10
    _ROWS_WASTE = 70
    _ROWS_STOCK = 60
    _ROWS_WASTE_OVER_OWN = 20
    _ROWS_WASTE_OVER_PARENT = 10
    _ROWS_WASTE_OVER_LOW = 2
    _ROWS_WASTE_RANK = 1
    _ROWS_CELL = 80
    _ROWS_EARLY = 32
    _ROWS_LATE = 32

# Refit: python tools/fit.py speed forty-thieves
cdef enum:
    _CARDS_CARD = 20
    _CARDS_FACE_DOWN = 30
    _CARDS_COLUMN = 60
    _CARDS_KING_COLUMN = 30
    _CARDS_LOOSE = 40
    _CARDS_LOOSE_OVER_LOWER = 15
    _CARDS_OVER_PARENT = 10
    _CARDS_LOOSE_OVER_LOW = 4
    _CARDS_SEATED_OVER_LOWER = 4
    _CARDS_OFF_SUIT = 4
    _CARDS_RISING = 20
    _CARDS_SEATED_OVER_LOOSE = 2
    _CARDS_SEATED_OVER_LOW = 1
    _CARDS_OVER_OWN = 20
    _CARDS_OVER_RIDER = 10
    _CARDS_WASTE = 70
    _CARDS_STOCK = 60
    _CARDS_WASTE_OVER_OWN = 20
    _CARDS_WASTE_OVER_PARENT = 10
    _CARDS_WASTE_OVER_LOW = 2
    _CARDS_WASTE_RANK = 1
    _CARDS_CELL = 80
    _CARDS_EARLY = 32
    _CARDS_LATE = 32


cdef inline Weights weights_for(const Rules* rules) noexcept nogil:
    if rules.lift == LIFT_PILE:
        return Weights(
            _PILES_CARD, _PILES_FACE_DOWN, _PILES_COLUMN, _PILES_KING_COLUMN, _PILES_LOOSE,
            _PILES_LOOSE_OVER_LOWER, _PILES_OVER_PARENT, _PILES_LOOSE_OVER_LOW,
            _PILES_SEATED_OVER_LOWER, _PILES_OFF_SUIT, _PILES_RISING, _PILES_SEATED_OVER_LOOSE,
            _PILES_SEATED_OVER_LOW, _PILES_OVER_OWN, _PILES_OVER_RIDER, _PILES_WASTE, _PILES_STOCK,
            _PILES_WASTE_OVER_OWN, _PILES_WASTE_OVER_PARENT, _PILES_WASTE_OVER_LOW,
            _PILES_WASTE_RANK, _PILES_CELL, _PILES_EARLY, _PILES_LATE,
        )
    if rules.deals_rows:
        return Weights(
            _ROWS_CARD, _ROWS_FACE_DOWN, _ROWS_COLUMN, _ROWS_KING_COLUMN, _ROWS_LOOSE,
            _ROWS_LOOSE_OVER_LOWER, _ROWS_OVER_PARENT, _ROWS_LOOSE_OVER_LOW,
            _ROWS_SEATED_OVER_LOWER, _ROWS_OFF_SUIT, _ROWS_RISING, _ROWS_SEATED_OVER_LOOSE,
            _ROWS_SEATED_OVER_LOW, _ROWS_OVER_OWN, _ROWS_OVER_RIDER, _ROWS_WASTE, _ROWS_STOCK,
            _ROWS_WASTE_OVER_OWN, _ROWS_WASTE_OVER_PARENT, _ROWS_WASTE_OVER_LOW, _ROWS_WASTE_RANK,
            _ROWS_CELL, _ROWS_EARLY, _ROWS_LATE,
        )
    if rules.lift == LIFT_CARD:
        return Weights(
            _CARDS_CARD, _CARDS_FACE_DOWN, _CARDS_COLUMN, _CARDS_KING_COLUMN, _CARDS_LOOSE,
            _CARDS_LOOSE_OVER_LOWER, _CARDS_OVER_PARENT, _CARDS_LOOSE_OVER_LOW,
            _CARDS_SEATED_OVER_LOWER, _CARDS_OFF_SUIT, _CARDS_RISING, _CARDS_SEATED_OVER_LOOSE,
            _CARDS_SEATED_OVER_LOW, _CARDS_OVER_OWN, _CARDS_OVER_RIDER, _CARDS_WASTE, _CARDS_STOCK,
            _CARDS_WASTE_OVER_OWN, _CARDS_WASTE_OVER_PARENT, _CARDS_WASTE_OVER_LOW,
            _CARDS_WASTE_RANK, _CARDS_CELL, _CARDS_EARLY, _CARDS_LATE,
        )
    return Weights(
        _RUNS_CARD, _RUNS_FACE_DOWN, _RUNS_COLUMN, _RUNS_KING_COLUMN, _RUNS_LOOSE,
        _RUNS_LOOSE_OVER_LOWER, _RUNS_OVER_PARENT, _RUNS_LOOSE_OVER_LOW, _RUNS_SEATED_OVER_LOWER,
        _RUNS_OFF_SUIT, _RUNS_RISING, _RUNS_SEATED_OVER_LOOSE, _RUNS_SEATED_OVER_LOW,
        _RUNS_OVER_OWN, _RUNS_OVER_RIDER, _RUNS_WASTE, _RUNS_STOCK, _RUNS_WASTE_OVER_OWN,
        _RUNS_WASTE_OVER_PARENT, _RUNS_WASTE_OVER_LOW, _RUNS_WASTE_RANK, _RUNS_CELL, _RUNS_EARLY,
        _RUNS_LATE,
    )
