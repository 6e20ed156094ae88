"""Files of seeds and ranges, one or more a line."""

import re

from yukon_solver.dealing.seeds import Seeds, split_seeds
from yukon_solver.errors import InputError, quote
from yukon_solver.formats.text_files import FilePath, display_name, read_lines
from yukon_solver.formats.words import Note, plain, split_words
from yukon_solver.model.moves import parse_line

_MAX_LINE = 10_000_000
_NUMBER_SIGN = re.compile(r"#(?=(?:ms)?[0-9])", re.IGNORECASE)
_SPACED_RANGE = re.compile(r"(?<=[0-9]) +(-|\.\.) +(?=[0-9m])")
_LIKE_THOUSANDS = re.compile(r"[\"']?[0-9]{1,3}(?:,[0-9]{3})+[\"']?")


def read_seed_file(path: FilePath, note: Note) -> str:
    """The file's seeds, as the text of a --seeds option."""
    name = display_name(path)
    parts: list[str] = []
    has_noted_commas = False
    for number, line in read_lines(path, max_line=_MAX_LINE):
        text = _without_moves(plain(_NUMBER_SIGN.sub("", line))).strip()
        words = split_words(_SPACED_RANGE.sub(r"\1", text.strip("[]")))
        if words and not parts and not any(re.match("(?i)(ms|-)?[0-9]", word) for word in words):
            if words[1:] and re.search("[,;\t]", text.strip(",;")):
                raise InputError(
                    f"{name}: line {number} heads a table, but a file of seeds has only seeds: "
                    "keep that one column, or give a list of deals with --deals"
                )
            note(f"Line {number} of {name} is taken for a title: {quote(text)}.")
            continue
        try:
            split_seeds(text)
            Seeds.from_parts(words)
        except InputError as error:
            raise InputError(f"{name}: line {number}: {error}") from None
        if _LIKE_THOUSANDS.fullmatch(text) and not has_noted_commas:
            note(f"Commas separate seeds, so line {number} of {name} has {len(words)}.")
            has_noted_commas = True
        parts += words
    if not parts:
        raise InputError(f"{name} has no seeds: write them like 7 or 1-1000, one or more a line")
    return ", ".join(parts)


def _without_moves(line: str) -> str:
    """An export may give each seed's winning line after a tab."""
    seed, _, rest = line.partition("\t")
    try:
        return seed if parse_line(rest) else line
    except InputError:
        return line
