"""A position as a file gave it, with the place of each card, and the checks on it."""

from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

from yukon_solver.errors import BoardError, counted
from yukon_solver.formats.entries import Entry, cards_of, check_entries
from yukon_solver.formats.foundations import foundation_heights
from yukon_solver.formats.words import NAME_THE_GAME, Note, ignore_note
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import (
    CARDS,
    KING,
    UNSEEN,
    foundation_cards,
)
from yukon_solver.model.judge import lands_on
from yukon_solver.model.rules import DEFAULT_GAME, GAMES, RECOGNISED, Rules, get_game
from yukon_solver.model.spelling import MAX_CELLS
from yukon_solver.model.validity import check_column

RECOGNISED_GAMES = tuple(RECOGNISED.values())
"""Those that a board may show by its layout alone. Any other game has to be named."""
CELLS_WIDTH = next(rules.column_count for rules in RECOGNISED_GAMES if rules.cells)
"""The columns of a board that has cells and names no game."""
_STOCK_GAMES = [rules for rules in RECOGNISED_GAMES if rules.has_stock]
_EVERY_CARD = frozenset(CARDS)


class Reading(NamedTuple):
    """What a text says."""

    position: Board | PartialBoard
    written: PartialBoard | None = None
    """The board with its one ``??``, where `position` has that card deduced."""


