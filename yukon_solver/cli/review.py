"""The `review` command."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

from yukon_solver.analysis import chances
from yukon_solver.analysis.chances import Review, Setback, Share
from yukon_solver.analysis.chances.shares import percent
from yukon_solver.cli import output
from yukon_solver.cli.chances import (
    Sampling,
    SamplingLimits,
    describe_doubt,
    note_shortfalls,
    paragraph,
)
from yukon_solver.cli.curve import draw_curve
from yukon_solver.cli.options import JsonOption, PlayedOption
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.positions import Positions, Source, read_played, read_starts
from yukon_solver.cli.progress import job_progress
from yukon_solver.errors import InputError, counted, join_words
from yukon_solver.model.moves import format_line
from yukon_solver.support.numbers import whole_number
from yukon_solver.support.storage import is_same_file

_PlotOption = Annotated[
    Path | None, Option("--plot", metavar="FILE", help="Draw the curve: PNG, SVG or PDF.")
]
_OverwriteOption = Annotated[bool, Option("--overwrite", help="Let --plot replace any file.")]
_EachMoveOption = Annotated[bool, Option("--each-move", help="List the odds after every move.")]
_TopOption = Annotated[int, Option("--top", metavar="N", help="How many setbacks to show.")]


def review(
    positions: Positions,
    sampling: Sampling,
    limits: SamplingLimits,
    played: PlayedOption = None,
    plot: _PlotOption = None,
    overwrite: _OverwriteOption = False,
    each_move: _EachMoveOption = False,
    top: _TopOption = 5,
    as_json: JsonOption = False,
) -> None:
    """Go over a game: its odds move by move, its mistakes and its bad luck."""
    whole_number(top, "--top", 0, 1000)
    source, *others = islice(read_starts(positions), 2)
    assert isinstance(source, Source)
    if others:
        raise InputError("review goes over one game, so give it one deal")
    if played is None and not source.played:
        raise InputError("review goes over the moves made since the board, so it needs --played")
    if plot and positions.file and is_same_file(plot, positions.file):
        raise InputError(f"the plot would replace {positions.file}: choose another name")
    with job_progress("Review") as progress:
        found = chances.review(
            source.written or source.position,
            source.moves(read_played(played or "", positions.encoding)),
            plot=plot,
            overwrite=overwrite,
            progress=progress,
            **sampling._asdict(),
            **limits._asdict(),
        )
    if as_json:
        output.say_json(source.to_json() | found.to_json())
        return
    output.say(f"{draw_curve(found, sys.stdout.encoding)}\n\n{paragraph(_summary(found))}")
    if found.lost_from is not None:
        output.say("\n" + paragraph(_describe_loss(found, found.lost_from)))
    if each_move:
        output.say("\n".join(["", *_each_move(found)]))
    for setback in found.setbacks[:top]:
        output.say("\n" + paragraph(_describe_setback(setback, found.lost_from)))
        if setback.better:
            output.show_board(setback.board, f"Before move {setback.number}")
    if found.setbacks[top:]:
        output.say(f"\nNot shown: {counted(len(found.setbacks) - top, 'setback')}; raise --top.")
    note_shortfalls(found.curve, sampling, found.limit)


def _summary(found: Review) -> str:
    text = f"The odds began at {_describe_share(found.start)}. "
    if found.won:
        text += f"The game was won in {counted(len(found.moves), 'move')}. "
    elif found.first_lost:
        text += f"From move {found.first_lost} it was lost however the unseen cards lay. "
    elif found.moves and found.first_lost is None:
        text += f"After move {len(found.moves)} they are {_describe_share(found.curve[-1])}. "
    text += "They are a ceiling: the solver plays each arrangement with every card in view."
    if not any(setback.kind == "mistake" for setback in found.setbacks):
        text += " No other move was found that would have left 5 points more."
    return text


def _describe_loss(found: Review, lost_from: int) -> str:
    if lost_from == 0:
        return "As the cards lay, the game was lost before the first move."
    if found.losing_move is None:
        return f"As the cards lay, the game was lost by move {lost_from}, if not before."
    text = f"As the cards lay, move {lost_from}, {found.moves[lost_from - 1].move}, lost the game."
    if any(one.number == lost_from and one.better for one in found.setbacks):
        return text
    return f"{text} By what could be seen, it was not found to be a mistake."


def _describe_share(share: Share) -> str:
    return f"{percent(share.winnable)} ({describe_doubt(share)})"


def _each_move(found: Review) -> list[str]:
    rows = [(0, "start", found.start)]
    for one in found.moves:
        names = "+".join(map(str, one.turned_up))
        rows.append((one.number, f"{one.move}={names}" if names else str(one.move), one.after))
    width = max(len(move) for _, move, _ in rows)
    return [
        f"{number:>4}  {move:<{width}}  {percent(share.winnable):>5}  {describe_doubt(share)}"
        for number, move, share in rows
    ]


def _describe_setback(setback: Setback, lost_from: int | None) -> str:
    opening = f"Move {setback.number}, {setback.kind}, {100 * setback.cost:.0f} points"
    opening += " (already lost):" if lost_from is not None and lost_from < setback.number else ":"
    before, after = percent(setback.before), percent(setback.after)
    if setback.better:
        return (
            f"{opening} {setback.move} left {after}, "
            f"and {format_line(setback.better)} would have left {before}."
        )
    cards = join_words(setback.turned_up)
    return f"{opening} {setback.move} turned up {cards}, which took {before} to {after}."
