# Beam search: step by step, keep the few states that promise the shortest line.

from libc.limits cimport INT_MAX
from libc.string cimport memset

from yukon_solver._native.model.twins cimport ALL_CARDS, CardSet
from yukon_solver._native.search.budget cimport spend_node
from yukon_solver._native.search.steps cimport Step
from yukon_solver._native.search.table cimport Key, hash_key
from yukon_solver._native.search.workspace cimport (
    BEAM_KIN, BEAM_OFFERS, BEAM_STATES, BEAM_TRAIL, Workspace, contents_of, room_in,
)
from yukon_solver._native.shortening.bounds cimport (
    Cuts, Setting, cuts_after_step, cuts_of, plain_moves, total_of,
)
from yukon_solver._native.shortening.guide cimport POINTS_PER_MOVE, is_lost
from yukon_solver._native.shortening.keys cimport exact_key
from yukon_solver._native.shortening.marks cimport Marks, clear_marks, raise_mark
from yukon_solver._native.shortening.moves cimport MAX_MOVES
from yukon_solver._native.shortening.state cimport State
from yukon_solver._native.shortening.steps cimport list_steps, promote_safely, take_step


cdef enum BeamEnd:
    NARROWED  # states were left out, or a limit was reached
    EXHAUSTIVE  # no line from the start is shorter than the workspace's

cdef enum:
    _GRADES = 1024  # offers this many points behind the best count as equally bad
    _USUAL_LAYERS = 64
    _KIN_PER_WIDTH = 4
    _NONE = -1

# A state of the next layer, not yet built.
cdef struct Offer:
    int parent  # its index in the layer
    int points
    int next  # the next offer of the same grade
    Step step

# How a kept state was reached.
cdef struct Footprint:
    int parent  # its index in the trail
    Step step

cdef struct Member:
    State state
    Cuts cuts
    int moves  # since the start of the whole line
    int footprint

cdef struct _Beam:
    Workspace* work
    const Setting* setting
    const State* start
    size_t prefix  # the moves of the line that come before `start`
    Marks marks
    Member* layer
    Member* next_layer
    Offer* offers
    CardSet* kin  # by hash, the sets of moved cards that the next layer already has
    int width
    int layer_size
    int offer_count
    int trail_size
    bint is_narrowed


cdef inline BeamEnd search_beam(
    Workspace* work, const Setting* setting, const State* start, size_t prefix, int width
) noexcept nogil:
    """Try to shorten the workspace's line past its first `prefix` moves, which lead to `start`.

    A node is a state that is scored.
    """
    cdef _Beam beam
    beam.work = work
    beam.setting = setting
    beam.start = start
    beam.prefix = prefix
    beam.width = width
    beam.trail_size = 0
    beam.is_narrowed = False
    beam.layer = <Member*>room_in(work, BEAM_STATES, 2 * sizeof(Member) * width)
    beam.kin = <CardSet*>room_in(work, BEAM_KIN, _KIN_PER_WIDTH * sizeof(CardSet) * width)
    if beam.layer == NULL or beam.kin == NULL:
        return NARROWED
    if not _extend_trail(&beam, _USUAL_LAYERS):
        return NARROWED
    if not clear_marks(&beam.marks, work, <size_t>width * _USUAL_LAYERS):
        return NARROWED
    beam.next_layer = beam.layer + width
    beam.layer_size = 1
    beam.layer.state = start[0]
    beam.layer.moves = <int>prefix + promote_safely(&setting.setup, &beam.layer.state, NULL)
    beam.layer.footprint = _NONE
    beam.layer.cuts = cuts_of(setting, &beam.layer.state)
    if beam.layer.state.found == ALL_CARDS:
        _spell(&beam, _NONE)
        return EXHAUSTIVE
    while beam.layer_size:
        if not (_extend_trail(&beam, 1) and _collect_offers(&beam)):
            return NARROWED
        _keep_best_offers(&beam)
    return NARROWED if beam.is_narrowed else EXHAUSTIVE


cdef inline bint _extend_trail(_Beam* beam, size_t layers) noexcept nogil:
    cdef size_t footprints = beam.trail_size + layers * beam.width
    return room_in(beam.work, BEAM_TRAIL, footprints * sizeof(Footprint)) != NULL


