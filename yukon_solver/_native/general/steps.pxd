# The steps of the searches. A step is one card's move or a dealt row, with the turns of the waste
# that bring the card up before it, and the safe moves after it.

from yukon_solver._native.general.moves cimport (
    TURN, Targets, cards_in, find_targets, list_card_moves, list_table_moves, make_move, may_turn,
    turn_waste, written_move,
)
from yukon_solver._native.general.safe_moves cimport (
    safe_build, safe_promotion, safe_take, safe_to_promote, safe_to_take, useful_take_backs,
)
from yukon_solver._native.general.setup cimport Setup
from yukon_solver._native.general.state cimport (
    TALON, State, columns_to_be_dealt, size_of, stock_size, waste_top,
)
from yukon_solver._native.model.bits cimport has_bit
from yukon_solver._native.model.rules cimport UNLIMITED
from yukon_solver._native.model.twins cimport CardSet
from yukon_solver._native.players.player cimport NO_STEP
from yukon_solver._native.search.steps cimport COLUMN_SYMMETRY, SHARED_WASTE_KEYS, Step
from yukon_solver._native.search.workspace cimport Workspace, append_move


# A state's way through its talon, from one card that can be played to the next.
cdef struct Walk:
    Targets targets
    CardSet safe_takes
    int first_waste
    int turns
    bint has_redealt


cdef inline int columns_in_order(const Setup* setup, const State* state) noexcept nogil:
    """How many of the first columns a search keeps in their places."""
    if setup.methods & COLUMN_SYMMETRY:
        return columns_to_be_dealt(setup, state)
    return setup.rules.columns


cdef inline void begin_walk(const Setup* setup, const State* state, Walk* walk) noexcept nogil:
    find_targets(setup, state, columns_in_order(setup, state), &walk.targets)
    walk.safe_takes = 0
    if setup.rules.draw == 1 and size_of(state, TALON):
        walk.safe_takes = safe_to_take(setup, state, safe_to_promote(setup, state))
    walk.first_waste = state.waste
    walk.turns = walk.has_redealt = 0


cdef inline int list_steps(
    const Setup* setup, const State* state, const Walk* walk, Step* steps
) noexcept nogil:
    """Write the at most MAX_MOVES steps that begin with the walk's turns; return their count."""
    cdef int count = 0
    if walk.turns == 0:
        count = list_table_moves(
            setup, state, &walk.targets, useful_take_backs(setup, state), steps
        )
        steps[count] = TURN
        count += setup.rules.deals_rows != 0 and may_turn(setup, state)
    if state.waste and has_bit(walk.safe_takes, waste_top(state)):
        steps[count] = safe_take(setup, state, waste_top(state))
        count += 1
    elif state.waste:
        count += list_card_moves(state, &walk.targets, TALON, waste_top(state), steps + count)
    return count


cdef inline bint walk_on(const Setup* setup, State* state, Walk* walk) noexcept nogil:
    """Turn the waste until a new card comes up that has a move. False if none does."""
    if setup.rules.draw == 0 or (state.waste and has_bit(walk.safe_takes, waste_top(state))):
        return False
    while may_turn(setup, state) and (stock_size(state) or not walk.has_redealt):
        turn_once(setup, state, walk)
        if state.waste and has_bit(walk.targets.takers, waste_top(state)):
            if not (walk.has_redealt and _came_up_before(setup, state, walk)):
                return True
    return False


cdef inline void turn_once(const Setup* setup, State* state, Walk* walk) noexcept nogil:
    walk.has_redealt |= stock_size(state) == 0
    walk.turns += 1
    turn_waste(setup, state)


cdef inline bint _came_up_before(
    const Setup* setup, const State* state, const Walk* walk
) noexcept nogil:
    cdef int drawn = state.waste - walk.first_waste
    return stock_size(state) == 0 or (drawn >= 0 and drawn % setup.rules.draw == 0)


cdef inline int take_step(
    const Setup* setup, State* state, Step step, Workspace* speller
) noexcept nogil:
    """Return how many moves the step is, after its turns. A `speller` gets them for its line."""
    play(setup, state, step, speller)
    return 1 + make_safe_moves(setup, state, speller)


cdef inline int make_safe_moves(
    const Setup* setup, State* state, Workspace* speller
) noexcept nogil:
    """Return how many moves that took."""
    cdef int moves = 0
    cdef CardSet safe
    cdef Step step
    while True:
        safe = safe_to_promote(setup, state)
        step = safe_promotion(setup, state, safe)
        if step == NO_STEP:
            step = safe_build(setup, state)
        if step == NO_STEP and setup.rules.draw == 1 and size_of(state, TALON):
            safe = safe_to_take(setup, state, safe)
            if turns_freely(setup) and safe & cards_in(state, TALON):
                while not (state.waste and has_bit(safe, waste_top(state))):
                    play(setup, state, TURN, speller)
                    moves += 1
            if state.waste and has_bit(safe, waste_top(state)):
                step = safe_take(setup, state, waste_top(state))
        if step == NO_STEP:
            return moves
        play(setup, state, step, speller)
        moves += 1


cdef inline bint turns_freely(const Setup* setup) noexcept nogil:
    """Whether turns can be undone, and their number is of no account."""
    return setup.rules.redeals == UNLIMITED and setup.methods & SHARED_WASTE_KEYS != 0


cdef inline void play(
    const Setup* setup, State* state, Step move, Workspace* speller
) noexcept nogil:
    if speller != NULL:
        append_move(speller, written_move(setup, state, move))
    make_move(setup, state, move)
