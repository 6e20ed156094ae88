"""A run to a given precision: each round extends every game's file, and looks at the intervals."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from yukon_solver.dealing.dealers import get_dealer
from yukon_solver.errors import counted
from yukon_solver.rates import settings
from yukon_solver.rates.files import Measure, Source, read_rate_file, saved_so_far
from yukon_solver.rates.pairs import rates_of
from yukon_solver.rates.precision import Goal, Tally, tallies_of
from yukon_solver.rates.result import AnyRate, Pass
from yukon_solver.rates.run import Runner, new_pass
from yukon_solver.rates.samples import Chunker, seed_sample


class Series(NamedTuple):
    """One game's seeds from the first on, and their file."""

    start: Pass
    """A new pass over the first seed alone."""
    file: Path

    @property
    def seeds(self) -> range:
        sample = self.start.sample
        dealer = get_dealer(str(sample.dealer), sample.game)
        return range(int(str(sample.seeds)), dealer.last_seed + 1)

    def up_to(self, deals: int) -> tuple[Pass, Chunker]:
        game, dealer = self.start.sample.game, str(self.start.sample.dealer)
        sample, chunks = seed_sample(self.seeds[:deals], game, dealer)
        return new_pass(sample, self.start.method, self.start.limits), chunks


class Ending(NamedTuple):
    measures: list[Measure]
    rates: list[AnyRate]
    obstacle: str | None
    """Why the goal was not met."""


def run_to_goal(goal: Goal, games: Sequence[Series], runner: Runner) -> Ending:
    available = games[0].seeds.stop - games[0].seeds.start
    files = [saved_so_far(game.file) for game in games]
    # A run that was stopped takes up its round again: no file is past that round's end.
    begun = [saved.passes[0].deals for saved in files if saved.passes]
    deals = min(max(begun, default=goal.first_look()), available)
    for game, saved in zip(games, files, strict=True):
        settings.deals_to_add(saved, *game.up_to(deals))
    done = [saved.passes[0].tried if saved.passes else 0 for saved in files]
    estimate, has_warned = goal.estimate([]), False

    def progress_of(number: int) -> Callable[[int, int], None]:
        def report(tried: int, _: int) -> None:
            done[number] = tried
            if runner.progress:
                runner.progress(sum(done), len(games) * max(deals, min(estimate, available)))

        return report

    while True:
        measures = [
            _measure(game, deals, replace(runner, block=goal.block, progress=progress_of(number)))
            for number, game in enumerate(games)
        ]
        rates = rates_of(measures, runner.note)
        tallies = tallies_of(rates)
        is_narrow = all(tally.half_width <= goal.half_width for tally in tallies)
        if goal.is_met(tallies) or (is_narrow and deals == available):
            estimate = deals
            progress_of(0)(deals, deals)
            return Ending(measures, rates, None)
        if obstacle := _obstacle(goal, tallies, available):
            return Ending(measures, rates, obstacle)
        if not has_warned and any(map(goal.is_slowed, tallies)):
            has_warned = True
            runner.note("Unknowns take up half the width: higher limits would need fewer deals.")
        estimate, deals = goal.estimate(tallies), min(goal.next_look(tallies), available)


def _measure(game: Series, deals: int, runner: Runner) -> Measure:
    """The file's result at so many deals, with any retries that it holds."""
    first, chunks = game.up_to(deals)
    runner.first_pass(first, chunks, game.file)
    saved = read_rate_file(game.file)
    return Measure(saved.last_finished(), [Source(saved, saved.last_index, chunks)])


def _obstacle(goal: Goal, tallies: Sequence[Tally], available: int) -> str | None:
    start = f"a precision of {100 * goal.half_width:g} points is out of reach"
    for tally in filter(goal.is_out_of_reach, tallies):
        return (
            f"{start}: {counted(tally.unknown, 'unknown verdict')} in {tally.deals:,} deals alone "
            f"give a half-width of {50 * tally.unknown / tally.deals:.3g}. Raise the limits, or "
            "--retry a saved run and then repeat this command"
        )
    if tallies[0].deals == available:
        return f"{start}: the dealer's seeds ran out after {counted(available, 'deal')}"
    return None
