"""Speaking up, and in the end giving up, when a pool finds little to keep."""

import time

from yukon_solver.errors import InputError, counted
from yukon_solver.formats.words import Note
from yukon_solver.pool.records import PoolSummary

DEFAULT_GIVE_UP_AFTER = 100_000

_HOPELESS_UNKNOWNS = 10_000
_FIRST_NOTE_DEALS = 1000
_FIRST_NOTE_SECONDS = 20
_RARE = 100  # Deals tried for each one kept.


class Patience:
    """Seeds hardly run out, so rare wins, a rare tier or low limits could go on for ever."""

    def __init__(self, counts: PoolSummary, give_up_after: int | None, note: Note) -> None:
        self._counts = counts
        self._give_up_after = give_up_after
        self._note = note
        self._next_note_deals = _FIRST_NOTE_DEALS
        self._next_note_seconds = _FIRST_NOTE_SECONDS
        self.renew()

    def renew(self) -> None:
        """Call this for each deal that is kept."""
        self._tried_by_then, self._then = self._counts.tried, time.monotonic()

    def check(self, wanted: str) -> None:
        """`wanted` names the kind of deal that the pool still needs."""
        counts = self._counts
        if counts.unknown >= _HOPELESS_UNKNOWNS and not counts.kept + counts.surplus:
            raise InputError(
                f"none of the first {counts.tried:,} deals was won within the limits: "
                "raise --max-nodes or --max-memory-mb, and use --overwrite"
            )
        in_vain = counts.tried - self._tried_by_then
        if self._give_up_after is not None and in_vain >= self._give_up_after:
            settle = f"ask for only the {counts.kept:,} kept, or " if counts.kept else ""
            raise InputError(
                f"no {wanted} was found in {counted(in_vain, 'seed')} in a row ({self._fates()}): "
                f"{settle}try for longer with a higher --give-up-after"
            )
        is_rare = counts.kept * _RARE < counts.tried or in_vain >= _FIRST_NOTE_DEALS
        if is_rare and counts.tried >= self._next_note_deals:
            self._next_note_deals = 10 * counts.tried
        elif in_vain and time.monotonic() - self._then >= self._next_note_seconds:
            self._next_note_seconds *= 4
        else:
            return
        self._note(f"Still looking for a {wanted}: {self._fates()}.")

    def _fates(self) -> str:
        counts = self._counts
        return (
            f"of {counts.tried:,} tried, {counts.kept:,} kept, {counts.unwinnable:,} proved "
            f"unwinnable and {counts.unknown:,} left unknown"
        )
