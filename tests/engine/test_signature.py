"""Pins what the searches do on fixed deals, so that no change in behaviour is an accident.

After a deliberate change, follow "Changing a search" in docs/internals/engine.md.
"""

import zlib

import pytest

import yukon_solver as ys
from yukon_solver.engine import SEARCH_VERSION

SEARCHES = {
    "verdicts": (range(1, 5001), {}),
    "brief": (range(1, 41), {"max_nodes": 5000}),
    "short": (range(1, 6), {"short": True, "max_nodes": 60_000}),
    "optimal": (range(1, 3), {"optimal": True, "max_nodes": 300_000}),
}
# By search version: the nodes in all, and a checksum of the lines.
SIGNATURES = {
    3: {
        ("yukon", "verdicts"): (696_937, 0x0CF5D698),
        ("yukon", "short"): (204_114, 0x51800586),
        ("yukon", "optimal"): (600_000, 0xE099BBA9),
        ("whitehorse", "verdicts"): (316_260, 0xBDD39F78),
        ("whitehorse", "short"): (107_403, 0x9E314439),
        ("whitehorse", "optimal"): (600_000, 0x2864C3DA),
        ("klondike", "verdicts"): (20_298, 0x4F27FA76),
        ("klondike", "short"): (130_208, 0x00DD4EFF),
        ("klondike", "optimal"): (308_068, 0x0DF78CCD),
        ("klondike:redeals=2", "verdicts"): (234_413, 0xCCBA8F08),
        ("whitehorse:redeals=2", "verdicts"): (347_542, 0x2E7FEFB9),
        ("alaska", "verdicts"): (96_056, 0x31CED2CF),
        ("freecell", "verdicts"): (349_172, 0x97D9ED7B),
        ("freecell", "short"): (131_879, 0x99F5E21B),
        ("spider:suits=2", "verdicts"): (333_402, 0x2475466B),
        ("spider", "short"): (246_546, 0xFF3BFCCD),
        ("scorpion", "brief"): (4_175, 0x1CC7B25D),
        ("easthaven", "brief"): (37_781, 0x73F6417A),
        ("forty-thieves", "brief"): (169_803, 0xE86D985B),
    }
}


@pytest.mark.parametrize(("game", "search"), SIGNATURES[SEARCH_VERSION])
def test_signature(game, search):
    seeds, options = SEARCHES[search]
    if game not in ("yukon", "whitehorse", "freecell"):
        seeds = seeds[:200]
    batch = ys.solve_many(seeds, game=game, **options)
    lines = "\n".join(batch.line_text(index) or "" for index in range(len(batch)))
    signature = batch.nodes.sum(), zlib.crc32(lines.encode())
    assert signature == SIGNATURES[SEARCH_VERSION][game, search]
