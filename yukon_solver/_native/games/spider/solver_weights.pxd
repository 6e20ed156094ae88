# The weights of the beams that see every card. `weights.pxd` says what each is for.

from yukon_solver._native.games.spider.weights cimport (
    ColumnWeights, FutureWeights, LinkWeights, Weights,
)


# Refit: python tools/fit.py speed spider spiderette
cdef enum:
    _FLOOR = 42
    _KING_ON_FLOOR = -6
    _OFF_SUIT = 146
    _GAP = 121
    _GAP_IN_SUIT = -17
    _GAP_SIZE = -42
    _EQUAL = 126
    _RISE = 128
    _KING = -5
    _HEAD_RANK = -9
    _FACE_DOWN = 35
    _OVER_PARENT = 33
    _OVER_EQUAL = -19
    _OVER_RUN = -6
    _OVER_OFF_SUIT = -20
    _RUN_LENGTH = -48
    _WHOLE_SUIT = -196
    _DIG_EMPTY = -56
    _DIG_NO_BREAK = 11
    _DIG_ONE_BREAK = 9
    _DIG_TWO_BREAKS = -13
    _DIG_ENDS_IN_ACE = 54
    _DIG_NEXT_IN_SUIT = -73
    _DIG_NEXT_OFF_SUIT = 39
    _ROW_EMPTY = 194
    _ROW_NO_BREAK = -53
    _ROW_ONE_BREAK = -31
    _ROW_TWO_BREAKS = 4
    _ROW_NEXT_IN_SUIT = -104
    _ROW_NEXT_OFF_SUIT = -49
    _NEXT_CAN_LEAVE = 52
    _SECOND_CAN_LEAVE = 50
    _NEXT_IS_KING = 52
    _LATER_KING = 30
    _NEXT_IN_SUIT_CAN_LEAVE = 21
    _CROWDING = 26


cdef inline Weights solver_weights() noexcept nogil:
    return Weights(
        links=LinkWeights(
            floor=_FLOOR, king_on_floor=_KING_ON_FLOOR, off_suit=_OFF_SUIT, off_suit_a_row=0,
            gap=_GAP, gap_in_suit=_GAP_IN_SUIT, gap_size=_GAP_SIZE, equal=_EQUAL, rise=_RISE,
            on_blank=0, king=_KING, head_rank=_HEAD_RANK, face_down=_FACE_DOWN, face_down_depth=0,
            over_parent=_OVER_PARENT, over_equal=_OVER_EQUAL, over_run=_OVER_RUN,
            over_off_suit=_OVER_OFF_SUIT, run_length=_RUN_LENGTH, whole_suit=_WHOLE_SUIT,
        ),
        digging=ColumnWeights(
            empty=_DIG_EMPTY, no_break=_DIG_NO_BREAK, one_break=_DIG_ONE_BREAK,
            two_breaks=_DIG_TWO_BREAKS, three_breaks=0, ends_in_ace=_DIG_ENDS_IN_ACE,
            ends_in_blank=0, ends_off_suit=0, next_in_suit=_DIG_NEXT_IN_SUIT,
            next_off_suit=_DIG_NEXT_OFF_SUIT,
        ),
        preparing=ColumnWeights(
            empty=_ROW_EMPTY, no_break=_ROW_NO_BREAK, one_break=_ROW_ONE_BREAK,
            two_breaks=_ROW_TWO_BREAKS, three_breaks=0, ends_in_ace=0, ends_in_blank=0,
            ends_off_suit=0, next_in_suit=_ROW_NEXT_IN_SUIT, next_off_suit=_ROW_NEXT_OFF_SUIT,
        ),
        future=FutureWeights(
            next_can_leave=_NEXT_CAN_LEAVE, second_can_leave=_SECOND_CAN_LEAVE,
            next_is_king=_NEXT_IS_KING, later_king=_LATER_KING,
            next_in_suit_can_leave=_NEXT_IN_SUIT_CAN_LEAVE,
        ),
        crowding=_CROWDING,
    )
