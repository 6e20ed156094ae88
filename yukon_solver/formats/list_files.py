"""A file of deals, line by line: its comments, titles, headings and rows, and the game of each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from yukon_solver.dealing.orders import from_rows
from yukon_solver.errors import BoardError, InputError, join_words, quote
from yukon_solver.formats.decks import DIGITS_GAME, check_size, deck_of_code
from yukon_solver.formats.draft import Reading
from yukon_solver.formats.json_text import load
from yukon_solver.formats.list_games import (
    GameRow,
    check_board_beside,
    fault_at,
    played_in,
    read_row_board,
)
from yukon_solver.formats.list_json import id_of_bad_item, id_of_bad_line, load_row, read_json_item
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
    ignore_note,
    is_title,
    plain,
    without_colours,
)
from yukon_solver.model.cards import DECK_SIZES, check_one_deck
from yukon_solver.model.listed import BadRow, ListedDeal
from yukon_solver.model.rules import DEFAULT_GAME, GAMES, Rules, get_game
from yukon_solver.model.spelling import CHOICES
from yukon_solver.support.text_input import (
    MAX_LINE,
    UNDECODED,
    FilePath,
    TextFile,
    is_stream,
    open_text,
)

MAX_TITLE_LINES = 20
MAX_ARRAY_SIZE = 10_000_000
"""Characters in a JSON array of deals, which unlike other lists is read whole."""

_MOST_NOTES = 20
_CELL_BREAK = re.compile(r"[,;\t]")
_COMMENT = re.compile(r"#+(?: |$)")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|REF!|VALUE!|NUM!|DIV/0!|NULL!)")
_JSON_OPENING = re.compile(r"(\[\s*)?\{\s*")
_NOTHING = re.compile(r"[-=_*~+:\[\]()|,;\"'\s]*|```\w*")
_GAME_LINE = re.compile(r"\W*+game(?=\W*?[:=,;\t])\W++(.+)", re.IGNORECASE)
_ARRAY_START = re.compile(r'(?:\s|# .*\n|```\w*)*+\[\s*(?:\{\s*["\u201c]|\[|"[^"]{20})')
_START_SIZE = 48
"""Less than any deal, so that the first one down a pipe does not wait for the second."""


AnyRow = ListedDeal | GameRow | BadRow


class ListOptions(NamedTuple):
    game: str | None = None
    by_rows: bool = False
    note: Note = ignore_note
    encoding: str | None = None
    one_game: bool = False
    keeps_going: bool = False
    """A fault in a row gives a `BadRow`. In a stream, no row is then taken for a title."""
    plays_solutions: bool = False
    """In a row with nothing played, an export's steps or line count as the moves made."""


def read_list_file(path: FilePath, options: ListOptions) -> Iterator[AnyRow]:
    is_live = options.keeps_going and is_stream(path)
    with open_text(path, options.encoding, is_live=is_live) as file:
        reader = _ListReader(file.name, options, is_live)
        is_array = not is_live and _ARRAY_START.match(file.peek(_START_SIZE))
        read = _read_array if is_array else _read_lines
        yield from read(file, reader, options.keeps_going)
    if not (reader.first_game or reader.has_bad_row or is_live):
        raise BoardError(f"{file.name} has no deals: a list has one deal code or deck a line")


def _read_lines(file: TextFile, reader: "_ListReader", keeps_going: bool) -> Iterator[AnyRow]:
    lines = enumerate(file.cut_lines(), 1) if keeps_going else file.lines()
    for number, line in lines if reader.is_live else join_quoted_lines(lines):
        line = line.rstrip("\r\n")
        if keeps_going and len(line) > MAX_LINE:
            yield reader.bad_row(id_of_bad_line(line[:MAX_LINE]), file.too_long(number))
            continue
        try:
            row = reader.take(number, line)
        except InputError as error:
            fault = fault_at(f"{file.name}: line {number}", error)
            if not keeps_going:
                raise fault from None
            yield reader.bad_row(reader.id_in(line), fault)
        else:
            if row:
                yield row


def _read_array(file: TextFile, reader: "_ListReader", keeps_going: bool) -> Iterator[AnyRow]:
    text = file.read(MAX_ARRAY_SIZE)
    try:
        items = load(COMMENT_OR_FENCE.sub("", text))
    except InputError as error:
        raise fault_at(file.name, error) from None
    assert isinstance(items, list)
    for number, item in enumerate(items, 1):
        place = f"{file.name}: deal {number} of the array"
        try:
            yield reader.take_item(item, place)
        except InputError as error:
            if not keeps_going:
                raise fault_at(place, error) from None
            yield reader.bad_row(id_of_bad_item(item), fault_at(place, error))


class _ListReader:
    def __init__(self, name: str, options: ListOptions, is_live: bool) -> None:
        self._name = name
        self._asked = options.game
        self._by_rows = options.by_rows
        self._note = options.note
        self._one_game = options.one_game
        self._plays_solutions = options.plays_solutions
        self.is_live = is_live
        self.has_bad_row = False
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

    def take(self, number: int, line: str) -> ListedDeal | GameRow | None:
        """The line's deal, or None for a line that is meant to have none."""
        text = line.strip() if line.isascii() and "\x1b" not in line else _visible(line)
        if self.first_game and not self._table and len(text) in DECK_SIZES and text.isalpha():
            return self._dealt(read_row(text))  # Most rows are like this, and some lists are long.
        place = f"{self._name}: line {number}"
        if self._is_json(text):
            if text.startswith("[") or text == "{":
                raise BoardError("a list in JSON has one object a line, or is one array alone")
            return self.take_item(load_row(line), place)
        if self.is_live:
            if not line.strip() or _COMMENT.match(text):
                return None
        elif _NOTHING.fullmatch(text) or text in self._titles or self._is_comment(number, text):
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
        return self._listed(row, place)

    def take_item(self, item: object, place: str) -> ListedDeal | GameRow:
        return self._listed(read_json_item(item, self._asked or self._stated), place)

    def bad_row(self, row_id: str | None, fault: InputError) -> BadRow:
        self.has_bad_row = True
        return BadRow(row_id, str(fault))

    def id_in(self, bad_line: str) -> str | None:
        if self._table and not self._is_json(bad_line.strip()):
            with suppress(InputError):
                return self._table.id_in(bad_line)
        return id_of_bad_line(bad_line)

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
        table = Table.under(text)
        if self.is_live and not (table and table.names_deals):
            return False
        self._titles[text] = number
        if table:
            self._table = table
        else:
            shown = quote(text.replace(UNDECODED, "?"))
            self._note(f"Line {number} of {self._name} is taken for a title: {shown}.")
        return True

    def _listed(self, row: Row, place: str) -> ListedDeal | GameRow:
        played = played_in(row, self._plays_solutions)
        if row.cards or row.board is None:
            deal = self._dealt(row)
            if row.board is not None:
                check_board_beside(row.board, deal)
            return GameRow(Reading(deal.board), played, row.id, place) if played else deal
        game = row.game or self._stated or self._asked
        start = read_row_board(row.board, game, self._by_rows, self._note_once)
        row.game = start.position.game
        self._game_of(row)
        return GameRow(start, played, row.id, place)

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
        # A stream's reader may never empty the pipe that the notes go to.
        if message not in self._notes and len(self._notes) < _MOST_NOTES:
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
