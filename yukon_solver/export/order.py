"""The deal-of-the-day order. It is promised for ever, so it rests on SHA-256 alone."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np

from yukon_solver.pool import PoolDeal


def daily_order(deals: Sequence[PoolDeal], key: str) -> Iterator[PoolDeal]:
    """The deals sorted by the first eight bytes of the hash of `key` and then the deal's code."""
    prefix = key.encode(errors="surrogateescape")
    hashes = (hashlib.sha256(prefix + deal.code.encode()).digest() for deal in deals)
    ranks = np.fromiter((int.from_bytes(digest[:8]) for digest in hashes), np.uint64, len(deals))
    for index in ranks.argsort(kind="stable"):
        yield deals[int(index)]
