"""Pools: files of winnable deals, each with a line that wins."""

from yukon_solver.pool.reader import Lookup, Pool
from yukon_solver.pool.records import PoolDeal, PoolError, PoolSummary

__all__ = ["Lookup", "Pool", "PoolDeal", "PoolError", "PoolSummary"]
