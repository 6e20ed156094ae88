# The table of engines. Each offer is compiled apart, from a file that `units.pxi` lists.

from libc.string cimport memset

from yukon_solver._native.engine cimport Engine, offer_general
from yukon_solver._native.model.rules cimport Rules
from yukon_solver._native.search.steps cimport TUNED_ENGINES


cdef extern void offer_yukon_family(const Rules* rules, Engine* engine) noexcept nogil
cdef extern void offer_stock_family(const Rules* rules, Engine* engine) noexcept nogil
cdef extern void offer_freecell(const Rules* rules, Engine* engine) noexcept nogil
cdef extern void offer_spider(const Rules* rules, Engine* engine) noexcept nogil


cdef inline Engine tuned_engine(const Rules* rules) noexcept nogil:
    """NULL for each part that no family offers."""
    cdef Engine engine
    memset(&engine, 0, sizeof(Engine))
    offer_yukon_family(rules, &engine)
    offer_stock_family(rules, &engine)
    offer_freecell(rules, &engine)
    offer_spider(rules, &engine)
    return engine


cdef inline bint has_tuned_solver(const Rules* rules) noexcept nogil:
    return tuned_engine(rules).solve != NULL


cdef inline Engine engine_for(const Rules* rules, int methods) noexcept nogil:
    return completed(tuned_engine(rules), rules, methods)


cdef inline Engine completed(Engine engine, const Rules* rules, int methods) noexcept nogil:
    """A tuned engine, with the general forms of whatever it lacks."""
    if not methods & TUNED_ENGINES:
        engine.solve, engine.shorten, engine.player, engine.plan = NULL, NULL, NULL, NULL
    offer_general(rules, &engine)
    return engine
