"""Nothing that Python can pass may crash the extension. `make sanitize` sharpens these tests."""

import contextlib
import inspect

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.boards import played_boards

from yukon_solver import _core
from yukon_solver.model.encoding import encode_board, encode_rules

REFUSALS = (TypeError, ValueError, OverflowError)
FUNCTIONS = {
    name: function
    for name, function in vars(_core).items()
    if inspect.isroutine(function) and not name.startswith("_")
}
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@st.composite
def damaged_positions(draw):
    position = bytearray(encode_board(draw(played_boards)))
    places = st.integers(0, len(position) - 1)
    for first, second in draw(st.lists(st.tuples(places, places), max_size=3)):
        position[first], position[second] = position[second], position[first]
    for place in draw(st.lists(places, max_size=1)):
        position[place] = draw(st.integers(0, 255))
    return bytes(position)


allowances = st.builds(
    _core.Allowance,
    st.integers(0, 3000),
    st.floats(),
    st.sampled_from([0, 5000, 300_000, 2**24]),
    st.none(),
    st.booleans(),
)
small_numbers = st.integers(-1, 3) | st.integers(0, 60)
junk = st.none() | st.integers() | st.floats() | st.text(max_size=3) | st.binary(max_size=150)
# By parameter name, so that most calls get past the first check. Any other is a number.
PLAUSIBLE = {
    "rules": st.sampled_from(["yukon", "whitehorse", "spiderette"]).map(encode_rules),
    "text": st.text("AKCSF18- drawe", max_size=12),
    "position": damaged_positions(),
    "positions": damaged_positions(),
    "marked": damaged_positions(),
    "reports": st.none() | st.binary(min_size=24, max_size=24),
    "allowance": allowances,
    "methods": st.integers(0, 0xFFFF),
    "line": st.lists(st.tuples(*(st.integers(0, most) for most in (17, 52, 17, 3))).map(bytes)).map(
        b"".join
    ),
    "deck": st.binary(max_size=110),
    "decks": st.binary(min_size=52, max_size=52),
    "seeds": st.binary(min_size=8, max_size=8),
}


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)
def test_any_arguments_give_an_answer_or_a_refusal(function):
    names = list(inspect.signature(function).parameters)
    answers = []

    @seeded
    @given(st.data())
    def call(data):
        arguments = {name: data.draw(PLAUSIBLE.get(name, small_numbers)) for name in names}
        for name in data.draw(st.lists(st.sampled_from(names), max_size=1)) if names else ():
            arguments[name] = data.draw(junk)
        with contextlib.suppress(*REFUSALS):
            answers.append(function(**arguments))

    call()
    assert answers


@seeded
@given(played_boards, st.data())
def test_a_position_with_a_doubled_card_is_refused(board, data):
    position = bytearray(encode_board(board))
    in_play = range(38, 90 - sum(board.foundations))
    if len(in_play) > 1:
        first, second = data.draw(st.permutations(in_play))[:2]
        position[first] = position[second]
        with pytest.raises(ValueError, match="not valid"):
            _core.check_line(encode_rules(board.game), bytes(position), b"")
