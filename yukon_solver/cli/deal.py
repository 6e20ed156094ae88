"""The `deal` command."""

from yukon_solver.board import Board
from yukon_solver.cards import deck_to_code
from yukon_solver.cli import output
from yukon_solver.cli.options import (
    ByRowsOption,
    DealerOption,
    FormatOption,
    GameOption,
    JsonOption,
    SeedsOption,
)
from yukon_solver.dealers import DEFAULT_DEALER, get_dealer
from yukon_solver.errors import InputError
from yukon_solver.formats import write_board
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.seeds import Seeds


def deal(
    seeds: SeedsOption = None,
    game: GameOption = None,
    dealer: DealerOption = None,
    format: FormatOption = None,
    by_rows: ByRowsOption = False,
    as_json: JsonOption = False,
) -> None:
    """Print the boards that seeds deal."""
    if seeds is None:
        raise InputError("say which deals to print, as in --seeds 1")
    rules = get_game(DEFAULT_GAME if game is None else game)
    shuffler = get_dealer(DEFAULT_DEALER if dealer is None else dealer, rules.name)
    chosen = Seeds.parse(seeds)
    shuffler.check_all(chosen)
    is_drawn = format is None and not as_json and output.stdout.is_terminal
    has_several = chosen.count > 1
    for index, seed in enumerate(chosen):
        deck = shuffler.deck(seed, rules.name)
        board = Board.from_deck(deck, rules.name)
        text = write_board(board, "text" if format is None else format, by_rows=by_rows)
        if as_json:
            origin = {"game": rules.name, "seed": seed, "dealer": shuffler.name}
            output.say_json(origin | {"code": deck_to_code(deck), "board": text})
            continue
        if "\n" in text and index:
            output.say()
        if is_drawn:
            output.show_board(board, f"{rules.title}, seed {seed}")
        else:
            output.say(f"# Seed {seed}\n{text}" if "\n" in text and has_several else text)
