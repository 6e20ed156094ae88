"""Answering rows one by one, and going on after a bad one."""

from collections.abc import Callable

from yukon_solver.cli import output
from yukon_solver.cli.app import EXIT_BAD_INPUT
from yukon_solver.cli.positions import Positions, Source, read_starts
from yukon_solver.errors import BoardError, InputError
from yukon_solver.model.listed import BadRow
from yukon_solver.support.text_input import cause_of


def answer_each(
    positions: Positions,
    answer: Callable[[Source], int],
    keeps_going: bool,
    as_json: bool,
    *,
    plays_solutions: bool = False,
) -> int:
    """Answer each position before the next is read. Returns the highest of their exit statuses."""
    status = 0
    for source in read_starts(positions, keeps_going, plays_solutions):
        if isinstance(source, BadRow):
            status = report_bad_row(source, as_json)
            continue
        try:
            status = max(status, answer(source))
        except InputError as error:
            if not source.place:
                raise
            message = f"{source.place}: {cause_of(error)}"
            if not keeps_going:
                raise BoardError(message) from None
            status = report_bad_row(BadRow(source.id, message), as_json)
    return status


def report_bad_row(row: BadRow, as_json: bool) -> int:
    """Returns the status that the run will end with."""
    if as_json:
        output.say_json(row._asdict())
    else:
        output.error(row.error)
    return EXIT_BAD_INPUT
