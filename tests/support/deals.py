"""The deals that the tests of the play page use, and saved games of them."""

import json

from support.web import SAMPLE_POOLS, SITE_DATA

import yukon_solver as ys

POOLS = {game: ys.Pool(path) for game, path in SAMPLE_POOLS.items()}
YUKON, WHITEHORSE = POOLS["yukon"][0], POOLS["whitehorse"][1]
DETOUR = next(move for move in YUKON.board.legal_moves if move not in YUKON.line)
OWN_ID = "<b>é&amp;"
FROZEN_STORAGE = json.loads((SITE_DATA / "storage-v1.json").read_text())
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Cards then stay in flight, as on a slow device.
SLOW_MOTION = """{
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...given) {
        return Object.assign(animate.apply(this, given), { playbackRate: 0.001 });
    };
}"""


def saved(deal, moves, **fields):
    """A game in progress, after these moves or after so many of the deal's line."""
    moves = [str(move) for move in (deal.line[:moves] if isinstance(moves, int) else moves)]
    path = {"moves": moves, "cursor": len(moves)}
    return {"game": deal.game, "code": deal.code, "path": path, "started": True, **fields}


def in_storage(*games, **settings):
    entries = {"yukon-solver.games": games, "yukon-solver.settings": settings}
    return {key: json.dumps({"version": 1, "data": data}) for key, data in entries.items() if data}
