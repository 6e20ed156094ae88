"""Verdicts from a separate program, kept in tests/data."""

from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


def contradictions(batch, file_name):
    """The seeds that one side wins and the other proves lost. Unlisted seeds are winnable."""
    rows = (DATA / file_name).read_text().splitlines()
    listed = dict(row.split() for row in rows if not row.startswith("#"))
    return [
        seed
        for seed, verdict in zip(batch.seeds.tolist(), batch.verdicts.tolist(), strict=True)
        if {verdict, listed.get(str(seed), "winnable")} == {"winnable", "unwinnable"}
    ]
