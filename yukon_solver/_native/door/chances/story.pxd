# A played game, what its player knew at each turn, and what a review has found in it.

from libc.stdint cimport uint8_t

from yukon_solver._native.door.chances.shares cimport (
    Share, winnable, write_count, write_fraction, write_limit, write_moves, write_share,
    write_truth,
)
from yukon_solver._native.door.chances.sight cimport Seen, is_over, list_turned_up
from yukon_solver._native.door.chances.waiting cimport Way
from yukon_solver._native.model.position cimport Move, Position
from yukon_solver._native.model.rules cimport MAX_CARDS, Rules
from yukon_solver._native.model.text cimport Text, write, write_card, write_char, write_number
from yukon_solver._native.model.twins cimport from_deck_card
from yukon_solver._native.search.budget cimport LOST, Halt
from yukon_solver._native.search.memory cimport Buffer, append_result, free_buffer


cdef struct Scene:
    Seen seen
    Share chosen  # with the move that led here made, but the cards that it showed not yet seen
    Share share

cdef struct Setback:
    int number  # of the move, from 1
    double before
    double after
    Way better  # empty for bad luck

cdef struct Story:
    int length  # in moves
    Buffer moves
    Buffer is_undoable  # a byte for each move
    Buffer scenes  # the start, and one after each move
    Position truth  # the start, as the cards lay
    bint knows_truth
    int judged  # scenes that have their shares
    Buffer setbacks  # the costliest first
    int losing_move  # as the cards lay, like the next; -1 if none is proved
    int lost_from


cdef inline void free_story(Story* story) noexcept nogil:
    free_buffer(&story.moves)
    free_buffer(&story.is_undoable)
    free_buffer(&story.scenes)
    free_buffer(&story.setbacks)


cdef inline Scene* scene_at(const Story* story, int count) noexcept nogil:
    """After so many moves."""
    return <Scene*>story.scenes.data + count


cdef inline const Move* moves_from(const Story* story, int count) noexcept nogil:
    return <Move*>story.moves.data + count


cdef inline bint add_setback(
    Story* story, int number, Share before, Share after, const Way* better
) noexcept nogil:
    """They arrive in the order of their moves, which then breaks ties. False without memory."""
    cdef size_t place = story.setbacks.claimed // sizeof(Setback)
    cdef Setback setback = Setback(number, winnable(before), winnable(after), better[0])
    if not append_result(&story.setbacks, &setback, sizeof(Setback)):
        return False
    cdef Setback* setbacks = <Setback*>story.setbacks.data
    while place and _cost_of(&setbacks[place - 1]) < _cost_of(&setback):
        setbacks[place] = setbacks[place - 1]
        place -= 1
    setbacks[place] = setback
    return True


cdef inline double _cost_of(const Setback* setback) noexcept nogil:
    return setback.before - setback.after


cdef inline void write_story(
    Text* text, const Rules* rules, const Story* story, Halt limit
) noexcept nogil:
    """The object that `review --json` prints, as far as it is known, without the boards."""
    cdef int count, first_lost = -1
    cdef size_t index
    if story.judged == 0:
        write(text, b"null")
        return
    write(text, b'{"start":')
    write_share(text, scene_at(story, 0).share)
    write(text, b',"moves":[')
    for count in range(1, story.judged):
        if count > 1:
            write_char(text, c",")
        _write_move(text, rules, story, count)
    write(text, b'],"setbacks":[')
    for index in range(story.setbacks.claimed // sizeof(Setback)):
        if index:
            write_char(text, c",")
        _write_setback(text, rules, story, <Setback*>story.setbacks.data + index)
    for count in range(story.judged - 1, -1, -1):
        first_lost = count if scene_at(story, count).share.verdict == LOST else first_lost
    write(text, b'],"won":')
    write_truth(text, is_over(&scene_at(story, story.length).seen.position))
    write(text, b',"first_lost":')
    write_count(text, first_lost)
    write(text, b',"losing_move":')
    write_count(text, story.losing_move)
    write(text, b',"lost_from":')
    write_count(text, story.lost_from)
    write_limit(text, limit)
    write_char(text, c"}")


cdef inline void _write_move(
    Text* text, const Rules* rules, const Story* story, int number
) noexcept nogil:
    write_char(text, c"{")
    _write_what_happened(text, rules, story, number)
    write(text, b',"chosen":')
    write_share(text, scene_at(story, number).chosen)
    write(text, b',"after":')
    write_share(text, scene_at(story, number).share)
    write_char(text, c"}")


cdef inline void _write_setback(
    Text* text, const Rules* rules, const Story* story, const Setback* setback
) noexcept nogil:
    if setback.better.length:
        write(text, b'{"kind":"mistake",')
    else:
        write(text, b'{"kind":"bad luck",')
    _write_what_happened(text, rules, story, setback.number)
    write(text, b',"before":')
    write_fraction(text, setback.before)
    write(text, b',"after":')
    write_fraction(text, setback.after)
    write(text, b',"cost":')
    write_fraction(text, _cost_of(setback))
    write(text, b',"better":')
    write_moves(text, setback.better.moves, setback.better.length)
    write_char(text, c"}")


cdef inline void _write_what_happened(
    Text* text, const Rules* rules, const Story* story, int number
) noexcept nogil:
    cdef const Scene* after = scene_at(story, number)
    cdef uint8_t cards[2 * MAX_CARDS]
    cdef int index
    write(text, b'"number":')
    write_number(text, number)
    write(text, b',"move":')
    write_moves(text, moves_from(story, number - 1), 1)
    write(text, b',"turned_up":[')
    for index in range(list_turned_up(rules, &(after - 1).seen, &after.seen, cards)):
        if index:
            write_char(text, c",")
        write_char(text, c'"')
        write_card(text, from_deck_card(cards[index]))
        write_char(text, c'"')
    write_char(text, c"]")
