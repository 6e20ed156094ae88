"""A file of deals, line by line: its comments, titles, headings and rows, and the game of each."""

import re
from collections.abc import Iterator

from yukon_solver.dealing.orders import from_rows
from yukon_solver.errors import BoardError, InputError, join_words, quote
from yukon_solver.formats.decks import DIGITS_GAME, check_size, deck_of_code
from yukon_solver.formats.json_text import load
from yukon_solver.formats.list_json import read_json_item, read_json_row
from yukon_solver.formats.list_rows import (
    Row,
    holds_deal,
    read_row,
    without_comment,
    words_of,
)
from yukon_solver.formats.list_tables import MisfitRow, Table, join_quoted_lines
from yukon_solver.formats.words import (
    COMMENT_OR_FENCE,
    Note,
    dealing_order,
    games_named,
    is_title,
    plain,
    without_colours,
)
from yukon_solver.model.cards import DECK_SIZES, check_one_deck
from yukon_solver.model.listed import ListedDeal
from yukon_solver.model.rules import DEFAULT_GAME, GAMES, Rules, get_game
from yukon_solver.model.spelling import CHOICES
from yukon_solver.support.text_input import UNDECODED, FilePath, TextFile, cause_of, open_text

MAX_TITLE_LINES = 20
MAX_ARRAY_SIZE = 10_000_000
"""Characters in a JSON array of deals, which unlike other lists is read whole."""

_CELL_BREAK = re.compile(r"[,;\t]")
_COMMENT = re.compile(r"#+(?: |$)")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|REF!|VALUE!|NUM!|DIV/0!|NULL!)")
_JSON_OPENING = re.compile(r"(\[\s*)?\{\s*")
_NOTHING = re.compile(r"[-=_*~+:\[\]()|,;\"'\s]*|```\w*")
_GAME_LINE = re.compile(r"\W*+game(?=\W*?[:=,;\t])\W++(.+)", re.IGNORECASE)
_ARRAY_START = re.compile(r'(?:\s|# .*\n|```\w*)*+\[\s*(?:\{\s*["\u201c]|\[|"[^"]{20})')
_START_SIZE = 48
"""Less than any deal, so that the first one down a pipe does not wait for the second."""


def read_list_file(
    path: FilePath,
    game: str | None,
    by_rows: bool,
    note: Note,
    one_game: bool,
    encoding: str | None,
) -> Iterator[ListedDeal]:
    with open_text(path, encoding) as file:
        reader = _ListReader(file.name, game, by_rows, note, one_game)
        is_array = _ARRAY_START.match(file.peek(_START_SIZE))
        yield from _read_array(file, reader) if is_array else _read_lines(file, reader)
    if not reader.first_game:
        raise BoardError(f"{file.name} has no deals: a list has one deal code or deck a line")


def _read_lines(file: TextFile, reader: "_ListReader") -> Iterator[ListedDeal]:
    for number, line in join_quoted_lines(file.lines()):
        try:
            deal = reader.take(number, line)
        except InputError as error:
            raise BoardError(f"{file.name}: line {number}: {cause_of(error)}") from None
        if deal:
            yield deal


def _read_array(file: TextFile, reader: "_ListReader") -> Iterator[ListedDeal]:
    text, place = file.read(MAX_ARRAY_SIZE), ""
    try:
        items = load(COMMENT_OR_FENCE.sub("", text))
        assert isinstance(items, list)
        for number, item in enumerate(items, 1):
            place = f"deal {number} of the array: "
            yield reader.take_item(item)
    except InputError as error:
        raise BoardError(f"{file.name}: {place}{cause_of(error)}") from None


