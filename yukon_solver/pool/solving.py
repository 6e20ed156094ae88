"""The work on one chunk of deals. It runs on a thread, or on a cluster's worker."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from yukon_solver.dealing.dealers import DEFAULT_DEALER
from yukon_solver.engine import Verdict, solve_chunk
from yukon_solver.engine.grades import DIFFICULTY_VERSION
from yukon_solver.errors import InputError
from yukon_solver.model.cards import deck_to_code
from yukon_solver.model.rules import get_game
from yukon_solver.pool.records import PoolDeal
from yukon_solver.pool.settings import Settings
from yukon_solver.pool.sources import Deals

Outcome = PoolDeal | Verdict
"""A winnable deal, or why a deal is not one."""
Tried = tuple[Sequence[int], list[Outcome]]
"""A chunk's positions, and the outcome at each."""


class Chunk(NamedTuple):
    settings: Settings
    positions: Sequence[int]
    deals: Deals
    full_tiers: frozenset[str]
    """Deals of these tiers will be dropped, so their lines are not worth shortening."""


def chunk_size(settings: Settings) -> int:
    """Enough work to hide the cost of handing it out, and little to lose in a crash."""
    if settings.short:
        return 2
    return 256 if settings.stage.difficulty_version is None else 128


def try_deals(chunk: Chunk) -> Tried:
    settings = chunk.settings
    dealer = settings.dealer or DEFAULT_DEALER
    version, cut_offs = settings.stage.difficulty_version, settings.stage.cut_offs
    if version not in (None, DIFFICULTY_VERSION):
        raise InputError(
            f"a worker has difficulty version {DIFFICULTY_VERSION} and this program has {version}: "
            "install the same yukon-solver on every machine"
        )
    batch = solve_chunk(
        chunk.deals, game=settings.game, dealer=dealer, limits=settings.limits, grade=bool(version)
    )
    whole = get_game(settings.game).deck
    outcomes: list[Outcome] = []
    for index, seed in enumerate(chunk.deals):
        line = batch.line_text(index)
        if line is None:
            outcomes.append(batch[index].verdict)
            continue
        deck, score = batch.deck(index), batch._scores[index] if batch._scores else None
        deal = PoolDeal(
            settings.game,
            seed if isinstance(seed, int) else None,
            deck_to_code(deck, whole),
            line,
            score,
            cut_offs.tier_of(score) if cut_offs and score is not None else None,
        )
        if settings.short and deal.tier not in chunk.full_tiers:
            deal = _shortened(deal, settings)
        outcomes.append(deal)
    return chunk.positions, outcomes


def _shortened(deal: PoolDeal, settings: Settings) -> PoolDeal:
    # By its seed if it has one: a dealer's program may need the line to begin with a draw.
    batch = solve_chunk(
        [deal.code if deal.seed is None else deal.seed],
        game=settings.game,
        dealer=settings.dealer or DEFAULT_DEALER,
        limits=settings.limits,
        short=True,
    )
    return replace(deal, line_text=batch.line_text(0) or deal.line_text)
