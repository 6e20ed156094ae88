"""The ways in which `solve` writes a line."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from yukon_solver.engine import Batch, Result, Verdict
from yukon_solver.errors import InputError, join_words, quote
from yukon_solver.formats import line_notations
from yukon_solver.model.board import Board
from yukon_solver.model.rules import Rules

_NOTATIONS = ("cards", "standard")


class Written(NamedTuple):
    """A result, and its line in the standard notation if that was asked for."""

    result: Result
    standard_line: str | None = None

    @property
    def line_text(self) -> str | None:
        return self.standard_line or self.result.line_text

    def to_json(self) -> dict[str, object]:
        if self.standard_line is None:
            return self.result.to_json()
        is_won = self.result.verdict is Verdict.WINNABLE
        return self.result.to_json() | {"standard_line": self.standard_line if is_won else None}


class LineStyle(NamedTuple):
    is_standard: bool
    is_card_by_card: bool

    @staticmethod
    def chosen(name: str | None, is_card_by_card: bool) -> "LineStyle":
        if name is not None and name.lower() not in _NOTATIONS:
            choices = join_words(_NOTATIONS, "or")
            raise InputError(f"{quote(name)} is not a notation: choose {choices}")
        return LineStyle((name or "").lower() == "standard", is_card_by_card)

    @property
    def rewrites(self) -> bool:
        return self.is_standard or self.is_card_by_card

    def check(self, game: Rules) -> None:
        if self.is_standard:
            line_notations.check_standard_notation(game)
        if self.is_card_by_card:
            line_notations.check_card_by_card(game)

    def write(self, batch: Batch) -> Iterator[Written]:
        for index, result in enumerate(batch):
            yield self._rewrite(batch.board(index), result) if self.rewrites else Written(result)

    def to_json(self, batch: Batch) -> Iterator[dict[str, object]]:
        return map(Written.to_json, self.write(batch)) if self.rewrites else batch.to_json()

    def _rewrite(self, board: Board, result: Result) -> Written:
        if self.is_card_by_card:
            line = line_notations.card_by_card(board, result.line)
            is_optimal = result.optimal and len(line) == len(result.line)
            result = replace(result, line=line, optimal=is_optimal)
        if self.is_standard:
            return Written(result, line_notations.standard_notation(board, result.line))
        return Written(result)
