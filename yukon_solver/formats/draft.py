"""A position as a file gave it, with the place of each card, and the checks on it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise
from typing import NamedTuple

from yukon_solver.errors import BoardError, counted, join_words
from yukon_solver.formats.words import Note
from yukon_solver.model.board import Board, PartialBoard
from yukon_solver.model.cards import (
    KING,
    STANDARD_DECK,
    UNSEEN,
    Card,
    check_one_deck,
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


class Reading(NamedTuple):
    """What a text says."""

    position: Board | PartialBoard
    written: PartialBoard | None = None
    """The board with its one ``??``, where `position` has that card deduced."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One card as it was written."""

    card: Card | None
    """None for a card that the writer could not see."""
    face_down: bool
    place: int | str
    """A line number, or the name of a pile where the format has no lines."""

    def fault(self, cause: str) -> BoardError:
        place = f"line {self.place}" if isinstance(self.place, int) else self.place
        return BoardError(f"{place}: {cause}")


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
        rules = agreed_game(self.game, game) if self.game or game else self._guess_game()
        is_named = bool(self.game or game)
        heights = self._foundation_heights(rules)
        self._check_cards(rules, heights, is_named)
        if not is_named:
            self._note_guess(rules, note)
        rules = self._with_shown_cells(rules, is_named, note)
        face_down = self._face_down_counts(rules, note)
        self._check_piles(rules, note)
        position = PartialBoard(
            game=rules.name,
            columns=tuple(tuple(entry.card for entry in column) for column in self.columns),
            face_down=face_down,
            foundations=heights,
            stock=tuple(entry.card for entry in self.stock),
            waste=tuple(entry.card for entry in self.waste),
            cells=tuple(cards_of(self.cells)),
            redeals=self.redeals or 0,
            seen_stock=self.seen_stock,
        )
        unseen = position.unseen
        if unseen[1:]:
            return Reading(position)
        board, places = position.filled(), self.cell_places
        if places and len(places) == len(self.cells) and max(places) < rules.cells:
            board = replace(board, cell_places=tuple(places))
        if unseen:
            note(f"The one {UNSEEN} can only be {unseen[0]}.")
        return Reading(board, position if unseen else None)

    def game_by_width(self, count: int, has_marks: bool) -> Rules:
        """A game with this many columns, if one could have these piles; otherwise the default."""
        for rules in RECOGNISED_GAMES:
            is_possible = any(rules.face_down) >= has_marks and rules.has_stock >= bool(self.stock)
            if rules.column_count == count and is_possible:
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
        shown = replace(game, cells=count)
        shows = f"board shows {counted(count, 'cell')}"
        has_more = count > game.cells > 0
        if is_named and (not has_more or "cells" in game.changes):
            note(f"The {shows}, but is read as {game.name}, which has {game.cells}.")
            return game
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
            if lacking > 0 and not self.stock and self._may_have_stock(game, is_named):
                raise BoardError(
                    f"{error}: the board has no stock, so if that is where they are, add a Stock: "
                    f"line with its cards, or Stock: {lacking} for {lacking} that you cannot see"
                ) from None
            can_hide = any(game.face_down) or game.has_stock
            if (
                not can_hide
                or len(entries) + self._has_marks() >= len(game.deck)
                or UNSEEN in str(error)
            ):
                raise
            stock = ", and Stock: 24 for 24 in the stock" if game.has_stock else ""
            raise BoardError(
                f"{error}: write {UNSEEN} for each card that you cannot see{stock}"
            ) from None

    def _may_have_stock(self, game: Rules, is_named: bool) -> bool:
        if is_named or game.has_stock:
            return game.has_stock
        heights = tuple(map(len, self.columns))
        return any(
            rules.column_count == len(heights)
            and (rules.heights == heights or self._has_only_runs())
            for rules in RECOGNISED_GAMES
            if rules.has_stock
        )

    def _check_piles(self, game: Rules, note: Note) -> None:
        if (undealt := self.stock + self.waste) and not game.has_stock:
            raise undealt[0].fault(f"{game.title} has no stock or waste")
        for entry in self.waste[-1:]:
            if not entry.card:
                raise entry.fault(
                    f"the waste ends in {UNSEEN}, but its top card, the last, is seen"
                )
        for entry in self.cells:
            if not entry.card:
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
        by_suit = defaultdict(list)
        for entry in self.foundations:
            if not entry.card:
                raise entry.fault(f"a foundation cannot have {UNSEEN}")
            by_suit[entry.card.suit].append(entry)
        heights = [0] * len(game.foundation_suits)
        others = sum(map(len, (*self.columns, self.stock, self.waste, self.cells)))
        # With two piles to a suit, only the count tells an ace and a two from a pile of both.
        lists_every_card = others + len(self.foundations) == len(game.deck)
        for suit, entries in by_suit.items():
            listed = sorted(cards_of(entries))
            tops = [card.rank for card in reversed(listed)]
            piles = [at for at, own in enumerate(game.foundation_suits) if own == suit]
            if lists_every_card or len(tops) > len(piles):
                tops = _whole_piles(tops) or tops
            if len(tops) > len(piles):
                advice = "give each suit's top card, or all of its cards"
                if game.repeats_cards:
                    advice = f"{game.title} has {counted(len(piles), 'pile')} of that suit"
                raise entries[0].fault(f"the foundations have {join_words(listed)}: {advice}")
            for at, top in zip(piles, tops, strict=False):
                heights[at] = top
        return tuple(heights)

    def _guess_game(self) -> Rules:
        """The first named game with the layout that the piles show."""
        heights = tuple(map(len, self.columns))
        # An empty stock shows the game only if the columns are ones that the game can have.
        if not (self.stock or self.waste or (self.mentions_stock and self._has_only_runs())):
            return self.game_by_width(len(heights), self._has_marks())
        choices = [rules for rules in RECOGNISED_GAMES if rules.has_stock]
        # A fresh deal may lack its marks, but then its columns are not runs.
        hides = self._has_marks() or (
            not self._has_only_runs() and any(rules.heights == heights for rules in choices)
        )
        return next(rules for rules in choices if any(rules.face_down) == hides)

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

    def _has_marks(self) -> bool:
        return any(entry.face_down for entry in chain(*self.columns))

    def _face_down_counts(self, game: Rules, note: Note) -> tuple[int, ...]:
        lacks_marks = not (self._has_marks() or self.all_face_up)
        if lacks_marks and any(game.face_down) and not self._lacks_opening_heights(game):
            note(
                f"No card is marked face down, so the {sum(game.face_down)} that a fresh "
                f"{game.title} deal hides are taken to be."
            )
            return game.face_down
        counts = tuple(
            _count_face_down(game, number, column, note)
            for number, column in enumerate(self.columns, 1)
        )
        if not any(game.face_down) or self.all_face_up:
            return counts
        if not self._lacks_opening_heights(game):
            _note_missing_marks(game, counts, note)
        elif lacks_marks and not (self.foundations and self._has_only_runs()):
            note("No card is marked face down, so all are taken to be face up.")
        return counts


