# The weights of the player who does not peek. `weights.pxd` says what each is for.

from yukon_solver._native.games.spider.weights cimport (
    ColumnWeights, FutureWeights, LinkWeights, Weights,
)


# Refit: python tools/fit.py hints spider:suits=2 spider
cdef enum:
    _FLOOR = 93
    _KING_ON_FLOOR = 17
    _OFF_SUIT = 149
    _OFF_SUIT_A_ROW = -7
    _GAP = 118
    _GAP_IN_SUIT = -12
    _GAP_SIZE = -14
    _EQUAL = 149
    _RISE = 149
    _ON_BLANK = 150
    _KING = 56
    _HEAD_RANK = -3
    _FACE_DOWN_DEPTH = 32
    _OVER_PARENT = 12
    _OVER_EQUAL = -12
    _OVER_RUN = -24
    _OVER_OFF_SUIT = 0
    _RUN_LENGTH = -38
    _WHOLE_SUIT = -532
    _ENDS_IN_BLANK = -132
    _DIG_EMPTY = -117
    _DIG_NO_BREAK = -28
    _DIG_ONE_BREAK = -33
    _DIG_TWO_BREAKS = -13
    _DIG_THREE_BREAKS = -15
    _DIG_ENDS_IN_ACE = 14
    _DIG_ENDS_OFF_SUIT = 29
    _ROW_EMPTY = 269
    _ROW_NO_BREAK = 0
    _ROW_ONE_BREAK = -22
    _ROW_TWO_BREAKS = -7
    _ROW_THREE_BREAKS = -20
    _ROW_ENDS_IN_ACE = 2
    _ROW_ENDS_OFF_SUIT = 32
    PER_END_RANK = -27
    PER_STUCK_HEAD_RANK = 4


cdef inline Weights player_weights() noexcept nogil:
    return Weights(
        links=LinkWeights(
            floor=_FLOOR, king_on_floor=_KING_ON_FLOOR, off_suit=_OFF_SUIT,
            off_suit_a_row=_OFF_SUIT_A_ROW, gap=_GAP, gap_in_suit=_GAP_IN_SUIT, gap_size=_GAP_SIZE,
            equal=_EQUAL, rise=_RISE, on_blank=_ON_BLANK, king=_KING, head_rank=_HEAD_RANK,
            face_down=0, face_down_depth=_FACE_DOWN_DEPTH, over_parent=_OVER_PARENT,
            over_equal=_OVER_EQUAL, over_run=_OVER_RUN, over_off_suit=_OVER_OFF_SUIT,
            run_length=_RUN_LENGTH, whole_suit=_WHOLE_SUIT,
        ),
        digging=ColumnWeights(
            empty=_DIG_EMPTY, no_break=_DIG_NO_BREAK, one_break=_DIG_ONE_BREAK,
            two_breaks=_DIG_TWO_BREAKS, three_breaks=_DIG_THREE_BREAKS,
            ends_in_ace=_DIG_ENDS_IN_ACE, ends_in_blank=_ENDS_IN_BLANK,
            ends_off_suit=_DIG_ENDS_OFF_SUIT, next_in_suit=0, next_off_suit=0,
        ),
        preparing=ColumnWeights(
            empty=_ROW_EMPTY, no_break=_ROW_NO_BREAK, one_break=_ROW_ONE_BREAK,
            two_breaks=_ROW_TWO_BREAKS, three_breaks=_ROW_THREE_BREAKS,
            ends_in_ace=_ROW_ENDS_IN_ACE, ends_in_blank=_ENDS_IN_BLANK,
            ends_off_suit=_ROW_ENDS_OFF_SUIT, next_in_suit=0, next_off_suit=0,
        ),
        future=FutureWeights(0, 0, 0, 0, 0),
        crowding=0,
    )
