# What Yukon's quick player values. `player.pxd` says when each applies.
#
# Difficulty scores rest on this file: any change needs a new DIFFICULTY_VERSION.

# Points for a step.
# Refit: python tools/fit.py wins yukon
cdef enum:
    TURNS_UP_CARD = 68
    PER_HIDDEN_CARD = 28
    CLEARS_COLUMN = -15
    CLEARS_FOR_KING = 62
    UNCOVERS_NEXT_CARD = 46
    UNCOVERED_CARD_WAITS = -2
    MAKES_PLACE = 33
    MAKES_PLACE_TO_TURN_UP = 89
    UNCOVERS_UNSEEN_RIDERS_PLACE = -44
    PROMOTES = 16
    PROMOTES_WANTED_PLACE = -44
    PROMOTES_LAST_PLACE = -25
    PROMOTES_RIDER = 23
    NEXT_CARD_FOLLOWS = 34
    JOINS_TWIN = 14
    SIDES_AGREE = -4
    HAS_SPARE_PARENT = 31
    TWIN_IS_GONE = -25
    TWIN_WAITS = 12
    TWIN_WOULD_TURN_UP = -85
    PARENT_WAITS = -4
    COVERS_NEXT_CARD = 11
    RIDER_WAITS = -3
    PLACES_KING = -16
