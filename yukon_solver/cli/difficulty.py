"""The `difficulty` command."""

from yukon_solver.analysis import grading
from yukon_solver.cli import output
from yukon_solver.cli.options import JsonOption, SearchLimits
from yukon_solver.cli.positions import Positions, read_sources
from yukon_solver.engine import Verdict
from yukon_solver.errors import join_words
from yukon_solver.formats import fully_known


def difficulty(positions: Positions, limits: SearchLimits, as_json: JsonOption = False) -> None:
    """Grade deals by how often a simulated player who neither peeks nor undoes loses them."""
    games: dict[str, None] = {}
    for source in read_sources(positions):
        grade = grading.difficulty(fully_known(source.position), **limits._asdict())
        if as_json:
            output.say_json(source.to_json() | grade.to_json())
        else:
            output.say(source.label + _describe(grade))
            games[source.position.game] = None
    if positions.deals is not None and games:
        output.note(f"The deals were graded as {join_words(list(games))}.")


def _describe(grade: grading.Difficulty) -> str:
    if grade.verdict is Verdict.UNWINNABLE:
        return "unwinnable"
    doubt = ", if it can be won at all" if grade.verdict is Verdict.UNKNOWN else ""
    return f"{grade.tier} ({min(grade.score, 0.9999):.4f}){doubt}"
