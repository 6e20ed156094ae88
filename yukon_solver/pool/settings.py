"""Everything that decides a pool's records, and so belongs in its header."""

from collections.abc import Mapping
from dataclasses import dataclass

from yukon_solver.engine import Limits
from yukon_solver.engine.grades import TIERS
from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.pool.records import FORMAT, VERSION, Stage
from yukon_solver.support.json_lines import Record
from yukon_solver.support.numbers import whole_number


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    game: str
    dealer: str | None
    """None, like `first_seed`, when the deals come from a list."""
    first_seed: int | None
    limits: Limits
    short: bool
    stage: Stage

    def header_record(self) -> Record:
        return {
            "type": "header",
            "format": FORMAT,
            "version": VERSION,
            "game": self.game,
            "dealer": self.dealer,
            "search_version": self.stage.search_version,
            "first_seed": None if self.first_seed is None else str(self.first_seed),
            "max_nodes": self.limits.max_nodes,
            "max_memory_mb": self.limits.max_memory_mb,
            "short": self.short,
            "difficulty_version": self.stage.difficulty_version,
            "tiers": self.stage.quotas,
            "cut_offs": self.stage.cut_offs,
        }


def to_quotas(tiers: Mapping[str, int] | str) -> dict[str, int]:
    """A quota for every tier, in a fixed order, from a mapping or ``easy=300,hard=100``."""
    if not isinstance(tiers, str | Mapping):
        raise InputError(f"tiers are quotas like easy=300,medium=300,hard=300, not {quote(tiers)}")
    given: dict[str, int] = {}
    for tier, quota in map(_parse, tiers.split(",")) if isinstance(tiers, str) else tiers.items():
        if check_tier(tier) in given:
            raise InputError(f"the tier {tier} has two quotas")
        given[tier] = to_count(quota, f"the quota of {tier} deals", least=0)
    if not any(given.values()):
        raise InputError("the tiers' quotas must add up to at least 1")
    return {tier: given.get(tier, 0) for tier in TIERS}


def check_tier(tier: str) -> str:
    if tier not in TIERS:
        raise InputError(f"{quote(tier)} is not a tier: choose {join_words(TIERS, 'or')}")
    return tier


def to_count(value: object, name: str, *, least: int) -> int:
    count = whole_number(value, name, least)
    if count.bit_length() > 64:
        raise InputError(f"{name} cannot be {quote(count)}: there are not so many seeds")
    return count


def _parse(quota: str) -> tuple[str, int]:
    tier, _, number = quota.partition("=")
    try:
        return tier.strip().lower(), int(number)
    except ValueError:
        raise InputError(
            f"{quote(quota)} is not a quota: write the tiers like easy=300,medium=300,hard=300"
        ) from None
