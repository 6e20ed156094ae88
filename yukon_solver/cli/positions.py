"""The positions that a command's FILE, --seeds or --deals stands for, one by one."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from yukon_solver.board import Board, PartialBoard
from yukon_solver.cli import options, output
from yukon_solver.dealers import DEFAULT_DEALER, deal, get_dealer
from yukon_solver.formats import read_position_file
from yukon_solver.formats.deal_lists import read_deals
from yukon_solver.games import DEFAULT_GAME, get_game
from yukon_solver.seeds import Seeds


@dataclass(frozen=True, slots=True)
class Source:
    """A position and where it came from."""

    position: Board | PartialBoard
    label: str = ""
    """What to print before its result, to tell it from the others."""
    seed: int | None = None
    dealer: str | None = None

    def to_json(self) -> dict[str, object]:
        return {"game": self.position.game, "seed": self.seed, "dealer": self.dealer}


def read_sources(
    file: Path | None,
    seeds: str | None,
    deals: Path | None,
    game: str | None,
    dealer: str | None,
    format: str | None,
    by_rows: bool,
) -> Iterator[Source]:
    options.check_one_source(file, seeds, deals, dealer, format, by_rows)
    name = get_game(DEFAULT_GAME if game is None else game).name
    if file is not None:
        yield Source(
            read_position_file(file, game=game, format=format, by_rows=by_rows, note=output.note)
        )
    elif seeds is not None:
        yield from _dealt(Seeds.parse(seeds), name, DEFAULT_DEALER if dealer is None else dealer)
    elif deals is not None:
        for number, deck in enumerate(read_deals(deals, name, by_rows, note=output.note), 1):
            yield Source(Board.from_deck(deck, name), f"Deal {number}: ")


def _dealt(seeds: Seeds, game: str, dealer_name: str) -> Iterator[Source]:
    dealer = get_dealer(dealer_name, game)
    dealer.check_all(seeds)
    for seed in seeds:
        label = f"Seed {seed}: " if seeds.count > 1 else ""
        yield Source(deal(seed, game, dealer.name), label, seed, dealer.name)
