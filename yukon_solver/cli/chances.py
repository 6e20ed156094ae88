"""Options and wording that `odds` and `review` share."""

import textwrap
from collections.abc import Iterable
from typing import Annotated, NamedTuple

from yukon_solver.analysis.chances.shares import Share, percent
from yukon_solver.cli import output
from yukon_solver.cli.options import OPTION_OF_LIMIT, MaxMemoryOption
from yukon_solver.cli.parameters import Option
from yukon_solver.engine import DEFAULT_MAX_MEMORY_MB, Limit, Verdict

_WIDTH = 88
_USUAL_SAMPLES = 1100


class Sampling(NamedTuple):
    samples: Annotated[
        int | None,
        Option(
            "--samples",
            metavar="N",
            help="The most arrangements to solve: all, if there are no more.",
            show_default="1,100, or fewer where solves are dear",
        ),
    ] = None
    sample_seed: Annotated[
        int, Option("--sample-seed", metavar="N", help="Another number draws another sample.")
    ] = 0


class SamplingLimits(NamedTuple):
    max_nodes: Annotated[
        int | None,
        Option(
            "--max-nodes",
            metavar="N",
            help="Search nodes for each arrangement.",
            show_default="100,000; 3,000,000 if there is only one",
        ),
    ] = None
    max_seconds: Annotated[
        float | None,
        Option(
            "--max-seconds",
            metavar="SECONDS",
            help="Time for all the arrangements. With it, results depend on the machine.",
        ),
    ] = None
    max_memory_mb: MaxMemoryOption = DEFAULT_MAX_MEMORY_MB
    jobs: Annotated[
        int | None,
        Option("--jobs", metavar="N", help="Threads to work on.", show_default="all usable cores"),
    ] = None


def paragraph(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False)


def describe_interval(interval: tuple[float, float]) -> str:
    return " to ".join(map(percent, interval))


def describe_doubt(share: Share) -> str:
    """What to print beside a share, to say how sure it is."""
    if share.verdict is not Verdict.UNKNOWN:
        return "certainly winnable" if share.verdict is Verdict.WINNABLE else "certainly lost"
    doubt = describe_interval(share.interval) if share.unknown or not share.exact else "exactly"
    return doubt + (f", with {percent(share.unknown)} undecided" if share.unknown else "")


def note_shortfalls(shares: Iterable[Share], sampling: Sampling, limit: Limit | None) -> None:
    """Say what would narrow the intervals."""
    if limit:
        option = OPTION_OF_LIMIT[limit]
        output.note(f"A limit was reached: a higher {option} may narrow the intervals.")
    fewest = min((one.arrangements for one in shares if not one.exact), default=_USUAL_SAMPLES)
    if sampling.samples is None and limit != "seconds" and fewest < _USUAL_SAMPLES:
        output.note(
            f"Solves are dear here, so the sample was cut to as few as {fewest:,}: "
            "--samples N asks for more."
        )
