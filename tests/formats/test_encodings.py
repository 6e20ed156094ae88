"""Bytes become text without a guess, and one that does not decode matters only where it is read."""

import pytest
from support.boards import INPUTS, SEED_1_TEXT

import yukon_solver as ys
from yukon_solver.formats.deal_lists import read_list
from yukon_solver.formats.played import read_moves_file
from yukon_solver.formats.seed_files import read_seed_file
from yukon_solver.support.text_input import decode, open_text

ONE, TWO = (ys.deal(seed).to_text("code") for seed in (1, 2))
JSON = ys.deal(1).to_text("solvitaire")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding):
        path = tmp_path / "input.txt"
        path.write_bytes(text.encode(encoding))
        return path

    return save


def ids_in(path, **options):
    return [deal.id for deal in read_list(path, **options)]


def seeds_in(path):
    return read_seed_file(path, print)


@pytest.mark.parametrize(
    ("encoding", "named"),
    [(e, None) for e in ("utf-8", "utf-8-sig", "utf-16")]
    + [(e, e) for e in ("utf-16-le", "utf-16be", "cp1252", "latin-1", "cp850")]
    + [("utf-16", "cp1252")],
)
def test_a_board(saved, encoding, named):
    text = "Partie d'été\r\n" + SEED_1_TEXT.replace(" ", "\u00a0")
    assert ys.Board.read(saved(text, encoding), encoding=named) == ys.deal(1)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Понедельник", "cp1251"), ("月曜日①", "shift_jis"), ("Café", "cp1252")]
)
@pytest.mark.parametrize("rows", ["id,code\n{0},{1}", '\n{{"id": "{0}", "code": "{1}"}}'])
def test_an_id_is_read_in_the_encoding_named_and_never_guessed(saved, name, encoding, rows):
    path = saved(rows.format(name, ONE), encoding.replace("shift_jis", "cp932"))
    assert ids_in(path, encoding=encoding) == [name]
    assert ys.solve_many(path, encoding=encoding).ids == (name,)
    with pytest.raises(ys.BoardError, match=r"line 2: .*--encoding"):
        ids_in(path)


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "utf-8"])
def test_titles_comments_and_unused_columns_need_not_decode(saved, encoding):
    prose = "Съешь же ещё этих мягких французских булок" + "широкаяэлектрификацияюжныхгуберний"
    board = saved(f"{prose}\nЯщик 5\n{SEED_1_TEXT} # {prose}", encoding)
    assert ys.Board.read(board) == ys.deal(1)
    table = f"{prose}\n# {prose}\nid,{prose},code\n7,{prose},{ONE}"
    assert ids_in(saved(table, encoding)) == ["7"]
    assert seeds_in(saved(f"{prose}\n7 # {prose}", encoding)) == "7"
    assert read_moves_file(saved(f"draw # {prose}", encoding)).split() == ["draw"]


@pytest.mark.parametrize(
    ("read", "text", "line"),
    [
        (ys.Board.read, SEED_1_TEXT.replace("4D ", "4D\u00a0"), 3),
        (ys.Board.read, SEED_1_TEXT.replace("7D", "7D\u00a0"), 2),
        (ys.Board.read, SEED_1_TEXT.replace("Game: yukon", "Game\u00a0: russian"), 1),
        (ys.Board.read, "\n" + JSON.replace("8D", "8Ð"), 2),
        (ids_in, f"1\u00a0{ONE}\n{TWO}", 1),
        (ids_in, f"{ONE}\n{TWO[:26]}é{TWO[27:]}", 2),
        (seeds_in, "1\u00a0234", 1),
        (read_moves_file, "draw\ndraw\u00a0draw", 2),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_cards_seeds_and_moves_must_decode(saved, read, text, line):
    with pytest.raises(ys.InputError, match=f"line {line}: a byte does not decode.*--encoding"):
        read(saved(text, "cp1252"))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_wide_text_with_no_mark_of_utf_16_is_refused(saved, encoding):
    with pytest.raises(ys.InputError, match=r"zero byte.*--encoding"):
        ys.Board.read(saved(SEED_1_TEXT, encoding))


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13", "idna", "", 5])
def test_what_is_no_encoding(name):
    with pytest.raises(ys.InputError, match="is not an encoding"):
        ids_in(INPUTS / "ids-cp1251.csv", encoding=name)


def test_a_pool_whose_ids_were_read_as_windows_1252_is_carried_on(saved, tmp_path):
    pool, name = tmp_path / "pool.jsonl", "Ѓ Понедельник"
    garbled = name.encode("cp1251").decode("cp1252", "replace")
    ys.make_pool(pool, deals=[(garbled, ONE)], grade=False)
    path = saved(f"id,code\n{name},{ONE}\nnext,{TWO}", "cp1251")
    assert ys.make_pool(pool, deals=path, encoding="cp1252", grade=False).tried == 2
    with ys.Pool(pool) as stored:
        assert stored[0].id == garbled


def test_characters_and_line_endings_may_straddle_blocks(saved):
    content = "é数\r\n".encode("utf-16")
    assert "".join(decode(bytes([byte]) for byte in content)) == "é数\r\n"
    text = "abc\r\n" + "é\r\nb\rcd\n" * 30_000
    with open_text(saved(text, "utf-8")) as file:
        assert [line for _, line in file.lines(3)] == text.splitlines(keepends=True)
