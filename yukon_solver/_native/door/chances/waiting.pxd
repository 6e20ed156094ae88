# Play that brings no unseen card into view. Until a move does, the legal moves are the same
# however those cards lie, so what is found here holds for every arrangement.

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcmp, memset

from yukon_solver._native.door.chances.sight cimport (
    NO_NEWS, OFFERS_UNSEEN, Seen, play_position, play_seen,
)
from yukon_solver._native.door.playing cimport list_job
from yukon_solver._native.model.listing cimport MAX_LEGAL_MOVES, Fits
from yukon_solver._native.model.position cimport (
    DRAW, REDEAL, Move, Position, move_card, move_target,
)
from yukon_solver._native.model.rules cimport MAX_CARDS, UNLIMITED, Rules
from yukon_solver._native.search.memory cimport Buffer, append_result, free_buffer


cdef enum:
    MOST_STUCK_POSITIONS = 2000
    _MOST_WAITING_POSITIONS = 30
    _SLOTS = 4096

# A move, after any that only prepare it.
cdef struct Way:
    Move moves[_MOST_WAITING_POSITIONS]
    int length

cdef struct _Reached:
    Buffer positions  # of Seen
    int count
    uint16_t slots[_SLOTS]  # a position's number plus one, or zero

cdef enum _Arrival:
    _NEW
    _KNOWN
    _NO_ROOM


cdef inline bint can_be_undone(
    const Rules* rules, const Fits* fits, const Position* before, Move move
) noexcept nogil:
    """Whether one move, or turning the stock right round, restores the piles."""
    cdef Position after = before[0]
    cdef int _turn
    if not play_position(rules, &after, move):
        return False
    if move_target(move) < DRAW:
        return _is_a_move_away(rules, fits, &after, before, move_card(move))
    for _turn in range(MAX_CARDS + 1 if rules.draw and rules.redeals == UNLIMITED else 0):
        play_position(rules, &after, DRAW if after.stock_size else REDEAL)
        if after.waste_size == before.waste_size:
            return True
    return False


cdef inline bint are_alike(
    const Rules* rules, const Fits* fits, const Position* before, Move one, Move other
) noexcept nogil:
    """Whether two moves of one card lead to positions that are a move apart, either way."""
    cdef Position first = before[0], second = before[0]
    cdef int card = move_card(one)
    if move_target(one) >= DRAW or move_target(other) >= DRAW or card != move_card(other):
        return False
    play_position(rules, &first, one)
    play_position(rules, &second, other)
    # From one place, so that both turn up the same card, which then has no part in this.
    return (
        one >> 16 == other >> 16
        and _is_a_move_away(rules, fits, &first, &second, card)
        and _is_a_move_away(rules, fits, &second, &first, card)
    )


cdef inline bint _is_a_move_away(
    const Rules* rules, const Fits* fits, const Position* start, const Position* goal, int card
) noexcept nogil:
    cdef Move moves[MAX_LEGAL_MOVES]
    cdef Position after
    cdef int index
    for index in range(list_job(rules, fits, start, moves)):
        if move_target(moves[index]) < DRAW and move_card(moves[index]) == card:
            after = start[0]
            if play_position(rules, &after, moves[index]) and _are_equal(&after, goal):
                return True
    return False


cdef inline bint _are_equal(const Position* one, const Position* other) noexcept nogil:
    """But for the order of the cells, which come last and hold whatever the other piles lack."""
    cdef int column, count = one.stock_size + one.waste_size
    for column in range(<int>sizeof(one.height)):
        count += one.height[column]
    return memcmp(one, other, sizeof(Position) - MAX_CARDS + count) == 0


cdef inline bint is_stuck(
    const Rules* rules, const Fits* fits, const Seen* start, int most_positions
) noexcept nogil:
    """Whether it is proved that no line brings an unseen card into play, as every win has to."""
    cdef Move moves[MAX_LEGAL_MOVES]
    cdef _Reached reached
    cdef Seen seen, after
    cdef int index, done = 0
    memset(&reached, 0, sizeof(_Reached))
    cdef bint may_be_stuck = start.unseen_count and _reach(&reached, start, most_positions) == _NEW
    while may_be_stuck and done < reached.count:
        seen = (<Seen*>reached.positions.data)[done]
        done += 1
        for index in range(list_job(rules, fits, &seen.position, moves)):
            if (
                play_seen(rules, &seen, moves[index], &after) >= OFFERS_UNSEEN
                or _reach(&reached, &after, most_positions) == _NO_ROOM
            ):
                may_be_stuck = False
                break
    free_buffer(&reached.positions)
    return may_be_stuck


cdef inline bint list_ways_forward(
    const Rules* rules, const Fits* fits, const Seen* start, Move played, Buffer* ways
) noexcept nogil:
    """Each other move that does more than wait, after the fewest waiting moves that allow it.

    A move waits if it can be undone and shows nothing new. Only the nearest positions are looked
    at, and the shortest ways come first. False without memory.
    """
    cdef Move moves[MAX_LEGAL_MOVES]
    cdef Way paths[_MOST_WAITING_POSITIONS]
    cdef _Reached reached
    cdef Seen seen, after
    cdef Way way
    cdef int index, done = 0
    memset(&reached, 0, sizeof(_Reached))
    memset(&paths[0], 0, sizeof(Way))
    ways.claimed = 0
    cdef bint has_room = _reach(&reached, start, 1) == _NEW
    while has_room and done < reached.count:
        seen = (<Seen*>reached.positions.data)[done]
        for index in range(list_job(rules, fits, &seen.position, moves)):
            way = paths[done]
            way.moves[way.length] = moves[index]
            way.length += 1
            if play_seen(rules, &seen, moves[index], &after) == NO_NEWS and can_be_undone(
                rules, fits, &seen.position, moves[index]
            ):
                if _reach(&reached, &after, _MOST_WAITING_POSITIONS) == _NEW:
                    paths[reached.count - 1] = way
            elif moves[index] != played and not _ends_any(ways, moves[index]):
                has_room &= append_result(ways, &way, sizeof(Way))
        done += 1
    free_buffer(&reached.positions)
    return has_room


cdef inline int count_ways(const Buffer* ways) noexcept nogil:
    return <int>(ways.claimed // sizeof(Way))


cdef inline bint _ends_any(const Buffer* ways, Move move) noexcept nogil:
    cdef const Way* first = <Way*>ways.data
    cdef int index
    for index in range(count_ways(ways)):
        if first[index].moves[first[index].length - 1] == move:
            return True
    return False


cdef inline _Arrival _reach(_Reached* reached, const Seen* seen, int most) noexcept nogil:
    """Whole positions are compared. `most` is at most MOST_STUCK_POSITIONS."""
    cdef const Seen* known = <Seen*>reached.positions.data
    cdef uint32_t slot = 0
    cdef size_t index
    for index in range(sizeof(Position)):
        slot = 53 * slot + (<const uint8_t*>&seen.position)[index]
    slot = (slot ^ slot >> 16) % _SLOTS
    while reached.slots[slot]:
        if memcmp(&known[reached.slots[slot] - 1], seen, sizeof(Seen)) == 0:
            return _KNOWN
        slot = (slot + 1) % _SLOTS
    if reached.count >= most or not append_result(&reached.positions, seen, sizeof(Seen)):
        return _NO_ROOM
    reached.count += 1
    reached.slots[slot] = reached.count
    return _NEW