def cards_of(entries: list[Entry]) -> Iterator[Card]:
    """The cards that are named."""
    return (entry.card for entry in entries if entry.card)


def _whole_piles(ranks: list[int]) -> list[int]:
    """The heights of the piles from an ace up that these ranks make, if they do; highest first."""
    counts = [ranks.count(rank) for rank in range(1, KING + 1)]
    if counts != sorted(counts, reverse=True):
        return []
    return [sum(count > pile for count in counts) for pile in range(counts[0])]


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


def check_entries(entries: list[Entry], whole: bytes = STANDARD_DECK) -> None:
    """Raise unless the entries are one whole deck, saying where a doubled card stands."""
    places = defaultdict(list)
    for entry in entries:
        if entry.card:
            places[entry.card].append(entry.place)
    check_one_deck(
        cards_of(entries),
        whole,
        unseen=sum(not entry.card for entry in entries),
        places={card: _describe(found) for card, found in places.items() if found[1:]},
    )


def _describe(places: list[int | str]) -> str:
    distinct = list(dict.fromkeys(places))
    if isinstance(distinct[0], str):
        return f"in {join_words(distinct)}"
    return f"on line{'s' if distinct[1:] else ''} {join_words(sorted(distinct))}"


def _note_missing_marks(game: Rules, counts: tuple[int, ...], note: Note) -> None:
    """Play can lead back to the heights of a fresh deal, but a forgotten mark is more likely."""
    for number, (marked, dealt) in enumerate(zip(counts, game.face_down, strict=True), 1):
        if marked < dealt:
            note(
                f"Column {number} is read with {counted(marked, 'card')} face down, as marked, "
                f"though the board looks like a fresh deal, which hides {dealt} there."
            )


def _count_face_down(game: Rules, number: int, column: list[Entry], note: Note) -> int:
    for lower, upper in pairwise(column):
        if upper.face_down and not lower.face_down:
            raise upper.fault(
                f"{upper.card or UNSEEN} is face down on the face-up {lower.card}, "
                "but a column starts with its deepest card and its face-down cards come first"
            )
    hidden = sum(entry.face_down for entry in column)
    try:
        check_column(game, number, hidden, list(cards_of(column[hidden:])))
    except BoardError as error:
        raise column[0].fault(str(error)) from None
    if column and hidden == len(column):
        end = column[-1]
        if not end.card:
            raise end.fault(f"column {number} ends in {UNSEEN}, but an end card is always face up")
        note(f"{end.card} is face down at the end of column {number}, so it turns up.")
    return hidden
