"""Cards as a file gave them, each with its place, and the check that they make a whole deck."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from yukon_solver.errors import BoardError, join_words
from yukon_solver.model.cards import Card, check_one_deck

_LONGEST_USUAL_WORD = len("<10H>")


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


class EntryTable(dict[str, Entry]):
    """What each word means at one place. Boards have few of either, so `read` seldom runs."""

    def __init__(self, read: Callable[[str], Entry]) -> None:
        self._read = read

    def __missing__(self, word: str) -> Entry:
        entry = self._read(word)
        if len(word) <= _LONGEST_USUAL_WORD:
            self[word] = entry
        return entry


def cards_of(entries: list[Entry]) -> Iterator[Card]:
    """The cards that are named."""
    return (entry.card for entry in entries if entry.card is not None)


def check_entries(entries: list[Entry], whole: bytes) -> None:
    """Raise unless the entries are the cards of `whole`, saying where a doubled card stands."""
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
