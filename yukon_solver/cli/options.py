"""Options that several commands share.

Values are checked by the library, so that Python callers and the command line get one message.
"""

from pathlib import Path
from typing import Annotated, NamedTuple

from yukon_solver.cli.parameters import Argument, Option
from yukon_solver.dealing.dealers import DEALERS, DEFAULT_DEALER
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, DEFAULT_MAX_NODES
from yukon_solver.formats import FORMATS
from yukon_solver.model.cards import UNSEEN
from yukon_solver.model.rules import DEFAULT_GAME, GAMES

LIMITS_GROUP = "Limits"
OPTION_OF_LIMIT = {"nodes": "--max-nodes", "memory": "--max-memory-mb", "seconds": "--max-seconds"}

GameOption = Annotated[
    str | None,
    Option(
        "--game",
        metavar="NAME",
        help=f"{', '.join(GAMES)}; with any changes, like klondike:draw=1 (see games). "
        "A file that shows its game needs none.",
        show_default=DEFAULT_GAME,
    ),
]
DealerOption = Annotated[
    str | None,
    Option(
        "--dealer",
        metavar="NAME",
        help=f"What turns a seed into a deal: {', '.join(DEALERS)}.",
        show_default=DEFAULT_DEALER,
    ),
]
SeedsOption = Annotated[
    str | None,
    Option(
        "--seeds",
        "--seed",
        metavar="SEEDS",
        help="Such as 7, 1-1000 or 3,9-12, ends included; @FILE reads them from a file.",
    ),
]
DealsOption = Annotated[
    Path | None,
    Option(
        "--deals",
        metavar="FILE",
        help="Deal codes, decks or JSON Lines, which may be games in progress; - for a stream.",
    ),
]
ByRowsOption = Annotated[
    bool,
    Option("--by-rows", help="Deal decks row by row instead of column by column."),
]
EncodingOption = Annotated[
    str | None,
    Option(
        "--encoding",
        metavar="NAME",
        help="The encoding of the files that are read, such as cp1252 or shift_jis.",
        show_default="UTF-8, or UTF-16 by its mark",
    ),
]
BoardFileArgument = Annotated[
    Path | None,
    Argument("FILE", help="A board, deck or deal code; - for standard input."),
]
FormatOption = Annotated[
    str | None,
    Option(
        "--format",
        metavar="NAME",
        help=f"The board's format: {', '.join(FORMATS)}.",
    ),
]
PlayedOption = Annotated[
    str | None,
    Option(
        "--played",
        metavar="MOVES",
        help=f'Moves made since the board: "7H-3 AS-F", FreeCell\'s "3a 7h", or @FILE. '
        f"6H-7=KS names a {UNSEEN} that turned up.",
    ),
]
MaxNodesOption = Annotated[
    int,
    Option("--max-nodes", metavar="N", help="Search nodes for each deal.", group=LIMITS_GROUP),
]
MaxSecondsOption = Annotated[
    float | None,
    Option(
        "--max-seconds",
        metavar="SECONDS",
        help="Time for each deal. With it, results depend on the machine.",
        group=LIMITS_GROUP,
    ),
]
MaxMemoryOption = Annotated[
    int,
    Option(
        "--max-memory-mb",
        metavar="MB",
        help="Memory for each worker.",
        group=LIMITS_GROUP,
    ),
]
JobsOption = Annotated[
    int | None,
    Option(
        "--jobs",
        metavar="N",
        help="Deals to work on at once.",
        show_default="all usable cores",
        group=LIMITS_GROUP,
    ),
]
SchedulerOption = Annotated[
    str | None,
    Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Work on a Dask cluster instead of this machine's cores.",
        group=LIMITS_GROUP,
    ),
]
KeepGoingOption = Annotated[
    bool, Option("--keep-going", help="Report a bad row of --deals and go on; the status is 2.")
]
JsonOption = Annotated[bool, Option("--json", help="Print one JSON object a result.")]


class SearchLimits(NamedTuple):
    max_nodes: MaxNodesOption = DEFAULT_MAX_NODES
    max_seconds: MaxSecondsOption = None
    max_memory_mb: MaxMemoryOption = DEFAULT_MAX_MEMORY_MB
