# The part of `_core.pyx` that `model.board.Board` is built on: a position, kept as the engine's
# bytes. Whatever is wrong gets only None or False here, and the plain rules then say why.

from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.string cimport memcmp, memset

from yukon_solver._native.door.api cimport settle_job
from yukon_solver._native.door.line_steps cimport LONGEST_STEP_TEXT, write_steps
from yukon_solver._native.door.playing cimport list_job, play_job
from yukon_solver._native.door.records cimport (
    DECK_SIZE, MAX_LEGAL_MOVES, NO_SOURCE, RANKS, REDEAL, Fits, dealt_stock_size, find_fits,
    foundation_count, move_card, move_source, move_target,
)


@cython.final
cdef class PackedGame:
    """A game's record, with the Python objects that its boards hand out."""

    cdef Rules rules
    cdef Fits fits
    cdef object record
    cdef str name
    cdef tuple cards
    cdef dict card_numbers  # by name
    cdef object moves  # by number
    cdef dict numbers_by_id  # of those moves
    cdef list bare_moves  # those with no source, by target and card, once they have been met

    def __cinit__(
        self, bytes rules not None, record, tuple cards not None, moves, dict numbers_by_id not None
    ):
        if len(cards) != DECK_SIZE:
            raise ValueError(f"expected {DECK_SIZE} cards, not {len(cards)}")
        self.rules = to_valid_rules(rules)[0]
        find_fits(&self.rules, &self.fits)
        self.record, self.name, self.cards, self.moves = record, str(record), cards, moves
        self.numbers_by_id = numbers_by_id
        self.card_numbers = {str(card): number for number, card in enumerate(cards)}
        self.bare_moves = [None] * ((REDEAL + 1) * DECK_SIZE)

    cdef object move_object(self, Move move):
        if move_source(move) != NO_SOURCE:
            return self.moves[move]
        cdef int index = move_target(move) * DECK_SIZE + move_card(move)
        if self.bare_moves[index] is None:  # Threads that race here store the same object.
            self.bare_moves[index] = self.moves[move]
        return self.bare_moves[index]

    cdef tuple pile_object(self, const uint8_t* numbers, int count):
        cdef tuple pile = PyTuple_New(count)
        cdef int index
        for index in range(count):
            _fill_in(pile, index, self.cards[numbers[index]])
        return pile

    cdef bint add_pile(self, pile, Position* position, int* total, uint8_t* size) except -1:
        """Append a pile to the position's `total` cards, and note its size."""
        if type(pile) is str:
            pile = pile.split()
        if not _is_plain_sequence(pile):
            return False
        for card in pile:
            number = self.card_numbers.get(card) if type(card) is str else card
            if total[0] == MAX_CARDS or not _read_byte(number, &position.cards[total[0]]):
                return False
            total[0] += 1
            size[0] += 1
        return True


