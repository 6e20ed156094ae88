"""Adding up the finished files of one game on different deals."""

import filecmp
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from yukon_solver.dealing.seeds import Seeds
from yukon_solver.engine import Limits
from yukon_solver.rates import records
from yukon_solver.rates.files import Measure, RateFileError, SavedRate, Source
from yukon_solver.rates.result import Pass
from yukon_solver.rates.samples import Sample
from yukon_solver.rates.settings import require_mergeable
from yukon_solver.support.json_lines import Record, encode
from yukon_solver.support.storage import replacing, single_writer


def merged(sources: Sequence[Source]) -> Measure:
    """The sum of the files, in the order of their first seeds."""
    seeds = {id(source): _seeds_of(source.saved) for source in sources}
    for source in sources[1:]:
        require_mergeable(sources[0].saved, source.saved)
    ordered = sorted(sources, key=lambda source: seeds[id(source)].ranges[0][0])
    union = _union([seeds[id(source)] for source in ordered])
    if union.count != sum(each.count for each in seeds.values()):
        for one, other in combinations(sources, 2):
            pair = seeds[id(one)], seeds[id(other)]
            if shared := pair[0].count + pair[1].count - _union(pair).count:
                raise RateFileError(
                    f"{one.saved.path} and {other.saved.path} overlap in {shared:,} of their "
                    "seeds, which would count twice"
                )
    passes = [source.saved.last_finished() for source in ordered]
    sample = replace(passes[0].sample, seeds=str(union), deals=union.count)
    return Measure(Pass.total(passes, sample), ordered)


def save_merged(measure: Measure, out: Path) -> None:
    """Write a sum as one rate file, which never takes the place of another file."""
    files = [source.saved for source in measure.sources]
    for saved in files[1:]:
        if limits_of(saved) != limits_of(files[0]):
            raise RateFileError(
                f"{files[0].path} and {saved.path} reached their limits by different retries, "
                "which one file cannot record: merge them without --out"
            )
    with single_writer(out), replacing(out) as scratch:
        write_joined(files, measure.done.sample, scratch)
        if out.exists() and out.stat().st_size and not filecmp.cmp(scratch, out, shallow=False):
            raise RateFileError(f"{out} already exists, so it is kept: choose another --out")


def limits_of(saved: SavedRate) -> list[Limits]:
    """Those of each finished pass."""
    return [done.limits for done in saved.passes if done.complete]


def write_joined(files: Sequence[SavedRate], sample: Sample, path: Path) -> None:
    """The file of `sample`, whose deals are those of `files` in turn. Their limits must agree."""
    with path.open("wb") as file:
        for index in range(len(limits_of(files[0]))):
            file.writelines(map(encode, _joined_pass(files, index, sample)))


def _joined_pass(files: Sequence[SavedRate], index: int, sample: Sample) -> Iterator[Record]:
    total = Pass.total([saved.passes[index] for saved in files], sample)
    for saved in files:
        lines = (record for _, record in saved.records(index))
        version = next(lines)["search_version"]
        if saved is files[0]:
            total.search_version = version
            yield records.retry_record(total) if index else records.header_record(total)
        for line in lines:
            block = dict(line)
            version = block.pop("search_version", version)
            if version != total.search_version:
                block["search_version"] = total.search_version = version
            yield block
    yield records.summary_record(total)


def _seeds_of(saved: SavedRate) -> Seeds:
    seeds = saved.seeds()
    if seeds is None:
        raise RateFileError(
            f"{saved.path} is of a list, and does not record enough of it to rule out an overlap: "
            "only files of seeds can be merged"
        )
    return seeds


def _union(parts: Sequence[Seeds]) -> Seeds:
    return Seeds.union(span for seeds in parts for span in seeds.ranges)
