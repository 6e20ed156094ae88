import pytest
from support.boards import INPUTS

from yukon_solver import InputError
from yukon_solver.formats.seed_files import read_seed_file


@pytest.fixture
def read(tmp_path):
    def seeds(text):
        (tmp_path / "seeds.txt").write_text(text, encoding="utf-8")
        return read_seed_file(tmp_path / "seeds.txt", print)

    return seeds


def test_no_break_spaces_group_the_digits_of_one_seed():
    assert read_seed_file(INPUTS / "seeds-space-thousands.txt", print) == "1234567, 12345"


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("1'234'567", "1234567"),
        ("1-2\u00a0500", "1-2500"),
        ("1\u00a02\u00a03456", "1, 2, 3456"),
        ("1, 234, 567", "1, 234, 567"),
        ("7 8 900", "7, 8, 900"),
        ("100;200\t300", "100, 200, 300"),
    ],
)
def test_lines_with_one_reading(read, text, seeds):
    assert read(text) == seeds


@pytest.mark.parametrize("text", ["1 234 567", "1,234,567", '"1,234,567"', "5; 1 234 567"])
def test_a_line_with_two_readings_names_both(read, text):
    with pytest.raises(InputError, match=r"line 2: .* may be 1234567 or 1, 234, 567"):
        read(f"9\n{text}")
