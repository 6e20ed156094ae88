# What the quick player asks of a game. A view is the game's own state. None of these functions
# may read the face of a card that a player could not see, except by turning it up.

from libc.stdint cimport uint64_t

from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.players.noise cimport Tapes
from yukon_solver._native.players.tally cimport Tally
from yukon_solver._native.players.unseen cimport Unseen
from yukon_solver._native.search.steps cimport Step


cdef enum:
    NO_STEP = 0xFFFF
    ANY_COLUMN = 255
    WHOLE_MOVE = 254
    ANY_PARENT = -1

cdef struct ViewRoom:
    uint64_t words[36]

# For what no step changes; a view may point into it.
cdef struct LayoutRoom:
    uint64_t words[320]

# The real move that a step comes to, after any hops between twins or turns of the stock.
cdef struct Goal:
    int card  # numbered as in `position.pxd`; with WHOLE_MOVE, a `Move` that is legal at once
    int target  # a move's, ANY_COLUMN or WHOLE_MOVE; DRAW stands for a redeal too
    int parent  # what the card must land on, or ANY_PARENT

ctypedef void (*LoadView)(const Rules*, const Position*, void* layout, void* view) noexcept nogil
ctypedef int (*RateSteps)(const void* view, Step* steps, int* points) noexcept nogil
ctypedef bint (*CheckStep)(const void* view, Step step) noexcept nogil
ctypedef void (*PlayStep)(void* view, Step step) noexcept nogil
ctypedef Step (*FindStep)(const void* view) noexcept nogil
ctypedef bint (*CheckView)(const void* view) noexcept nogil
ctypedef Goal (*FindGoal)(const void* view, Step step) noexcept nogil
# Add games to the tally for as long as it wants them, or until one's tape is too short.
ctypedef void (*TallyGames)(const void* view, const Tapes*, int effort, Tally*) noexcept nogil
ctypedef void (*ShowStock)(void* view) noexcept nogil
# A listed step or NO_STEP, whichever twin carries a rider. It may shuffle the unseen cards.
ctypedef Step (*ChooseStep)(Unseen* unseen) noexcept nogil

# Every game must end: no sequence of listed steps may go on for ever.
cdef struct Player:
    size_t view_size  # each player asserts that its view and layout fit their rooms
    LoadView load
    RateSteps rate_steps  # writes at most MAX_CHOICES; a lone step needs no points
    CheckStep is_legal  # the last word on a listed step; NULL if all are
    PlayStep play
    FindStep obvious_step  # one that costs nothing, or NO_STEP
    CheckView is_as_good_as_won
    FindGoal goal_of
    TallyGames tally_on_tapes  # a faster way to a grade's games, with TAPED_NOISE; may be NULL
    ShowStock show_stock  # lets a view read the stock; NULL if it would make no use of that
    ChooseStep choose_step  # the game's own no-peek hint; NULL for that of `sampling.pxd`
    int noise  # the most random points on a step, in the middle of a grade's games
    int effort  # the turns that a grade may spend; fewer where they are dear