@cython.auto_pickle(False)
cdef class PackedBoard:
    """Once it is loaded, its position is valid and never changes."""

    cdef PackedGame packed_game
    cdef Position position
    cdef readonly bint seen_stock
    cdef tuple known_columns
    cdef tuple own_cell_places

    cdef PackedGame _game(self):
        if self.packed_game is None:
            raise ValueError("the board has not been loaded")
        return self.packed_game

    def _load(
        self, PackedGame game not None, columns, face_down, foundations, stock, waste, cells,
        redeals, bint seen_stock,
    ):
        """Take `Board`'s arguments if they are valid and in their usual types; return whether."""
        cdef const Rules* rules = &game.rules
        cdef Position position
        cdef int index, total = 0
        memset(&position, 0, sizeof(Position))
        if not (_is_plain_sequence(columns) and len(columns) == rules.columns):
            return False
        for index, column in enumerate(tuple(columns)):
            if not game.add_pile(column, &position, &total, &position.height[index]):
                return False
        if not (
            game.add_pile(stock, &position, &total, &position.stock_size)
            and game.add_pile(waste, &position, &total, &position.waste_size)
            and game.add_pile(cells, &position, &total, &position.cell_count)
            and _read_counts(face_down, position.face_down, rules.columns)
            and _read_counts(foundations, position.foundation, foundation_count(rules))
            and _read_byte(redeals, &position.redeals)
            and settle_job(rules, &position) == NO_FAULT
        ):
            return False
        for index in range(rules.suits, foundation_count(rules)):
            if position.foundation[index] > position.foundation[index - rules.suits]:
                return False
        self.packed_game, self.position = game, position
        self.seen_stock = seen_stock and dealt_stock_size(rules) > 0
        self.known_columns = self.own_cell_places = None
        return True

    def _place_cells(self, tuple places):
        self.own_cell_places = places

    @classmethod
    def _dealt(cls, PackedGame game not None, deck):
        """None unless the deck is bytes that hold the game's cards."""
        cdef PackedBoard board = PackedBoard.__new__(cls)
        if type(deck) is not bytes or len(deck) != deck_size(&game.rules):
            return None
        board.packed_game = game
        if deal_job(&game.rules, <const uint8_t*>PyBytes_AS_STRING(deck), &board.position):
            return None
        return None if settle_job(&game.rules, &board.position) else board

    def play(self, move):
        """The board after the move. An illegal one raises `IllegalMoveError`, which says why."""
        number = self._game().numbers_by_id.get(<size_t><void*>move)
        if number is None:
            return self._play_any(move)
        cdef Move known = number
        after = self._after_moves(&known, 1)
        return self._play_any(move) if after is None else after

    def _after(self, Move move):
        """None if the move is illegal."""
        return self._after_moves(&move, 1)

    def _after_line(self, bytes line not None):
        cdef size_t count = count_records(line, sizeof(Move))
        return self._after_moves(<const Move*>PyBytes_AS_STRING(line), count)

    cdef PackedBoard _after_moves(self, const Move* moves, size_t count):
        cdef PackedGame game = self._game()
        cdef PackedBoard after = PackedBoard.__new__(type(self))
        after.packed_game, after.position, after.seen_stock = game, self.position, self.seen_stock
        if play_job(&game.rules, &after.position, &after.seen_stock, moves, count):
            return after
        return None

    def _steps_json(self, bytes line not None):
        """None if a move is illegal."""
        cdef const Move* moves = <const Move*>PyBytes_AS_STRING(line)
        cdef size_t count = count_records(line, sizeof(Move))
        cdef bytes room = PyBytes_FromStringAndSize(NULL, (count + 1) * LONGEST_STEP_TEXT)
        cdef char* text = PyBytes_AS_STRING(room)
        cdef Py_ssize_t size = write_steps(&self._game().rules, &self.position, moves, count, text)
        return None if size < 0 else text[:size].decode("ascii")

    def _encoded(self):
        return PyBytes_FromStringAndSize(<const char*>&self.position, sizeof(Position))

    @property
    def legal_moves(self):
        """Every move that `play` accepts, pointless ones included."""
        cdef PackedGame game = self._game()
        cdef Move moves[MAX_LEGAL_MOVES]
        cdef int index, count = list_job(&game.rules, &game.fits, &self.position, moves)
        cdef tuple listed = PyTuple_New(count)
        for index in range(count):
            _fill_in(listed, index, game.move_object(moves[index]))
        return listed

    @property
    def is_won(self):
        cdef int index
        for index in range(foundation_count(&self._game().rules)):
            if self.position.foundation[index] != RANKS:
                return False
        return True

    @property
    def game(self):
        return self._game().name

    @property
    def rules(self):
        return self._game().record

    @property
    def columns(self):
        cdef PackedGame game = self._game()
        cdef const uint8_t* pile = self.position.cards
        cdef int index
        with cython.critical_section(self):
            if self.known_columns is None:
                columns = []
                for index in range(game.rules.columns):
                    columns.append(game.pile_object(pile, self.position.height[index]))
                    pile += self.position.height[index]
                self.known_columns = tuple(columns)
            return self.known_columns

    @property
    def face_down(self):
        return tuple(<bytes>self.position.face_down[:self._game().rules.columns])

    @property
    def foundations(self):
        return tuple(<bytes>self.position.foundation[:foundation_count(&self._game().rules)])

    @property
    def stock(self):
        return self._after_columns(0, self.position.stock_size)

    @property
    def waste(self):
        return self._after_columns(self.position.stock_size, self.position.waste_size)

    @property
    def cells(self):
        cdef int undealt = self.position.stock_size + self.position.waste_size
        return self._after_columns(undealt, self.position.cell_count)

    @property
    def redeals(self):
        return self.position.redeals

    @property
    def cell_places(self):
        return self.own_cell_places or tuple(range(self.position.cell_count))

    cdef tuple _after_columns(self, int start, int count):
        cdef PackedGame game = self._game()
        cdef int index
        for index in range(game.rules.columns):
            start += self.position.height[index]
        return game.pile_object(self.position.cards + start, count)

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        cdef PackedBoard board = other
        return (
            memcmp(&self.position, &board.position, sizeof(Position)) == 0
            and self.seen_stock == board.seen_stock
            and self._game().name == board._game().name
        )

    def __hash__(self):
        return hash(PyBytes_FromStringAndSize(<const char*>&self.position, sizeof(Position)))


cdef inline void _fill_in(tuple items, int index, item) noexcept:
    Py_INCREF(item)
    PyTuple_SET_ITEM(items, index, item)


cdef inline bint _is_plain_sequence(value) noexcept:
    """Reading one of these does not use it up."""
    return type(value) is tuple or type(value) is list or type(value) is bytes


cdef bint _read_byte(number, uint8_t* byte) except -1:
    if not (isinstance(number, int) and 0 <= number <= 255):
        return False
    byte[0] = number
    return True


cdef bint _read_counts(values, uint8_t* counts, int length) except -1:
    """None stands for zeros."""
    cdef int index
    if values is None:
        return True
    if not (_is_plain_sequence(values) and len(values) == length):
        return False
    for index, value in enumerate(tuple(values)):
        if not _read_byte(value, &counts[index]):
            return False
    return True
