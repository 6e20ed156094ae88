"""Whether a call's settings fit a saved file, and which limits a retry gets."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.engine import DEFAULT_MAX_NODES, SEARCH_VERSION, Limits
from yukon_solver.errors import quote
from yukon_solver.model.rules import Rules, get_game
from yukon_solver.rates.files import RateFileError, SavedRate
from yukon_solver.rates.records import header_record, retry_record
from yukon_solver.rates.result import Pass
from yukon_solver.rates.samples import Chunker, Sample, split_sample

RETRY_FACTOR = 10


@dataclass(frozen=True, slots=True)
class AskedLimits:
    """The limits that the caller named; None for the others."""

    max_nodes: int | None
    max_seconds: float | None
    max_memory_mb: int | None

    def over(self, usual: Limits) -> Limits:
        named = {name: value for name, value in asdict(self).items() if value is not None}
        return replace(usual, **named)


def with_names(sample: Sample, game: str | Rules | None, dealer: str | None) -> Sample:
    """`sample`, but with the game and the dealer that the caller named, if any."""
    if game is not None:
        sample = replace(sample, game=get_game(game).name)
    if dealer is not None:
        sample = replace(sample, dealer=get_dealer(dealer, sample.game).name)
    return sample


def deals_to_add(saved: SavedRate, wanted: Pass, chunks: Chunker) -> Sample | None:
    """Refuse a file that `wanted` neither carries on nor extends; if it extends, the new deals."""
    if not saved.passes:
        return None
    first, last = saved.passes[0], saved.passes[-1]
    if first.complete and first.deals < wanted.deals:
        head, rest = split_sample(wanted.sample, chunks, first.deals)
        if (head.seeds, head.list_sha256) == (first.sample.seeds, first.sample.list_sha256):
            require_same(saved, replace(wanted, sample=head))
            if not last.complete:
                raise RateFileError(
                    f"{saved.path} holds an unfinished retry: finish it with --retry, then extend"
                )
            return rest
    require_same(saved, wanted)
    return None


def require_same(saved: SavedRate, wanted: Pass) -> None:
    """Refuse a file whose first pass has other settings than `wanted`, or a later search."""
    first = saved.passes[0]
    may_differ = ["search_version"] if first.search_version < wanted.search_version else []
    if mismatch := _mismatch(first, wanted, may_differ):
        name, difference = mismatch
        advice = "use the same settings or another file"
        if name.startswith("max_"):
            advice += ", or --retry for a higher limit"
        elif name == "seeds":
            advice += "; a finished file can be extended by deals that begin with its own"
        elif name == "search_version":
            advice = "upgrade yukon-solver, or use another file, or --show if this one is finished"
        raise RateFileError(f"{saved.path} was made {difference}: {advice}")


def require_mergeable(one: SavedRate, other: SavedRate) -> None:
    """Refuse files that differ in more than their seeds and their search's version."""
    may_differ = ["seeds", "deals", "search_version"]
    if mismatch := _mismatch(other.last_finished(), one.last_finished(), may_differ):
        name, difference = mismatch
        advice = ": --retry one at the other's limits" if name.startswith("max_") else ""
        raise RateFileError(
            f"cannot merge {one.path} with {other.path}, which was made {difference}{advice}"
        )


def _mismatch(made: Pass, wanted: Pass, may_differ: Sequence[str]) -> tuple[str, str] | None:
    """The first setting that differs, and words that follow "made"."""
    for name, is_on in asdict(made.method).items():
        if is_on != getattr(wanted.method, name):
            return name, f"{'with' if is_on else 'without'} --{name.replace('_', '-')}"
    theirs, ours = header_record(made), header_record(wanted)
    for name in ours:
        if theirs[name] == ours[name] or name in may_differ:
            continue
        if name == "list_sha256" or (theirs["seeds"] is None) != (ours["seeds"] is None):
            return "seeds", "with other deals"
        return name, f"with {name} {_show(theirs[name])}, not {_show(ours[name])}"
    return None


def require_comparable(files: Sequence[SavedRate]) -> None:
    """Refuse files that one table would misrepresent: they may differ in game and limits only."""
    for saved in files[1:]:
        ours, theirs = files[0].passes[0], saved.passes[0]
        # One list gives other decks when it is dealt by rows into another layout.
        same = replace(theirs.sample, game=ours.sample.game)
        if get_game(ours.sample.game).layout != get_game(theirs.sample.game).layout:
            same = replace(same, list_sha256=ours.sample.list_sha256)
        if same != ours.sample or theirs.method != ours.method:
            difference = "deals" if theirs.method == ours.method else "--no-peek or --certify"
            raise RateFileError(
                f"{files[0].path} and {saved.path} differ in their {difference}: show each alone"
            )


def choose_retry(saved: SavedRate, asked: AskedLimits) -> tuple[int, Pass]:
    """The retry that `asked` means, and its place among the passes: a saved one, or a new one."""
    first, last = saved.passes[0], saved.passes[-1]
    if first.method.no_peek:
        raise RateFileError(f"{saved.path} holds games without peeking, so no unknowns to retry")
    usual = last.limits
    if last.complete:
        nodes = max(RETRY_FACTOR * first.limits.max_nodes, DEFAULT_MAX_NODES, usual.max_nodes)
        usual = Limits(max_nodes=nodes, max_memory_mb=usual.max_memory_mb)
    limits = asked.over(usual)
    for index, earlier in enumerate(saved.passes[1:], 1):
        if (earlier.limits, earlier.search_version) == (limits, SEARCH_VERSION):
            return index, earlier

    if not last.complete and last.limits == limits and last.search_version < SEARCH_VERSION:
        return len(saved.passes) - 1, last

    wanted = last.retry(limits, SEARCH_VERSION)
    if not last.complete:
        theirs, ours = retry_record(last), retry_record(wanted)
        name = next(name for name in ours if name != "deals" and theirs[name] != ours[name])
        raise RateFileError(
            f"{saved.path} holds an unfinished retry with {name} {_show(theirs[name])}, "
            f"not {_show(ours[name])}: finish that one, or save this one elsewhere with --out"
        )
    if not _can_decide_more(wanted, last):
        raise RateFileError(
            f"{saved.path} was already searched to {last.limits.max_nodes:,} nodes and "
            f"{last.limits.max_memory_mb:,} MB a deal: a retry needs a higher limit"
        )
    return len(saved.passes), wanted


def _can_decide_more(retry: Pass, last: Pass) -> bool:
    new, old = retry.limits, last.limits
    return new.max_nodes >= old.max_nodes and (
        new.max_nodes > old.max_nodes
        or new.max_memory_mb > old.max_memory_mb
        or _seconds(new) > _seconds(old)
        or retry.search_version != last.search_version
    )


def _seconds(limits: Limits) -> float:
    return math.inf if limits.max_seconds is None else limits.max_seconds


def _show(value: object) -> str:
    return "none" if value is None else quote(value)
