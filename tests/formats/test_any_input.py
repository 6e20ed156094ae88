"""Any input gives a valid position or our own error, in one line."""

import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from support.boards import after_random_play
from support.games import FIRST_GAMES

from yukon_solver import InputError, deal
from yukon_solver.dealing.seeds import Seeds
from yukon_solver.formats import FORMATS, read_position, read_position_file
from yukon_solver.formats.deal_lists import read_list
from yukon_solver.model.board import PartialBoard
from yukon_solver.model.moves import format_line, parse_line

seeded = settings(max_examples=150, derandomize=True, deadline=None)

SAMPLES = [deal(3, game).to_text(format) for game in FIRST_GAMES for format in FORMATS] + [
    after_random_play(game, 4, 60).to_text(format) for game in FIRST_GAMES for format in FORMATS[:3]
]
PIECES = [
    *"\n\r\t ,;:#-<>?[]{}\"'\\\0\x1b\ufeff\ud800♠²٣ſ",
    *["Game:", "yukon", "whitehorse", "Stock:", "Talon", "Waste:", "Foundations:", "Face-down:"],
    *["Row 1:", "1:", "7", "10", "??", "AS", "<KD>", "H-5", "null", "true", "1e999", "draw"],
]
scraps = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 2))):
        start = draw(st.integers(0, len(text)))
        filler = draw(st.sampled_from(["", *PIECES]))
        text = text[:start] + filler + text[start + draw(st.sampled_from([0, 1, 2, 3, 40])) :]
    return text


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["AS", "kd", "??", "", "yukon"]),
    lambda values: st.lists(values, max_size=7),
    max_leaves=12,
)
json_fields = st.sampled_from(["tableau piles", "stock", "waste", "foundation", "game", "code"])
odd_json = st.dictionaries(json_fields, json_values, max_size=2).map(
    lambda fields: json.dumps(json.loads(SAMPLES[2]) | fields)
)
texts = st.one_of(damaged_samples(), scraps, odd_json, st.text())


def unless_refused(read):
    """What `read` returns, or None if it raises our own error with a fit message."""
    try:
        return read()
    except InputError as error:
        assert str(error).isprintable()
        assert 0 < len(str(error)) < 500
        return None


def check_valid(position):
    board = position.filled() if isinstance(position, PartialBoard) else position
    assert replace(board) == board
    assert read_position(str(position)) == position


@settings(seeded, max_examples=500)
@given(
    texts, st.sampled_from([None] * 12 + list(FORMATS)), st.sampled_from([None, None, *FIRST_GAMES])
)
def test_any_text_as_a_board(text, format, game):
    if position := unless_refused(lambda: read_position(text, format=format, game=game)):
        check_valid(position)


@seeded
@given(
    st.binary()
    | st.builds(str.encode, texts, st.sampled_from(["utf-8", "utf-16"]), st.just("replace"))
)
def test_any_bytes_as_a_file(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any-input.txt"
    path.write_bytes(content)
    if position := unless_refused(lambda: read_position_file(path).position):
        check_valid(position)
    for deck, _, _ in unless_refused(lambda: list(read_list(path))) or []:
        assert sorted(deck) == list(range(52))


@seeded
@given(scraps | st.text("0123456789-,_. "))
def test_any_text_as_seeds_or_moves(text):
    if seeds := unless_refused(lambda: Seeds.parse(text)):
        assert Seeds.parse(str(seeds)) == seeds
    if line := unless_refused(lambda: parse_line(text)):
        assert parse_line(format_line(line)) == line
