"""The `deal` command."""

from yukon_solver.cli import output
from yukon_solver.cli.options import (
    ByRowsOption,
    DealerOption,
    DealsOption,
    EncodingOption,
    FormatOption,
    GameOption,
    JsonOption,
    SeedsOption,
)
from yukon_solver.cli.positions import Positions, read_sources
from yukon_solver.dealing.orders import opening_deck
from yukon_solver.errors import InputError
from yukon_solver.formats import fully_known, write_board


def deal(
    seeds: SeedsOption = None,
    deals: DealsOption = None,
    game: GameOption = None,
    dealer: DealerOption = None,
    format: FormatOption = None,
    by_rows: ByRowsOption = False,
    encoding: EncodingOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print the boards that seeds deal, or show how a list of deals is laid out."""
    if (seeds is None) == (deals is None):
        raise InputError("say which deals to print, with either --seeds 1 or --deals FILE")
    # With a list, --by-rows is about the decks that are read; with seeds, those that are written.
    reads_rows, writes_rows = by_rows and seeds is None, by_rows and deals is None
    sources = read_sources(
        Positions(
            seeds=seeds,
            deals=deals,
            game=game,
            dealer=dealer,
            by_rows=reads_rows,
            encoding=encoding,
        )
    )
    is_drawn = format is None and not as_json and output.is_terminal()
    for index, source in enumerate(sources):
        board = fully_known(source.position)
        text = write_board(board, "text" if format is None else format, by_rows=writes_rows)
        if as_json:
            code = write_board(board, "code") if opening_deck(board) else None
            output.say_json(source.to_json() | {"code": code, "board": text})
            continue
        gap = "\n" if "\n" in text and index else ""
        name = source.label.removesuffix(": ")
        if is_drawn:
            if gap:
                output.say()
            name = name or f"Seed {source.seed}"
            output.show_board(board, f"{board.rules.title}, {name[0].lower()}{name[1:]}")
        else:
            output.say(gap + (f"# {name}\n{text}" if "\n" in text and name else text))
