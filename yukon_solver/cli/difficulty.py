"""The `difficulty` command."""

from yukon_solver.analysis import grading
from yukon_solver.cli import output
from yukon_solver.cli.options import JsonOption
from yukon_solver.cli.positions import Positions, read_sources
from yukon_solver.errors import join_words
from yukon_solver.formats import fully_known


def difficulty(positions: Positions, as_json: JsonOption = False) -> None:
    """Grade deals by how often a simulated player who neither peeks nor undoes loses them."""
    games: dict[str, None] = {}
    for source in read_sources(positions):
        grade = grading.difficulty(fully_known(source.position))
        if as_json:
            output.say_json(
                source.to_json()
                | {
                    "difficulty": grade.score,
                    "tier": grade.tier,
                    "difficulty_version": grade.version,
                }
            )
        else:
            output.say(f"{source.label}{grade.tier} ({grade.score:.3f})")
            games[source.position.game] = None
    if positions.deals is not None and games:
        output.note(f"The deals were graded as {join_words(list(games))}.")
