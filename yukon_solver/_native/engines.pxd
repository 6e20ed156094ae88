# The table that picks an engine for a rules record: the first row that covers it.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.freecell.engine cimport freecell_engine
from yukon_solver._native.general.player cimport general_player
from yukon_solver._native.general.solving cimport solve_general
from yukon_solver._native.klondike.engine cimport klondike_engine
from yukon_solver._native.rules cimport Rules
from yukon_solver._native.search.steps cimport TUNED_ENGINES
from yukon_solver._native.shortening.schedule cimport shorten_line
from yukon_solver._native.variants.engine cimport suit_engine, take_back_engine
from yukon_solver._native.whitehorse.engine cimport whitehorse_engine, whitehorse_variants_engine
from yukon_solver._native.yukon.engine cimport yukon_engine


cdef inline Engine engine_for(const Rules* rules, int methods) noexcept nogil:
    """The tuned engine, with the general forms of whatever it lacks; or else the general one."""
    cdef Engine engine
    if not (methods & TUNED_ENGINES and find_tuned_engine(rules, &engine)):
        engine = Engine(NULL, solve_general, NULL, NULL)
    if engine.shorten == NULL:
        engine.shorten = shorten_line
    if engine.player == NULL:
        engine.player = general_player
    return engine


cdef inline bint find_tuned_engine(const Rules* rules, Engine* found) noexcept nogil:
    return (
        _takes(yukon_engine(), rules, found)
        or _takes(whitehorse_engine(), rules, found)
        or _takes(whitehorse_variants_engine(), rules, found)
        or _takes(take_back_engine(), rules, found)
        or _takes(suit_engine(), rules, found)
        or _takes(klondike_engine(), rules, found)
        or _takes(freecell_engine(), rules, found)
    )


cdef inline bint _takes(Engine engine, const Rules* rules, Engine* found) noexcept nogil:
    found[0] = engine
    return engine.covers(rules)
