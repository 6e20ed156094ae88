"""The `odds` command."""

from typing import Annotated

from yukon_solver.analysis import chances
from yukon_solver.analysis.chances import NoPeekChance, Odds
from yukon_solver.analysis.chances.shares import percent
from yukon_solver.cli import output
from yukon_solver.cli.chances import (
    Sampling,
    SamplingLimits,
    describe_doubt,
    describe_interval,
    note_shortfalls,
    paragraph,
)
from yukon_solver.cli.options import JsonOption, PlayedOption
from yukon_solver.cli.parameters import Option
from yukon_solver.cli.positions import Positions, read_played, read_sources
from yukon_solver.cli.progress import job_progress
from yukon_solver.engine import Verdict
from yukon_solver.errors import counted
from yukon_solver.model.board import UNSEEN, Board

_WHY_NOT_THE_HIGHEST = (
    "A higher ceiling need not be the better move. It counts wins that only a player who saw every "
    "card would find, and gives no credit for turning one up, so a move that puts off a guess "
    "looks as good as any."
)
_GamesOption = Annotated[
    int | None,
    Option(
        "--games",
        metavar="N",
        help="Arrangements for the no-peek hints to play out, each in a fraction of a second.",
        show_default="30 where they are cheap; elsewhere a weaker player stands in",
        group="Sampling",
    ),
]


def odds(
    positions: Positions,
    sampling: Sampling,
    limits: SamplingLimits,
    played: PlayedOption = None,
    games: _GamesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give the odds of a board with unseen cards, now and after each move."""
    moves = read_played(played or "", positions.encoding)
    for source in read_sources(positions):
        start = source.written or source.position
        with job_progress("Odds") as progress:
            found = chances.odds(
                start,
                source.moves(moves),
                games=games,
                progress=progress,
                **sampling._asdict(),
                **limits._asdict(),
            )
        if as_json:
            output.say_json(source.to_json() | found.to_json())
        else:
            output.say(_describe(found, source.label))
            note_shortfalls([found], sampling, found.limit)
        if positions.file is not None and isinstance(start, Board) and found.unseen:
            output.note(
                f"Every card is named, so all that a player cannot see were taken for {UNSEEN}. "
                "Use solve for the cards as they lie."
            )


def _describe(found: Odds, label: str) -> str:
    lines = [label + _describe_position(found)]
    if found.verdict is not Verdict.UNWINNABLE and found.unseen > 1:
        lines.append(
            "That is a ceiling: the solver plays each arrangement with every card in view."
        )
        lines += [_describe_player(found.no_peek)] if found.no_peek else []
    lines = list(map(paragraph, lines))
    if found.after and found.verdict is not Verdict.UNWINNABLE:
        lines += _describe_moves(found)
    return "\n".join(lines)


def _describe_moves(found: Odds) -> list[str]:
    width = max(6, *(len(str(move)) for move in found.after))
    mark = "the no-peek hint" if found.unseen > 1 else "the hint"
    lines = ["After each legal move:"]
    for move, share in sorted(found.after.items(), key=lambda item: -item[1].winnable):
        row = f"  {move!s:<{width}}  {percent(share.winnable):>5}  {describe_doubt(share)}"
        lines.append(f"{row}  <- {mark}" if move == found.hint else row)
    if found.unseen > 1 and len(found.after) > 1:
        lines.append(paragraph(_WHY_NOT_THE_HIGHEST))
    return lines


def _describe_position(found: Odds) -> str:
    if found.verdict is not Verdict.UNKNOWN:
        however = f", however the {found.unseen} unseen cards lie" if found.unseen > 1 else ""
        return f"{describe_doubt(found).capitalize()}{however}."
    if found.unseen < 2:
        return "Unknown: every card is known, but the solver reached a limit."
    tried = counted(found.arrangements, "arrangement" if found.exact else "sampled arrangement")
    text = (
        f"{percent(found.winnable)} of {'all ' * found.exact}{tried} of the "
        f"{found.unseen} unseen cards can be won"
    )
    text += "." if found.exact else f" (95% interval {describe_interval(found.interval)})."
    if found.unknown:
        text += f" Another {percent(found.unknown)} are undecided, and may be won or lost."
    elif found.winnable in (0, 1):
        text += " That is not proved for the rest."
    return text


def _describe_player(chance: NoPeekChance) -> str:
    played = f"all {chance.games:,}" if chance.exact else counted(chance.games, "game")
    wins = f"{percent(chance.won)} of {played}"
    wins += "" if chance.exact else f" ({describe_interval(chance.interval)})"
    if chance.player == "hints":
        return f"Without peeking, the hints win {wins}."
    return (
        f"Without peeking, the quick player wins {wins}. "
        "The no-peek hints also look ahead: --games N gives their chance."
    )
