"""The Python face of the compiled engine, and the only package that imports `_core`."""

from yukon_solver.engine.batch import Batch
from yukon_solver.engine.grades import tier_cut_offs
from yukon_solver.engine.limits import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES, Limits
from yukon_solver.engine.playing import advise, quick_wins
from yukon_solver.engine.results import Limit, Result, Verdict
from yukon_solver.engine.solving import (
    SEARCH_VERSION,
    check_line,
    require_board,
    solve,
    solve_batches,
    solve_chunk,
    solve_many,
)
from yukon_solver.engine.workers import ordered_map, resolve_jobs

__all__ = [
    "DEFAULT_MAX_MEMORY_MB",
    "DEFAULT_MAX_NODES",
    "SEARCH_VERSION",
    "Batch",
    "Limit",
    "Limits",
    "Result",
    "Verdict",
    "advise",
    "check_line",
    "ordered_map",
    "quick_wins",
    "require_board",
    "resolve_jobs",
    "solve",
    "solve_batches",
    "solve_chunk",
    "solve_many",
    "tier_cut_offs",
]