@dataclass(slots=True)
class Draft:
    """The piles of a position, in the orders that `Board` uses, before any check."""

    game: str | None = None
    columns: list[list[Entry]] = field(default_factory=list)
    foundations: list[Entry] = field(default_factory=list)
    """For each suit, its top card or all of its cards."""
    stock: list[Entry] = field(default_factory=list)
    waste: list[Entry] = field(default_factory=list)
    cells: list[Entry] = field(default_factory=list)
    cell_places: list[int] = field(default_factory=list)
    cell_count: int = 0
    """The places that the file has for cells, empty ones included."""
    ends_in_empty_cell: bool = False
    shows_every_cell: bool = False
    """The format never leaves out the empty cells at the end."""
    redeals: int | None = None
    seen_stock: bool = False
    mentions_stock: bool = False
    mentions_cells: bool = False
    all_face_up: bool = False
    """The file says so, rather than just having no face-down marks."""

    def place_cells(self, is_filled: list[bool], *, is_every_cell: bool = False) -> None:
        """Record which of the file's places for cells hold `cells`."""
        self.mentions_cells, self.shows_every_cell = True, is_every_cell
        self.cell_places = [place for place, has_card in enumerate(is_filled) if has_card]
        if is_every_cell or is_filled != [False]:  # A lone mark may stand for no cards at all.
            self.cell_count = len(is_filled)
            self.ends_in_empty_cell = is_filled[-1:] == [False]

    def build(self, game: str | None, note: Note) -> Reading:
        """The position, for the `game` that the caller asked for, if any."""
        is_named = bool(self.game or game)
        marked = tuple(map(_count_marks, self.columns))
        rules = agreed_game(self.game, game) if is_named else self._guess_game(any(marked))
        heights = self._foundation_heights(rules)
        notes: list[str] = []
        try:
            if not is_named:
                self._note_guess(rules, notes.append)
            rules = self._with_shown_cells(rules, is_named, notes.append)
            face_down = self._face_down_counts(rules, marked, notes.append)
            self._check_piles(rules, notes.append)
            reading = self._reading(rules, heights, face_down, notes.append)
        except BoardError:
            # The board checks its own cards and columns, but only these can say where the fault is.
            self._check_cards(rules, heights, is_named)
            self._check_columns(rules, marked, "" if is_named else NAME_THE_GAME)
            raise
        for sentence in notes:
            note(sentence)
        return reading

    def _reading(
        self, game: Rules, heights: tuple[int, ...], face_down: tuple[int, ...], note: Note
    ) -> Reading:
        piles = (*self.columns, self.stock, self.waste, self.cells)
        *columns, stock, waste, cells = cards = [[entry.card for entry in pile] for pile in piles]
        fields: dict[str, Any] = {
            "game": game.name,
            "columns": columns,
            "face_down": face_down,
            "foundations": heights,
            "stock": stock,
            "waste": waste,
            "cells": cells,
            "redeals": self.redeals or 0,
            "seen_stock": self.seen_stock,
        }
        written = None
        if all(map(_EVERY_CARD.issuperset, cards)):
            board = Board(**fields)
        else:
            written = PartialBoard(**fields)
            first, *others = written.unseen
            if any(card != first for card in others):
                return Reading(written)
            board = written.filled()
            note(f"{'Each' if others else 'The one'} {UNSEEN} can only be {first}.")
        places = tuple(self.cell_places)
        has_gaps = len(places) == len(cells) and places != board.cell_places
        if has_gaps and max(places) < game.cells:
            board = replace(board, cell_places=places)
        return Reading(board, written)

    def game_by_width(self, count: int, has_marks: bool) -> Rules:
        """A game with this many columns, if one could have these piles; otherwise the default."""
        for rules in RECOGNISED_GAMES:
            if (
                len(rules.heights) == count
                and (rules.stock or not self.stock)
                and any(rules.face_down) >= has_marks
            ):
                return rules
        return GAMES[DEFAULT_GAME]

    def _with_shown_cells(self, game: Rules, is_named: bool, note: Note) -> Rules:
        """The game, with as many cells as the board has places for, unless it was named."""
        count = self.cell_count
        is_count = self.shows_every_cell or self.ends_in_empty_cell or count == MAX_CELLS
        if count == game.cells or (count < game.cells and not is_count):
            return game
        if len(self.cells) > game.cells and (is_named or not is_count):
            return game  # The cards themselves are refused.
        if count > MAX_CELLS:
            raise BoardError(f"the board shows {count:,} cells, and a game has {MAX_CELLS} at most")
        shows = f"board shows {counted(count, 'cell')}"
        has_more = count > game.cells > 0
        if is_named and (not has_more or "cells" in game.changes):
            note(f"The {shows}, but is read as {game.name}, which has {game.cells}.")
            return game
        shown = replace(game, cells=count)
        if is_named or not (self.shows_every_cell or (has_more and is_count)):
            raise BoardError(
                f"the {shows}, as in {shown.name}, but {game.name} has {game.cells}: "
                + ("make them agree" if is_named else "name one of those games with --game")
            )
        note(f"The {shows}, so it is read as {shown.name}.")
        return shown

    def _check_cards(self, game: Rules, heights: tuple[int, ...], is_named: bool) -> None:
        places = {entry.card.suit: entry.place for entry in self.foundations[::-1] if entry.card}
        cards = foundation_cards(heights, game.foundation_suits)
        raised = [Entry(card, False, places[card.suit]) for card in cards]
        entries = [*chain(*self.columns), *raised, *self.stock, *self.waste, *self.cells]
        try:
            check_entries(entries, game.deck)
        except BoardError as error:
            lacking = len(game.deck) - len(entries)
            if lacking < -KING and not is_named:
                raise BoardError(
                    f"the board has {len(entries):,} cards, not 52{NAME_THE_GAME}"
                ) from None
            if lacking > 0 and not self.stock and self._may_have_stock(game, is_named):
                raise BoardError(
                    f"{error}: the board has no stock, so if that is where they are, add a Stock: "
                    f"line with its cards, or Stock: {lacking} for {lacking} that you cannot see"
                ) from None
            can_hide = any(game.face_down) or game.has_stock
            if (
                not can_hide
                or len(entries) + any(map(_count_marks, self.columns)) >= len(game.deck)
                or UNSEEN in str(error)
            ):
                raise
            stock = ", and Stock: 24 for 24 in the stock" if game.has_stock else ""
            raise BoardError(
                f"{error}: write {UNSEEN} for each card that you cannot see{stock}"
            ) from None

    def _check_columns(self, game: Rules, marked: tuple[int, ...], advice: str) -> None:
        face_down = self._face_down_counts(game, marked, ignore_note)
        for number, (column, hidden) in enumerate(zip(self.columns, face_down, strict=True), 1):
            try:
                check_column(game, number, hidden, list(cards_of(column[hidden:])))
            except BoardError as error:
                raise column[0].fault(f"{error}{advice}") from None

    def _may_have_stock(self, game: Rules, is_named: bool) -> bool:
        if is_named or game.has_stock:
            return game.has_stock
        heights = tuple(map(len, self.columns))
        return any(
            rules.column_count == len(heights)
            and (rules.heights == heights or self._has_only_runs())
            for rules in _STOCK_GAMES
        )

    def _check_piles(self, game: Rules, note: Note) -> None:
        if (undealt := self.stock or self.waste) and not game.has_stock:
            raise undealt[0].fault(f"{game.title} has no stock or waste")
        if self.waste and game.stock == "rows":
            raise self.waste[0].fault(f"{game.title} deals rows, so it has no waste")
        for entry in self.waste[-1:]:
            if entry.card is None:
                raise entry.fault(
                    f"the waste ends in {UNSEEN}, but its top card, the last, is seen"
                )
        for entry in self.cells:
            if entry.card is None:
                raise entry.fault(f"a cell cannot have {UNSEEN}")
        if len(self.cells) > game.cells:
            raise self.cells[0].fault(
                f"{game.title} has {counted(game.cells, 'cell')}, too few for "
                f"{counted(len(self.cells), 'card')}: name the game, like "
                f"{game.layout}:cells={len(self.cells)}"
            )
        if self.redeals and game.redeals is None:
            note(f"{game.title} has no limit on redeals, so those used make no difference.")
        is_under_way = len(self.stock) < game.stock_size
        if self.redeals is None and game.redeals and is_under_way and not self.game:
            note("The board does not say how many redeals are used (Redeals: 1), so none are.")

    def _foundation_heights(self, game: Rules) -> tuple[int, ...]:
        others = sum(map(len, (*self.columns, self.stock, self.waste, self.cells)))
        return foundation_heights(self.foundations, game, len(game.deck) - others)

    def _guess_game(self, has_marks: bool) -> Rules:
        """The first named game with the layout that the piles show."""
        heights = tuple(map(len, self.columns))
        # An empty stock shows the game only if the columns are ones that the game can have.
        if not (self.stock or self.waste or (self.mentions_stock and self._has_only_runs())):
            return self.game_by_width(len(heights), has_marks)
        # A fresh deal may lack its marks, but then its columns are not runs.
        hides = has_marks or (
            any(rules.heights == heights for rules in _STOCK_GAMES) and not self._has_only_runs()
        )
        return next(rules for rules in _STOCK_GAMES if any(rules.face_down) == hides)

    def _note_guess(self, game: Rules, note: Note) -> None:
        if game.has_stock and any(game.face_down):
            note(
                f"The board does not name its game, so it is read as {game.title}, which draws "
                f"{game.draw} (--game {game.name}:draw=1 draws 1)."
            )
        elif game.cells and not self.mentions_cells and self._lacks_opening_heights(game):
            note(f"The board has {game.column_count} columns, so it is read as {game.title}.")

    def _lacks_opening_heights(self, game: Rules) -> bool:
        return tuple(map(len, self.columns)) != game.heights

    def _has_only_runs(self) -> bool:
        return all(
            lands_on(GAMES[DEFAULT_GAME], card, parent)
            for column in self.columns
            for parent, card in pairwise(cards_of([e for e in column if not e.face_down]))
        )

    def _face_down_counts(
        self, game: Rules, counts: tuple[int, ...], note: Note
    ) -> tuple[int, ...]:
        lacks_marks = not (any(counts) or self.all_face_up)
        if lacks_marks and any(game.face_down) and not self._lacks_opening_heights(game):
            note(
                f"No card is marked face down, so the {sum(game.face_down)} that a fresh "
                f"{game.title} deal hides are taken to be."
            )
            return game.face_down
        for number, (column, hidden) in enumerate(zip(self.columns, counts, strict=True), 1):
            if hidden and hidden == len(column):
                _note_turning_up(number, column[-1], note)
        if not any(game.face_down) or self.all_face_up:
            return counts
        if not self._lacks_opening_heights(game):
            _note_missing_marks(game, counts, note)
        elif lacks_marks and not (self.foundations and self._has_only_runs()):
            note("No card is marked face down, so all are taken to be face up.")
        return counts


