"""The columns that CSV, JSON Lines and SQLite share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from yukon_solver.export.periods import Calendar
from yukon_solver.export.steps import steps_of
from yukon_solver.pool import PoolDeal


@dataclass(frozen=True, slots=True, kw_only=True)
class Columns:
    """Which of the optional columns an export has."""

    lines: bool
    steps: bool
    calendar: Calendar | None

    @property
    def names(self) -> tuple[str, ...]:
        optional = {
            "line": self.lines,
            "steps": self.steps,
            "date": self.calendar,
            "seventh": self.calendar and self.calendar.is_ramped,
        }
        chosen = (name for name, is_wanted in optional.items() if is_wanted)
        return ("position", "seed", "code", "moves", "difficulty", "tier", *chosen, "id", "game")

    def rows(self, deals: Iterable[PoolDeal]) -> Iterator[list[object]]:
        """Seeds are text: half of them do not fit a signed 64-bit integer, and most no float."""
        for position, deal in enumerate(deals):
            seed = None if deal.seed is None else str(deal.seed)
            row: list[object] = [position, seed, deal.code, deal.moves, deal.difficulty, deal.tier]
            if self.lines:
                row.append(deal.line_text)
            if self.steps:
                row.append(steps_of(deal.board, deal.line_text))
            if self.calendar:
                day = self.calendar.first_day_of(position)
                row.append(day.isoformat())
                if self.calendar.is_ramped:
                    row.append(day.isoweekday())
            yield [*row, deal.id, deal.game]
