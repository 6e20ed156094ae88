"""Sets of seeds, kept as ranges so that a huge one takes no memory."""

import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import chain, pairwise
from typing import cast

from yukon_solver.errors import InputError, quote
from yukon_solver.support.numbers import whole_number

MAX_SEED = 10**20
"""PySolFC's highest number."""
DEFAULT_FIRST_SEED = 1

_NUMBER = r"(-?[0-9][0-9_]{0,39})"
_PART = re.compile(rf"#?(ms)?{_NUMBER}(?:\s*(?:-|–|\.\.)\s*#?(?(1)(?:ms)?){_NUMBER})?", re.I)
_THOUSANDS = re.compile(r"[0-9],0[0-9][0-9](?![0-9])")


def to_seed(value: object) -> int:
    """`value` as a plain int from 0 to `MAX_SEED`, the widest range of any dealer."""
    seed = whole_number(value, "a seed")
    if seed > MAX_SEED:
        raise InputError(f"a seed is at most {MAX_SEED}, not {quote(seed)}")
    return seed


def seed_fields(seed: int | None) -> dict[str, int | str | None]:
    """A seed for JSON, also as text: JavaScript rounds a number above 2^53."""
    return {"seed": seed, "seed_text": None if seed is None else str(seed)}


def split_seeds(text: str) -> list[str]:
    """The seeds and ranges between the commas."""
    if _THOUSANDS.search(text):
        raise InputError(
            f"{quote(text)} seems to have a thousands separator, but commas separate seeds: "
            "write 10000 or 10_000"
        )
    return text.split(",")


def is_microsoft_number(part: str) -> bool:
    """Whether a seed or range has the prefix of PySolFC's ``#ms973``."""
    return part.strip().removeprefix("#").lower().startswith("ms")


@dataclass(frozen=True, slots=True)
class Seeds:
    """A union of ranges, in the order given. A seed that is named twice counts once."""

    ranges: tuple[range, ...]
    """Disjoint, and none of them empty."""

    @staticmethod
    def parse(text: str) -> "Seeds":
        """Read ``7``, ``1-1000`` or ``3,9-12``. Both ends of a range are included."""
        parts = split_seeds(text)
        if part := next(filter(is_microsoft_number, parts), None):
            raise InputError(f"{quote(part)} is not a seed here: leave out the ms")
        return Seeds.from_parts(parts)

    @staticmethod
    def from_parts(parts: Iterable[str]) -> "Seeds":
        """Read seeds and ranges whose ``ms``, if any, has already chosen their dealer."""
        return Seeds.union(map(parse_range, parts))

    @staticmethod
    def union(spans: Iterable[range]) -> "Seeds":
        """The seeds of ranges that count up by one."""
        return Seeds(_joined(_without_repeats(spans)))

    @staticmethod
    def of(seeds: "Seeds | range | Iterable[int] | str | int") -> "Seeds":
        """The seeds that a caller means by a range, a list, a text or a single number."""
        if isinstance(seeds, Seeds):
            return seeds
        if isinstance(seeds, str):
            return Seeds.parse(seeds)
        if isinstance(seeds, range):
            if not seeds:
                if (seeds.stop - seeds.start) * seeds.step < 0:
                    raise InputError(f"{quote(seeds)} runs backwards")
                return Seeds(())
            to_seed(seeds[0])
            to_seed(seeds[-1])
            return Seeds((seeds,))
        is_several = isinstance(seeds, Iterable) and not isinstance(seeds, bytes | bytearray)
        given = cast(Iterable[int], seeds if is_several else [seeds])
        distinct = dict.fromkeys(map(to_seed, given))
        return Seeds(_joined(range(seed, seed + 1) for seed in distinct))

    @property
    def count(self) -> int:
        """How many seeds there are, which may be more than `len` can return."""
        return sum(map(_size, self.ranges))

    @property
    def ends(self) -> list[int]:
        """The first and last seed of each range."""
        return [end for span in self.ranges for end in (span[0], span[-1])]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.ranges)

    def __contains__(self, seed: int) -> bool:
        return any(operator.index(seed) in span for span in self.ranges)

    def __str__(self) -> str:
        return ",".join(map(_format_range, self.ranges))

    def split(self, count: int) -> tuple["Seeds", "Seeds"]:
        """The first `count` seeds, and the rest."""
        head, rest = [], []
        for span in self.ranges:
            head.append(span[:count])
            rest.append(span[count:])
            count = max(0, count - _size(span))
        return Seeds(tuple(filter(None, head))), Seeds(tuple(filter(None, rest)))

    def chunks(self, size: int, skip: int = 0) -> Iterator[Sequence[int]]:
        """The seeds after the first `skip`, `size` at a time; only the last chunk is shorter."""
        if size < 1:
            raise ValueError("a chunk holds at least one seed")
        pending: list[int] = []
        for span in self.ranges:
            rest, skip = span[skip:], max(0, skip - _size(span))
            while rest:
                room = size - len(pending)
                taken, rest = rest[:room], rest[room:]
                if len(taken) == size:
                    yield taken
                    continue
                pending += taken
                if len(pending) == size:
                    yield pending
                    pending = []
        if pending:
            yield pending


def _size(span: range) -> int:
    return (span[-1] - span[0]) // span.step + 1


def _format_range(span: range) -> str:
    if span.step == 1 and _size(span) > 1:
        return f"{span[0]}-{span[-1]}"
    return ",".join(map(str, span))


def parse_range(text: str) -> range:
    match = _PART.fullmatch(text.strip())
    if not match:
        raise InputError(f"{quote(text)} is not a seed or a range: write 7, 1-1000 or 3,9-12")
    first, last = (to_seed(int(end.replace("_", ""))) for end in (match[2], match[3] or match[2]))
    if last < first:
        raise InputError(f"the range {first}-{last} runs backwards: write {last}-{first}")
    return range(first, last + 1)


def _without_repeats(given: Iterable[range]) -> list[range]:
    """The parts of each range that no earlier range covers."""
    spans = list(given)
    if all(low.stop <= high.start for low, high in pairwise(sorted(spans, key=lambda s: s.start))):
        return [span for span in spans if span]
    # Sweep upwards, and give each stretch to the earliest range that is open there.
    waiting = sorted(range(len(spans)), key=lambda index: -spans[index].start)
    opened: list[int] = []
    parts = []
    for start, stop in pairwise(sorted({end for span in spans for end in (span.start, span.stop)})):
        while waiting and spans[waiting[-1]].start <= start:
            heappush(opened, waiting.pop())
        while opened and spans[opened[0]].stop <= start:
            heappop(opened)
        if opened:
            parts.append((opened[0], start, stop))
    return [range(start, stop) for _, start, stop in sorted(parts)]


def _joined(spans: Iterable[range]) -> tuple[range, ...]:
    """The same seeds, with each range that continues the one before merged into it."""
    joined: list[range] = []
    for span in spans:
        if joined and joined[-1].stop == span.start:
            joined[-1] = range(joined[-1].start, span.stop)
        else:
            joined.append(span)
    return tuple(joined)
