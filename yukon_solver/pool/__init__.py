"""Pools: files of winnable deals, each with a line that wins."""

from yukon_solver.pool.maker import make_pool
from yukon_solver.pool.reader import Pool
from yukon_solver.pool.records import PoolDeal, PoolError, PoolSummary
from yukon_solver.pool.verifier import verify

__all__ = ["Pool", "PoolDeal", "PoolError", "PoolSummary", "make_pool", "verify"]
