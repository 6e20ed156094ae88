"""Pools: files of winnable deals, each with a line that wins."""

from yukon_solver.pool.maker import make_pool
from yukon_solver.pool.reader import Lookup, Pool
from yukon_solver.pool.records import PoolDeal, PoolError, PoolSummary
from yukon_solver.pool.replay import Fault
from yukon_solver.pool.verifier import VerifyReport, verify

__all__ = [
    "Fault",
    "Lookup",
    "Pool",
    "PoolDeal",
    "PoolError",
    "PoolSummary",
    "VerifyReport",
    "make_pool",
    "verify",
]
