"""The positions that a command's FILE, --seeds or --deals stands for, one by one."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yukon_solver.cli import options, output
from yukon_solver.dealing.dealers import (
    DEFAULT_DEALER,
    Dealer,
    choose_seeds,
    get_dealer,
    seed_groups,
)
from yukon_solver.dealing.seeds import Seeds, seed_fields
from yukon_solver.errors import InputError, counted, printable
from yukon_solver.formats import read_position_file
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.rules import DEFAULT_GAME, get_game
from yukon_solver.support.text_input import find_encoding

if TYPE_CHECKING:
    from yukon_solver.formats.deal_lists import ListedDeal

_LIKE_THOUSANDS = re.compile(r"(?<![0-9_])[0-9]{1,3},[0-9]{3}(?![0-9_-])")


class Source(NamedTuple):
    """A position and where it came from."""

    position: Board | PartialBoard
    label: str = ""
    """What to print before its result, to tell it from the others."""
    seed: int | None = None
    dealer: str | None = None
    id: str | None = None
    written: PartialBoard | None = None
    """The board with its one ``??``, where `position` has that card deduced."""

    def moves(self, played: str) -> str:
        """The text of `read_played`, with each move written by its card."""
        if not played:
            return played
        from yukon_solver.formats.played import in_card_notation

        return in_card_notation(self.position, played)

    def to_json(self) -> dict[str, object]:
        origin = {**seed_fields(self.seed), "dealer": self.dealer, "id": self.id}
        return {"game": self.position.game, **origin}


class Positions(NamedTuple):
    """The options that say which positions a command works on."""

    file: options.BoardFileArgument = None
    seeds: options.SeedsOption = None
    deals: options.DealsOption = None
    game: options.GameOption = None
    dealer: options.DealerOption = None
    format: options.FormatOption = None
    by_rows: options.ByRowsOption = False
    encoding: options.EncodingOption = None

    def check(self) -> None:
        """Raise unless there is one source of positions, and no option that it would ignore."""
        if sum(given is not None for given in (self.file, self.seeds, self.deals)) != 1:
            raise InputError("give one of a FILE (- for standard input), --seeds and --deals")
        if self.dealer is not None and self.seeds is None:
            raise InputError("--dealer turns seeds into deals, so it needs --seeds")
        if self.format is not None and self.file is None:
            raise InputError("--format says how to read a board, so it needs a FILE")
        if self.by_rows and self.seeds is not None:
            raise InputError("--by-rows says how to deal a deck, so it cannot go with --seeds")
        find_encoding(self.encoding)


def read_sources(positions: Positions) -> Iterator[Source]:
    positions.check()
    game, encoding = positions.game, positions.encoding
    if positions.file is not None:
        reading = read_position_file(
            positions.file,
            game=game,
            format=positions.format,
            by_rows=positions.by_rows,
            encoding=encoding,
            note=output.note,
        )
        yield Source(reading.position, written=reading.written)
    elif positions.seeds is not None:
        name = named_game(game)
        groups = read_seed_groups(positions.seeds, positions.dealer, name, encoding)
        has_several = sum(group.count for _, group in groups) > 1
        for source, group in groups:
            for seed in group:
                label = f"{deal_name(0, seed, None)}: " if has_several else ""
                board = Board.from_deck(source.deck(seed, name), name)
                yield Source(board, label, seed, source.name)
    elif positions.deals is not None:
        _, listed = read_checked_list(positions.deals, game, positions.by_rows, encoding)
        for number, deal in enumerate(listed, 1):
            label = f"{deal_name(number, None, deal.id)}: "
            yield Source(Board.from_deck(deal.deck, deal.game), label, id=deal.id)


def read_played(option: str, encoding: str | None) -> str:
    """The moves that --played gives, or names a file of."""
    if not option.startswith("@"):
        return option
    if option == "@":
        raise InputError("--played @FILE needs the name of a file after the @")
    from yukon_solver.formats.played import read_moves_file

    return read_moves_file(option.removeprefix("@"), encoding)


def named_game(game: str | None) -> str:
    """The game that --game means where nothing else shows one."""
    return get_game(DEFAULT_GAME if game is None else game).name


def deal_name(number: int, seed: int | None, deal_id: str | None) -> str:
    """What to call the `number`th deal on a terminal."""
    if deal_id is not None:
        return f"Deal {printable(deal_id)}"
    return f"Deal {number}" if seed is None else f"Seed {seed}"


def read_checked_list(
    path: Path, game: str | None, by_rows: bool, encoding: str | None
) -> tuple[int | None, Iterator["ListedDeal"]]:
    """How many deals there are, or None in a pipe, and the deals."""
    from yukon_solver.formats.deal_lists import read_list

    # A first pass finds a bad line before any result is printed. A pipe allows none.
    is_file = str(path) != "-" and path.is_file()
    count = sum(1 for _ in read_list(path, game, by_rows, encoding=encoding)) if is_file else None
    return count, read_list(path, game, by_rows, output.note, encoding=encoding)


def read_seeds(
    option: str, dealer: str | None, game: str, encoding: str | None
) -> tuple[Dealer, Seeds]:
    """The seeds that --seeds names, for a job that records one dealer."""
    source, seeds = choose_seeds(_seeds_text(option, encoding), _named_dealer(dealer), game)
    _note_count(option, seeds.count)
    return source, seeds


def read_seed_groups(
    option: str, dealer: str | None, game: str, encoding: str | None
) -> list[tuple[Dealer, Seeds]]:
    groups = seed_groups(_seeds_text(option, encoding), _named_dealer(dealer), game)
    _note_count(option, sum(seeds.count for _, seeds in groups))
    note_dealer(groups[0][0].name, game)
    return groups


def note_dealer(dealer: str | None, game: str) -> None:
    """Say where the dealer's own program plays otherwise."""
    for remark in get_dealer(_named_dealer(dealer), game).remarks(game):
        output.note(remark)


def _named_dealer(dealer: str | None) -> str:
    return DEFAULT_DEALER if dealer is None else dealer


def _seeds_text(option: str, encoding: str | None) -> str:
    if not option.startswith("@"):
        return option
    from yukon_solver.formats.seed_files import read_seed_file

    return read_seed_file(option.removeprefix("@"), output.note, encoding)


def _note_count(option: str, count: int) -> None:
    if not option.startswith("@") and _LIKE_THOUSANDS.search(option):
        output.note(
            f"Commas separate seeds, so --seeds {option} is {counted(count, 'deal')}. "
            "Write a large number as 2500 or 2_500."
        )
