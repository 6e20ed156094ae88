"""A row for each game, as CSV."""

import os
from collections.abc import Sequence

from yukon_solver.rates.result import AnyRate
from yukon_solver.support.storage import Output, to_path
from yukon_solver.support.tables import write_csv

_DIFFERENCE = (
    "against",
    *(f"difference_{name}" for name in ("gained", "lost", "low", "high")),
)


def summary_output(name: str | os.PathLike[str], overwrite: bool) -> Output:
    return Output(to_path(name), overwrite, _is_our_summary).check("summary", (".csv",))


def _is_our_summary(head: bytes, tail: bytes) -> bool:
    heading = head.partition(b"\n")[0].decode("utf-8-sig", "replace").rstrip()
    is_ours = heading.startswith("game,deals,") and ",".join(_DIFFERENCE) in heading
    return is_ours and heading.endswith(("search_version", "search_version,certified"))


def write_summary(output: Output, rates: Sequence[AnyRate]) -> None:
    rows = list(map(_row, rates))
    with output.writing() as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        write_csv(file, list(rows[0]), (list(row.values()) for row in rows))


def _row(rate: AnyRate) -> dict[str, object]:
    """The fields of ``--json``, with a column for each part of the nested ones."""
    row: dict[str, object] = {"game": rate.game}
    for name, value in rate.to_json().items():
        if name == "interval":
            row["low"], row["high"] = rate.interval
            row |= dict.fromkeys(_DIFFERENCE)
        elif name != "difference":
            row[name] = value
    if change := rate.difference:
        values = (change.against, change.gained, change.lost, *change.interval)
        row |= zip(_DIFFERENCE, values, strict=True)
    return row
