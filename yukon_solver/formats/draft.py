"""A position as a file gave it, with the place of each card, and the checks on it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from yukon_solver.board import UNSEEN, Board, PartialBoard, check_column
from yukon_solver.cards import SUITS, Card, card_of, check_one_deck
from yukon_solver.errors import BoardError, counted, join_words
from yukon_solver.formats.words import Note
from yukon_solver.games import DEFAULT_GAME, DEFAULT_STOCK_GAME, GAMES, Rules, get_game
from yukon_solver.rules import lands_on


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
    mentions_stock: bool = False
    all_face_up: bool = False
    """The file says so, rather than just having no face-down marks."""

    def build(self, game: str | None, note: Note) -> Board | PartialBoard:
        """The position, for the `game` that the caller asked for, if any."""
        raised = self._foundation_entries()
        check_entries([*chain(*self.columns), *raised, *self.stock, *self.waste])
        rules = self._choose_game(game)
        face_down = self._face_down_counts(rules, note)
        for entry in self.waste:
            if not entry.card:
                raise entry.fault(f"the waste cannot have {UNSEEN}: its cards have been seen")
        undealt = self.stock + self.waste
        if undealt and not rules.has_stock:
            raise undealt[0].fault(f"{rules.title} has no stock or waste")
        position = PartialBoard(
            game=rules.name,
            columns=tuple(tuple(entry.card for entry in column) for column in self.columns),
            face_down=face_down,
            foundations=tuple(
                sum(card.suit == suit for card in cards_of(raised)) for suit in range(len(SUITS))
            ),
            stock=tuple(entry.card for entry in self.stock),
            waste=tuple(cards_of(self.waste)),
        )
        has_unseen = None in chain(*position.columns, position.stock)
        return position if has_unseen else position.filled()

    def _foundation_entries(self) -> list[Entry]:
        """Every card on the foundations, the ones under a lone top card included."""
        by_suit = defaultdict(list)
        for entry in self.foundations:
            if not entry.card:
                raise entry.fault(f"a foundation cannot have {UNSEEN}")
            by_suit[entry.card.suit].append(entry)
        raised = []
        for suit, entries in by_suit.items():
            listed = sorted(cards_of(entries))
            pile = [card_of(suit, rank) for rank in range(1, listed[-1].rank + 1)]
            if listed not in (pile, pile[-1:]):
                raise entries[0].fault(
                    f"the foundations have {join_words(listed)}: "
                    "give each suit's top card, or all of its cards"
                )
            raised += [Entry(card, False, entries[0].place) for card in pile]
        return raised

    def _choose_game(self, asked: str | None) -> Rules:
        if self.game or asked:
            return agreed_game(self.game, asked)
        # An empty stock shows the game only if the columns are ones that the game can have.
        has_stock = self.stock or self.waste or (self.mentions_stock and self._has_only_runs())
        return GAMES[DEFAULT_STOCK_GAME if has_stock else DEFAULT_GAME]

    def _has_only_runs(self) -> bool:
        return not self._has_marks() and all(
            lands_on(GAMES[DEFAULT_GAME], card, parent)
            for column in self.columns
            for parent, card in pairwise(cards_of(column))
        )

    def _has_marks(self) -> bool:
        return any(entry.face_down for entry in chain(*self.columns))

    def _face_down_counts(self, game: Rules, note: Note) -> tuple[int, ...]:
        counts = tuple(
            _count_face_down(game, number, column, note)
            for number, column in enumerate(self.columns, 1)
        )
        if not any(game.face_down) or self.all_face_up:
            return counts
        looks_fresh = tuple(map(len, self.columns)) == game.heights
        if self._has_marks():
            if looks_fresh:
                _note_missing_marks(game, counts, note)
            return counts
        if looks_fresh:
            note(
                f"No card is marked face down, so the {sum(game.face_down)} that a fresh "
                f"{game.title} deal hides are taken to be."
            )
            return game.face_down
        if not (self.foundations and self._has_only_runs()):
            note("No card is marked face down, so all are taken to be face up.")
        return counts


def cards_of(entries: list[Entry]) -> Iterator[Card]:
    """The cards that are named."""
    return (entry.card for entry in entries if entry.card)


def agreed_game(shown: str | None, asked: str | None) -> Rules:
    """The game that a file shows or the caller asked for. If both name one, it must be the same."""
    if shown and asked and shown != asked:
        raise BoardError(f"this is a {shown} board, but the game asked for is {asked}")
    return get_game(shown or asked or DEFAULT_GAME)


def check_entries(entries: list[Entry]) -> None:
    """Raise unless the entries are one whole deck, saying where a doubled card stands."""
    places = defaultdict(list)
    for entry in entries:
        if entry.card:
            places[entry.card].append(entry.place)
    check_one_deck(
        cards_of(entries),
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
