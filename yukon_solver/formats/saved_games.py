"""What the readers of other programs' saved games share."""

from yukon_solver.dealing.programs import Program
from yukon_solver.errors import BoardError
from yukon_solver.formats.draft import Draft, Reading, check_column_count
from yukon_solver.formats.words import Note
from yukon_solver.model.rules import get_game


def build(draft: Draft, program: Program, played: str, asked: str | None, note: Note) -> Reading:
    """The position under the rules that `program` plays, or those asked for on the same layout."""
    own, game = get_game(played), get_game(asked or played)
    if game.layout != own.layout:
        raise BoardError(f"this is a saved game of {own.title}, but the game asked for is {game}")
    check_column_count(own, len(draft.columns))
    draft.game, draft.all_face_up = game.name, True
    reading = draft.build(None, note)
    if not asked:
        note(f"This {program.name} game is read as {own.name}; --game chooses other rules.")
    for difference in program.lasting_differences(game):
        note(difference)
    return reading