def agreed_game(shown: str | None, asked: str | None) -> Rules:
    """The game that a file shows or the caller asked for. If both name one, it must be the same."""
    if shown and asked and shown != asked:
        raise BoardError(f"this is a {shown} board, but the game asked for is {asked}")
    return get_game(shown or asked or DEFAULT_GAME)


def check_column_count(game: Rules, count: int, place: str = "", advice: str = "") -> None:
    if count != game.column_count:
        raise BoardError(
            f"{place}{game.title} has {game.column_count} columns, but this has {count}{advice}"
        )


def _note_missing_marks(game: Rules, counts: tuple[int, ...], note: Note) -> None:
    """Play can lead back to the heights of a fresh deal, but a forgotten mark is more likely."""
    for number, (marked, dealt) in enumerate(zip(counts, game.face_down, strict=True), 1):
        if marked < dealt:
            note(
                f"Column {number} is read with {counted(marked, 'card')} face down, as marked, "
                f"though the board looks like a fresh deal, which hides {dealt} there."
            )


def _count_marks(column: list[Entry]) -> int:
    marks = [entry.face_down for entry in column]
    hidden = marks.count(True)
    if True in marks[hidden:]:
        above = marks.index(True, marks.index(False))
        lower, upper = column[above - 1 : above + 1]
        raise upper.fault(
            f"{upper.card or UNSEEN} is face down on the face-up {lower.card}, "
            "but a column starts with its deepest card and its face-down cards come first"
        )
    return hidden


def _note_turning_up(number: int, end: Entry, note: Note) -> None:
    if not end.card:
        raise end.fault(f"column {number} ends in {UNSEEN}, but an end card is always face up")
    note(f"{end.card} is face down at the end of column {number}, so it turns up.")
