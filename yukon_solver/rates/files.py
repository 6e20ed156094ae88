"""Reading a rate file, and starting a copy of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from yukon_solver.dealing.dealers import choose_seeds
from yukon_solver.dealing.seeds import Seeds
from yukon_solver.errors import InputError, quote
from yukon_solver.rates import records
from yukon_solver.rates.blocks import Block, Deal
from yukon_solver.rates.result import Pass
from yukon_solver.rates.samples import Chunker
from yukon_solver.support.journal import Journal
from yukon_solver.support.json_lines import Record, whole_number
from yukon_solver.support.storage import replacing

_PIECE_BYTES = 1 << 16


class RateFileError(InputError):
    """A rate file that cannot be read, or cannot be carried on."""


# A header lists its seeds, which may be millions, and a block the ids of a thousand deals.
JOURNAL = Journal(
    format=records.FORMAT,
    noun="rate",
    error=RateFileError,
    max_line_bytes=256 << 20,
    is_closed_by_summary=False,
)


@dataclass(slots=True)
class SavedRate:
    """What a file holds, short of a last line that a kill has cut off."""

    path: Path
    passes: list[Pass] = field(default_factory=list)
    size: int = 0
    """Bytes up to the end of the last whole line."""
    finished_size: int = 0
    """Bytes up to the end of the last summary."""
    figures: set[str] = field(default_factory=set)
    """The columns of a table that any block holds."""

    @property
    def last_index(self) -> int:
        """The place of the last finished pass."""
        return sum(each.complete for each in self.passes) - 1

    def last_finished(self) -> Pass:
        for candidate in reversed(self.passes):
            if candidate.complete:
                return candidate
        if not self.passes:
            raise RateFileError(f"{self.path} holds no rate")
        first = self.passes[0]
        raise RateFileError(
            f"{self.path} is unfinished, at {first.tried:,} of {first.deals:,} deals: "
            "run the same rate command again to finish it"
        )

    def seeds(self) -> Seeds | None:
        """None for a list, which a file does not hold whole."""
        sample = self.passes[0].sample
        if sample.seeds is None or sample.dealer is None:
            return None
        _, seeds = choose_seeds(sample.seeds, sample.dealer, sample.game)
        if seeds.count != sample.deals:
            raise RateFileError(f"the seeds in {self.path} are not its {sample.deals:,} deals")
        return seeds

    def blocks(self, index: int) -> Iterator[Block]:
        """Those of pass `index`, read from the file again."""
        return (block for _, block in self._numbered_blocks(index))

    def unknown_deals(self, index: int) -> Iterator[Deal]:
        for number, block in self._numbered_blocks(index):
            with JOURNAL.at_line(self.path, number):
                deals = list(records.read_deals(block.unknown, self.passes[index].sample))
            yield from deals

    def records(self, index: int) -> Iterator[tuple[int, Record]]:
        """The line that opens pass `index` and its blocks, each with its line number."""
        summaries = 0
        for line, record in JOURNAL.records(self.path):
            if record["type"] == "summary":
                summaries += 1
                if summaries > index:
                    return
            elif summaries == index:
                yield line.number, record

    def _numbered_blocks(self, index: int) -> Iterator[tuple[int, Block]]:
        for number, record in self.records(index):
            if record["type"] == "block":
                yield number, records.read_block(record, self.passes[index].method)

    def take(self, record: Record) -> None:
        """Account for the next line."""
        if not self.passes:
            self.passes.append(records.read_header(record))
            return
        kind, current = record.get("type"), self.passes[-1]
        if kind == "retry" and current.complete and not current.method.no_peek:
            self.passes.append(records.read_retry(record, current))
        elif kind == "block" and not current.complete:
            current.add(block := records.read_block(record, current.method))
            self.figures.update(block.figures)
            if "search_version" in record:
                current.search_version = whole_number(record, "search_version")
            if current.tried > current.deals:
                raise InputError(f"the blocks hold more than {current.deals:,} deals")
        elif kind == "summary" and not current.complete:
            records.check_summary(record, current)
            current.complete = True
        else:
            raise InputError(f"a line of type {quote(kind)} cannot stand here")


class Source(NamedTuple):
    """A file up to one of its passes, and its deals if they are at hand."""

    saved: SavedRate
    last_pass: int
    chunks: Chunker | None


class Measure(NamedTuple):
    """One game's result, and the files that hold it: several if merged, none if nothing asks."""

    done: Pass
    sources: Sequence[Source]


def read_rate_file(path: Path) -> SavedRate:
    saved = SavedRate(path)
    if path.exists() and not path.is_file():
        raise RateFileError(f"cannot read {path}: it is not a regular file")
    for line, record in JOURNAL.records(path):
        with JOURNAL.at_line(path, line.number):
            saved.take(record)
        saved.size = line.offset + len(line.text)
        if saved.passes[-1].complete:
            saved.finished_size = saved.size
    return saved


def saved_so_far(path: Path) -> SavedRate:
    """Like `read_rate_file`, for a file that may not have been begun."""
    return read_rate_file(path) if path.exists() else SavedRate(path)


def branch(source: SavedRate, target: Path) -> None:
    """Have `target` start with the finished passes of `source`, if it does not already."""
    if not target.exists() or not target.stat().st_size:
        with replacing(target) as scratch, scratch.open("wb") as copy:
            copy.writelines(_finished_pieces(source))
        return
    with JOURNAL.open(target) as file:
        if any(file.read(len(piece)) != piece for piece in _finished_pieces(source)):
            raise RateFileError(
                f"{target} exists and is not a retry of {source.path}: choose another --out"
            )


def _finished_pieces(saved: SavedRate) -> Iterator[bytes]:
    with JOURNAL.open(saved.path) as file:
        while piece := file.read(min(_PIECE_BYTES, saved.finished_size - file.tell())):
            yield piece
