# The stock family's offer.

from yukon_solver._native.engine cimport Engine
from yukon_solver._native.games.stock_family.klondike.engine cimport offer_klondike
from yukon_solver._native.games.stock_family.whitehorse.engine cimport offer_whitehorse
from yukon_solver._native.model.rules cimport Rules


cdef public void offer_stock_family(const Rules* rules, Engine* engine) noexcept nogil:
    if not rules.draw:
        return
    if rules.face_down[1]:
        offer_klondike(rules, engine)
    else:
        offer_whitehorse(rules, engine)
