"""A row for each deal, from a rate file and the deals that it is about."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.errors import InputError
from yukon_solver.formats.words import Note
from yukon_solver.model.cards import deck_to_code
from yukon_solver.model.listed import ListedBoard
from yukon_solver.model.rules import get_game
from yukon_solver.rates.blocks import Block, Deal, Details, Group, name_of
from yukon_solver.rates.files import Measure, SavedRate, Source
from yukon_solver.rates.samples import Chunker
from yukon_solver.support import tables
from yukon_solver.support.json_lines import decode
from yukon_solver.support.storage import Output, to_path

_DEALS_AT_ONCE = 1000
_OUR_HEADING = re.compile(
    "position,seed,code,(verdict,nodes|outcome),moves(,deadlock)?(,certified)?,id,game(,board)?"
)


class _Fate(NamedTuple):
    deal: Deal
    is_lost: bool
    is_unknown: bool
    is_certified: bool
    figures: dict[str, int | None]


def table_output(name: str | os.PathLike[str], overwrite: bool) -> Output:
    return Output(to_path(name), overwrite, _is_our_table).check("table", (".csv", ".jsonl"))


def _is_our_table(head: bytes, tail: bytes) -> bool:
    heading = head.partition(b"\n")[0].decode("utf-8-sig", "replace").rstrip()
    with suppress(InputError):
        heading = ",".join(decode(heading.encode()))
    return bool(_OUR_HEADING.fullmatch(heading))


def write_table(output: Output, measures: Sequence[Measure], details: Details, note: Note) -> None:
    """The measures are all of one method, and their rows follow one another."""
    sources = [source for measure in measures for source in measure.sources]
    first = sources[0].saved.passes[0]
    figures = ["moves"] if first.method.no_peek else ["nodes", "moves"]
    if details.deadlocks or any("deadlock" in each.saved.figures for each in sources):
        figures.append("deadlock")
    lists = [each.chunks for each in sources if each.chunks and first.sample.dealer is None]
    listed = (deal for chunks in lists for chunk in chunks(_DEALS_AT_ONCE, 0) for deal in chunk)
    has_boards = any(isinstance(deal, ListedBoard) for deal in listed)
    names = (
        *("position", "seed", "code", "outcome" if first.method.no_peek else "verdict"),
        *figures,
        *(["certified"] if first.method.certify else []),
        *("id", "game"),
        *(["board"] if has_boards else []),
    )
    gaps: dict[str, None] = {}
    rows = chain.from_iterable(_rows(measure, figures, has_boards, gaps) for measure in measures)
    write = tables.write_csv if output.path.suffix.lower() == ".csv" else tables.write_json_lines
    with output.writing() as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        write(file, names, rows)
    if gaps:
        note(f"Some rows lack their {' and '.join(gaps)}, which an earlier run did not save.")


def deals_of(saved: SavedRate) -> Chunker:
    """The deals of a file, for its table."""
    seeds = saved.seeds()
    if seeds is None:
        raise InputError(
            f"a table of {saved.path} needs its list: add --deals to --retry, or --table to the "
            "command that made it, which solves nothing again"
        )
    return seeds.chunks


def _rows(
    measure: Measure, figures: list[str], has_boards: bool, gaps: dict[str, None]
) -> Iterator[tables.Row]:
    """Adds to `gaps` each of the `figures` that a row lacks."""
    sample, method = measure.done.sample, measure.done.method
    won, lost = ("won", "lost") if method.no_peek else ("winnable", "unwinnable")
    for position, fate in enumerate(chain.from_iterable(map(_all_fates, measure.sources))):
        board = None
        if isinstance(fate.deal, int):
            deck = get_dealer(sample.dealer or "", sample.game).deck(fate.deal, sample.game)
            seed, name = str(fate.deal), None
        elif isinstance(fate.deal, ListedBoard):
            seed, deck, name, board = None, b"", fate.deal.id, str(fate.deal.board)
        else:
            seed, deck, name = None, fate.deal.deck, fate.deal.id
        gaps |= dict.fromkeys(figure for figure in figures if figure not in fate.figures)
        yield (
            *(position, seed, deck_to_code(deck, get_game(sample.game).deck) if deck else None),
            "unknown" if fate.is_unknown else lost if fate.is_lost else won,
            *map(fate.figures.get, figures),
            *([fate.is_certified if fate.is_lost else None] if method.certify else []),
            *(name, sample.game),
            *([board] if has_boards else []),
        )


def _all_fates(source: Source) -> Iterator[_Fate]:
    chunks = source.chunks or deals_of(source.saved)
    return _final_fates(source, 0, chain.from_iterable(chunks(_DEALS_AT_ONCE, 0)))


def _final_fates(source: Source, index: int, deals: Iterator[Deal]) -> Iterator[_Fate]:
    """What pass `index` found, with each unknown replaced by what the later passes did."""
    saved = source.saved
    fates = chain.from_iterable(_fates(block, deals) for block in saved.blocks(index))
    if index == source.last_pass:
        return fates
    retried = _final_fates(source, index + 1, saved.unknown_deals(index))
    return (next(retried)._replace(deal=fate.deal) if fate.is_unknown else fate for fate in fates)


def _fates(block: Block, deals: Iterator[Deal]) -> Iterator[_Fate]:
    lost, unknown, uncertified = map(_Queue, (block.lost, block.unknown, block.uncertified))
    for place, deal in enumerate(islice(deals, block.deals)):
        name = name_of(deal)
        is_unknown = unknown.takes(name)
        is_lost = not is_unknown and lost.takes(name)
        figures = {figure: values[place] for figure, values in block.figures.items()}
        yield _Fate(deal, is_lost, is_unknown, is_lost and not uncertified.takes(name), figures)


class _Queue:
    """A block lists its deals in order, and a list may hold one deal twice."""

    def __init__(self, group: Group) -> None:
        self._names = list(reversed(group.names))

    def takes(self, name: str) -> bool:
        return self._names[-1:] == [name] and bool(self._names.pop())
