# A hint of either kind, with its reason.

from libc.stdint cimport SIZE_MAX, UINT64_MAX
from libc.string cimport memset

from yukon_solver._native.door.engines cimport engine_for
from yukon_solver._native.door.faults cimport NO_FAULT, OUT_OF_MEMORY, Fault
from yukon_solver._native.door.hints.advice cimport Advice, advise
from yukon_solver._native.door.hints.planning cimport advise_by_plans
from yukon_solver._native.door.hints.routes cimport NO_STOP, Routes, free_routes, spell_route
from yukon_solver._native.door.hints.sampling cimport advise_unseen
from yukon_solver._native.door.hints.wording cimport explain_route
from yukon_solver._native.door.solver cimport Report
from yukon_solver._native.engine cimport Engine
from yukon_solver._native.model.position cimport Position
from yukon_solver._native.model.rules cimport MAX_COLUMNS, Rules
from yukon_solver._native.model.text cimport Text, write
from yukon_solver._native.players.player cimport Player
from yukon_solver._native.search.budget cimport (
    LOST, MEMORY_LIMIT, NO_TIME_LIMIT, NODE_LIMIT, RUNNING, UNDECIDED, WON, Budget, Halt, Outcome,
    clock_seconds,
)
from yukon_solver._native.search.workspace cimport FIRST_LINE, Workspace, begin_solve


# Which cards a hint may use. `engine/playing.py` and `engine.js` pass these by number.
cdef enum Sight:
    FACE_UP_CARDS = 0
    EVERY_CARD = 1
    FACE_UP_CARDS_AND_STOCK = 2


cdef inline Fault give_hint(
    Workspace* work, const Rules* rules, const Position* position, Sight sight, Report* report,
    Text* reason,
) noexcept nogil:
    cdef Advice advice = Advice(UNDECIDED, NO_STOP, NO_FAULT)
    cdef Budget limits = work.budget
    cdef bint sees_stock = sight == FACE_UP_CARDS_AND_STOCK
    cdef Engine engine
    cdef Player player
    cdef Routes routes
    memset(&routes, 0, sizeof(Routes))
    routes.budget = limits
    work.aim = FIRST_LINE
    if sight == EVERY_CARD or not _hides_cards(position, sees_stock):
        advice = advise(work, &routes, rules, position)
    else:  # Its effort is small and bounded, so no limit applies.
        routes.budget.max_nodes, routes.budget.max_bytes = UINT64_MAX, SIZE_MAX
        routes.budget.max_seconds = NO_TIME_LIMIT
        engine = engine_for(rules, work.methods)
        if engine.plan != NULL:
            advice.goal = advise_by_plans(work, &routes, engine.plan, rules, position)
        else:
            player = engine.player()
            advice.goal = advise_unseen(&routes, &player, rules, position, sees_stock)
    begin_solve(work)
    work.budget.max_bytes = SIZE_MAX  # the route is a result, so no limit pays for it
    spell_route(&routes, advice.goal, work)
    if advice.goal > 0:
        explain_route(reason, &routes, advice.goal)
    else:
        write(reason, _why_none(advice.outcome, routes.budget.halt))
    free_routes(&routes)
    if work.budget.halt != RUNNING or reason.is_cut_short:
        advice.fault = OUT_OF_MEMORY
    work.budget = limits
    work.budget.halt = routes.budget.halt
    report[0] = Report(
        nodes=routes.budget.nodes,
        seconds=clock_seconds() - routes.budget.started,
        moves=work.line_length,
        lower_bound=0,
        outcome=advice.outcome,
        halt=routes.budget.halt,
    )
    return advice.fault


cdef inline bint _hides_cards(const Position* position, bint sees_stock) noexcept nogil:
    """A waste counts, since the next redeal will hide it again."""
    cdef int column, hidden = 0 if sees_stock else position.stock_size + position.waste_size
    for column in range(MAX_COLUMNS):
        hidden += position.face_down[column]
    return hidden > 0


cdef inline const char* _why_none(Outcome outcome, Halt halt) noexcept nogil:
    if outcome == WON:
        return b"the game is won"
    if outcome == LOST:
        return b"the game is lost: no line wins from here"
    if halt == RUNNING:
        return b"no move in sight makes progress"
    if halt == NODE_LIMIT:
        return b"the node limit was reached before a safe move was found"
    if halt == MEMORY_LIMIT:
        return b"the memory limit was reached before a safe move was found"
    return b"the time limit was reached before a safe move was found"
