"""The positions that a command's FILE, --seeds or --deals stands for, one by one."""

import re
from collections.abc import Iterator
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
from yukon_solver.model.listed import BadRow, ListedDeal
from yukon_solver.model.rules import DEFAULT_GAME, get_game
from yukon_solver.support.text_input import find_encoding, is_stream

if TYPE_CHECKING:
    from yukon_solver.formats.list_files import AnyRow
    from yukon_solver.formats.played import Played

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
    played: "Played" = ""
    """The moves that its row has made since `position`."""
    place: str = ""
    """Which row of a list it is, for a message."""

    def moves(self, played: str) -> str:
        """Its own moves and then the text of `read_played`, with each written by its card."""
        if not (played or self.played):
            return ""
        from yukon_solver.formats.played import line_of

        return line_of(self.position, self.played, played)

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

    def check(self, keeps_going: bool = False) -> None:
        """Raise unless there is one source of positions, and no option that it would ignore."""
        if sum(given is not None for given in (self.file, self.seeds, self.deals)) != 1:
            raise InputError("give one of a FILE (- for standard input), --seeds and --deals")
        if self.dealer is not None and self.seeds is None:
            raise InputError("--dealer turns seeds into deals, so it needs --seeds")
        if self.format is not None and self.file is None:
            raise InputError("--format says how to read a board, so it needs a FILE")
        if self.by_rows and self.seeds is not None:
            raise InputError("--by-rows says how to deal a deck, so it cannot go with --seeds")
        if keeps_going and self.deals is None:
            raise InputError("--keep-going goes on after a bad row, so it needs --deals")
        find_encoding(self.encoding)


def read_sources(positions: Positions) -> Iterator[Source]:
    """Each position as it stands after its row's moves."""
    for source in read_starts(positions):
        assert isinstance(source, Source)
        if source.played:
            from yukon_solver.formats.list_games import position_after

            position = position_after(source.position, source.played, source.place)
            source = source._replace(position=position, written=None, played="")
        yield source


def read_starts(
    positions: Positions, keeps_going: bool = False, plays_solutions: bool = False
) -> Iterator[Source | BadRow]:
    """Each position before its row's moves. The flags are those of `ListOptions`."""
    positions.check(keeps_going)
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
        from yukon_solver.formats.list_games import GameRow

        _, rows = read_checked_list(positions, keeps_going, plays_solutions)
        for number, row in enumerate(rows, 1):
            label = f"{deal_name(number, None, row.id)}: "
            if isinstance(row, ListedDeal):
                yield Source(row.board, label, id=row.id, place=f"deal {number} of the list")
            elif isinstance(row, GameRow):
                position, written = row.start
                yield Source(position, label, None, None, row.id, written, row.played, row.place)
            else:
                yield row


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
    positions: Positions, keeps_going: bool, plays_solutions: bool = False
) -> tuple[int | None, Iterator["AnyRow"]]:
    """How many rows --deals has, or None in a stream, and the rows."""
    from yukon_solver.formats.list_files import ListOptions, read_list_file
    from yukon_solver.formats.list_games import GameRow

    path, game = positions.deals or "", positions.game
    options = ListOptions(
        game=None if game is None else get_game(game).name,
        by_rows=positions.by_rows,
        encoding=positions.encoding,
        keeps_going=keeps_going,
        plays_solutions=plays_solutions,
    )
    rows = read_list_file(path, options._replace(note=output.note))
    if is_stream(path):
        return None, rows
    # A first pass finds a bad line before any result is printed.
    count = 0
    for row in read_list_file(path, options):
        count += 1
        if isinstance(row, GameRow) and not (keeps_going or plays_solutions):
            row.position()
    return count, rows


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