class _ListReader:
    def __init__(
        self, name: str, asked: str | None, by_rows: bool, note: Note, one_game: bool
    ) -> None:
        self._name = name
        self._asked = asked
        self._by_rows = by_rows
        self._note = note
        self._one_game = one_game
        self._stated: str | None = None
        """The game of the last ``Game:`` line."""
        self._titles: dict[str, int] = {}
        self._titled_games: set[str] = set()
        """The games that the titles have been checked against."""
        self._table: Table | None = None
        self._notes: set[str] = set()
        self._ignoring_words = (
            f"What stands beside the deals in {name} is ignored. "
            "To keep ids, name their column or key id."
        )
        self.first_game: str | None = None

    def take(self, number: int, line: str) -> ListedDeal | None:
        """The line's deal, or None for a line that is meant to have none."""
        text = line.strip() if line.isascii() and "\x1b" not in line else _visible(line)
        if self._is_json(text):
            if text.startswith("[") or text == "{":
                raise BoardError("a list in JSON has one object a line, or is one array alone")
            return self._dealt(read_json_row(line, self._asked or self._stated))
        if _NOTHING.fullmatch(text) or text in self._titles or self._is_comment(number, text):
            return None
        if self._take_preamble(number, text):
            return None
        if self._table and not (self.first_game or self._table.names_deals):
            try:
                self._table.read(line)
            except BoardError:
                self._table = None  # It was a title after all, like "Name,My deals".
        try:
            row = self._table.read(line) if self._table else read_row(text)
        except MisfitRow:
            if not holds_deal(text) or (self._table and self._table.names_games):
                raise
            row = read_row(text)
            self._note(f"Line {number} of {self._name} does not fit its headings, so it has no id.")
            self._notes.add(self._ignoring_words)
        return self._dealt(row)

    def take_item(self, item: object) -> ListedDeal:
        return self._dealt(read_json_item(item, self._asked))

    def _is_json(self, text: str) -> bool:
        """Under headings a brace may begin an id, so it takes a quotation mark as well."""
        opening = _JSON_OPENING.match(text)
        if opening and self._table and self._table.names_deals:
            return text.startswith('"', opening.end())
        return bool(opening)

    def _is_comment(self, number: int, text: str) -> bool:
        if not text.startswith("#") or _SPREADSHEET_ERROR.match(text):
            return False
        first_cell, *other_cells = _CELL_BREAK.split(text)
        if _COMMENT.match(text):
            if self._table and other_cells and holds_deal(text):
                self._note(f"Line {number} of {self._name} is a comment: its deal is left out.")
            return True
        if holds_deal(first_cell) and not re.match(r"#[^\s/]+/", text):
            raise BoardError(
                f"{quote(text.split()[0])} may number a deal or start a comment: "
                "remove the #, or put a space after it"
            )
        # Among the rows of a table, what has cells is a row, even if its deal is lost.
        return not holds_deal(text) and not (other_cells and (self._table or Table.under(text)))

    def _take_preamble(self, number: int, text: str) -> bool:
        """Take a ``Game:`` line, a title or a row of headings."""
        stated = _GAME_LINE.fullmatch(text)
        if stated and games_named(stated[1]) and not holds_deal(text):
            self._stated = self._agreed(get_game(without_comment(stated[1]).strip(' \t,;"*')).name)
            return True
        if self.first_game or len(self._titles) == MAX_TITLE_LINES or holds_deal(text):
            return False
        if self._table and self._table.names_deals:
            return False
        words = words_of(without_comment(text))
        starts_with_number = _CELL_BREAK.split(text)[0].strip("\"' ").isdecimal()
        if not is_title(words) or (starts_with_number and not _numbers_the_cards(words)):
            return False
        self._titles[text] = number
        if table := Table.under(text):
            self._table = table
        else:
            shown = quote(text.replace(UNDECODED, "?"))
            self._note(f"Line {number} of {self._name} is taken for a title: {shown}.")
        return True

    def _dealt(self, row: Row) -> ListedDeal:
        game = self._game_of(row)
        deck = _checked_deck(row.cards, get_game(game))
        if row.is_deck:
            self._note_once(f"The decks in {self._name} are dealt {dealing_order(self._by_rows)}.")
        elif row.is_in_digits:
            self._note_once(f"The decks of digits in {self._name} are dealt row by row, as {game}.")
        elif self._by_rows:
            raise BoardError("only a deck can be dealt by rows: a code or a board is never by rows")
        if row.may_hide_id:
            self._note_once(self._ignoring_words)
        if self._by_rows or row.is_in_digits:
            deck = from_rows(deck, get_game(game))
        return ListedDeal(deck, row.id, game)

    def _game_of(self, row: Row) -> str:
        usual = DIGITS_GAME if row.is_in_digits else DEFAULT_GAME
        game = self._agreed(row.game or self._stated or self._asked or usual)
        self.first_game = self.first_game or game
        if self._one_game and game != self.first_game:
            raise BoardError(
                f"this is for {game}, but the deals above are for {self.first_game}, "
                "and this job takes one game"
            )
        for heading, text in row.unused.items():
            _check_unused(heading, text.lower(), game, is_stated=bool(row.game))
        if not row.game and game not in self._titled_games:
            self._check_titles(game)
        return game

    def _agreed(self, game: str) -> str:
        if self._asked not in (None, game):
            raise BoardError(f"this is for {game}, but the game is {self._asked}")
        return game

    def _check_titles(self, game: str) -> None:
        for title, number in self._titles.items():
            named = games_named(title)
            if named and _family(game) not in named:
                raise BoardError(
                    f"the title {quote(title)} on line {number} names {join_words(named)}, "
                    f"but the game is {game}: give --game {named[0]}, or change the title"
                )
        self._titled_games.add(game)

    def _note_once(self, message: str) -> None:
        if message not in self._notes:
            self._notes.add(message)
            self._note(message)


def _checked_deck(cards: bytes | str, game: Rules) -> bytes:
    if isinstance(cards, str):
        return deck_of_code(cards, game)
    check_size(len(cards), game)
    check_one_deck(cards, game.deck)
    return cards


def _check_unused(heading: str, text: str, game: str, *, is_stated: bool) -> None:
    """Refuse a cell that is not read, if it names other rules than those in force."""
    if text in CHOICES.get(heading, ()) and get_game(game).spelled.get(heading, text) != text:
        raise BoardError(
            f"this has {heading} {text}, but the game is {game}: "
            f"name the game in full, like {_family(game)}:{heading}={text}"
        )
    name = text.removesuffix(" solitaire")
    if is_stated or _family(name) not in GAMES or name == _family(game):
        return
    try:
        named = get_game(name).name
    except InputError:
        return  # A remark, like "Yukon: hard".
    if named != game:
        raise BoardError(
            f"this is for {named}, but the game is {game}: give --game {named}, "
            "or name its column or key game"
        )


def _visible(line: str) -> str:
    """The line as `plain` has it, but with whatever follows a ``#``."""
    return "#".join(map(plain, without_colours(line).split("#"))).strip()


def _family(game: str) -> str:
    """A game's name without its changes."""
    return game.partition(":")[0]


def _numbers_the_cards(words: list[str]) -> bool:
    """Whether this is a heading like 1, 2, ... 52 over a table of decks."""
    return words in (
        [str(first + place) for place in range(size)] for first in (0, 1) for size in DECK_SIZES
    )
