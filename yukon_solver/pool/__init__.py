"""Pools: files of winnable deals, each with a line that wins.

`maker` and `verifier` are imported by name, since they would add a third to an export's start-up.
"""

from yukon_solver.pool.reader import Lookup, Pool
from yukon_solver.pool.records import PoolDeal, PoolError, PoolSummary
from yukon_solver.pool.replay import Fault

__all__ = ["Fault", "Lookup", "Pool", "PoolDeal", "PoolError", "PoolSummary"]
