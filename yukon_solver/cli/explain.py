"""The `explain` command."""

import textwrap

from yukon_solver.analysis import explaining
from yukon_solver.cli import output
from yukon_solver.cli.options import JsonOption, SearchLimits
from yukon_solver.cli.positions import Positions, read_sources
from yukon_solver.formats import fully_known

_WIDTH = 88


def explain(
    positions: Positions,
    limits: SearchLimits,
    as_json: JsonOption = False,
) -> None:
    """Say why a board is lost: which cards deadlock, and how."""
    for source in read_sources(positions):
        found = explaining.explain(fully_known(source.position), **limits._asdict())
        if as_json:
            output.say_json(source.to_json() | found.to_json())
        elif source.label:
            output.say(source.label + found.text)
        elif output.is_terminal():
            output.stdout.print(found)
        else:
            output.say(textwrap.fill(found.text, _WIDTH))
        if found.limit and found.cards and not as_json:
            output.note(f"A limit on {found.limit} was reached, so fewer cards may be enough.")