cdef inline bint _collect_offers(_Beam* beam) noexcept nogil:
    cdef Step steps[MAX_MOVES]
    cdef State child
    cdef Member* member
    cdef Offer* offer
    cdef int parent, index, moves, cuts
    cdef size_t room
    beam.offer_count = 0
    for parent in range(beam.layer_size):
        member = &beam.layer[parent]
        room = (<size_t>beam.offer_count + MAX_MOVES) * sizeof(Offer)
        beam.offers = <Offer*>room_in(beam.work, BEAM_OFFERS, room)
        if beam.offers == NULL:
            return False
        for index in range(list_steps(&beam.setting.setup, &member.state, steps)):
            if not spend_node(&beam.work.budget):
                return False
            child = member.state
            moves = member.moves + take_step(&beam.setting.setup, &child, steps[index], NULL)
            cuts = total_of(cuts_after_step(beam.setting, &member.state, member.cuts, &child))
            if <size_t>(moves + plain_moves(beam.setting, &child) + cuts) >= beam.work.line_length:
                continue
            if child.found == ALL_CARDS:
                child = _spell(beam, member.footprint)
                take_step(&beam.setting.setup, &child, steps[index], beam.work)
                continue
            offer = &beam.offers[beam.offer_count]
            offer.parent = parent
            offer.step = steps[index]
            offer.points = POINTS_PER_MOVE * moves
            offer.points += beam.setting.guide.guess_points(&beam.setting.setup, &child, cuts)
            beam.offer_count += 1
    return True


cdef inline void _keep_best_offers(_Beam* beam) noexcept nogil:
    cdef int first_of_grade[_GRADES]
    cdef int index, grade, fewest_points = INT_MAX
    for index in range(beam.offer_count):
        fewest_points = min(fewest_points, beam.offers[index].points)
    memset(first_of_grade, _NONE, sizeof(first_of_grade))
    for index in range(beam.offer_count - 1, -1, -1):
        grade = min(beam.offers[index].points - fewest_points, _GRADES - 1)
        beam.offers[index].next = first_of_grade[grade]
        first_of_grade[grade] = index
    memset(beam.kin, _NONE, _KIN_PER_WIDTH * sizeof(CardSet) * beam.width)
    beam.layer_size = 0
    for grade in range(_GRADES):
        index = first_of_grade[grade]
        while index != _NONE and beam.layer_size < beam.width:
            _admit(beam, &beam.offers[index])
            index = beam.offers[index].next
        if index != _NONE:
            beam.is_narrowed = True
            break
    beam.layer, beam.next_layer = beam.next_layer, beam.layer


cdef inline void _admit(_Beam* beam, const Offer* offer) noexcept nogil:
    """Add the offer's state to the next layer, unless it is lost or brings nothing new."""
    cdef Member* member = &beam.next_layer[beam.layer_size]
    member[0] = beam.layer[offer.parent]
    member.moves += take_step(&beam.setting.setup, &member.state, offer.step, NULL)
    # States that have moved the same cards are much alike, and would crowd out other ideas.
    cdef CardSet moved = member.state.moved
    cdef size_t slot = ((hash_key(Key(moved, 0)) >> 32) * _KIN_PER_WIDTH * beam.width) >> 32
    if beam.kin[slot] == moved and beam.offer_count > 2 * beam.width:
        beam.is_narrowed = True
        return
    if not raise_mark(&beam.marks, exact_key(&member.state), INT_MAX - member.moves):
        return
    if is_lost(&beam.setting.guide, &member.state):
        return
    beam.kin[slot] = moved
    member.cuts = cuts_after_step(
        beam.setting, &beam.layer[offer.parent].state, member.cuts, &member.state
    )
    cdef Footprint* footprint = <Footprint*>contents_of(beam.work, BEAM_TRAIL) + beam.trail_size
    footprint.parent = member.footprint
    footprint.step = offer.step
    member.footprint = beam.trail_size
    beam.trail_size += 1
    beam.layer_size += 1


cdef inline State _spell(_Beam* beam, int footprint) noexcept nogil:
    """Rewrite the line so that it ends at a kept state, and return that state."""
    cdef const Footprint* trail = <Footprint*>contents_of(beam.work, BEAM_TRAIL)
    cdef State state
    if footprint == _NONE:
        state = beam.start[0]
        beam.work.line_length = beam.prefix
        promote_safely(&beam.setting.setup, &state, beam.work)
    else:
        state = _spell(beam, trail[footprint].parent)
        take_step(&beam.setting.setup, &state, trail[footprint].step, beam.work)
    return state
