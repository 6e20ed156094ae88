"""Files of seeds and ranges, one or more a line."""

import re

from yukon_solver.dealing.seeds import parse_range, split_seeds
from yukon_solver.errors import InputError, quote
from yukon_solver.formats.words import Note, plain, split_words
from yukon_solver.model.moves import parse_line
from yukon_solver.support.text_input import UNDECODED, FilePath, cause_of, open_text

_MAX_LINE = 10_000_000
_NUMBER_SIGN = re.compile(r"#(?=(?:ms)?[0-9])", re.IGNORECASE)
_SPACED_RANGE = re.compile(r"(?<=[0-9]) +(-|\.\.) +(?=[0-9m])")
_THOUSANDS_MARK = r"[\u00a0\u2007\u2009\u202f'\u2019]"
"""What groups a number's digits, and never stands between seeds."""
_GROUPED = re.compile(rf"(?<![0-9])[0-9]{{1,3}}(?:{_THOUSANDS_MARK}[0-9]{{3}}(?![0-9]))+")
_NUMBER = r"(?:[1-9][0-9]{0,2}(?:(?: [0-9]{3}){1,6}|(?:,[0-9]{3}){1,6})|[0-9]{1,40})"
_ONE_OR_SEVERAL = re.compile(rf"(?=.*[ ,]){_NUMBER}(?:-{_NUMBER})?")


def read_seed_file(path: FilePath, note: Note, encoding: str | None = None) -> str:
    """The file's seeds, as the text of a --seeds option."""
    parts: list[str] = []
    with open_text(path, encoding) as file:
        for number, line in file.lines(_MAX_LINE):
            line = _GROUPED.sub(lambda grouped: re.sub("[^0-9]", "", grouped[0]), line.rstrip())
            text = _without_moves(plain(_NUMBER_SIGN.sub("", line))).strip()
            text = _SPACED_RANGE.sub(r"\1", text.strip("[]"))
            words = split_words(text)
            try:
                if words and not parts and _is_title(text, words):
                    shown = quote(text.replace(UNDECODED, "?"))
                    note(f"Line {number} of {file.name} is taken for a title: {shown}.")
                    continue
                _check(text, words)
            except InputError as error:
                raise InputError(f"{file.name}: line {number}: {cause_of(error)}") from None
            parts += words
    if not parts:
        raise InputError(
            f"{file.name} has no seeds: write them like 7 or 1-1000, one or more a line"
        )
    return ", ".join(parts)


def _is_title(text: str, words: list[str]) -> bool:
    if any(re.match(f"(?i){UNDECODED}?(ms|-)?[0-9]", word) for word in words):
        return False
    if words[1:] and re.search("[,;\t]", text.strip(",;")):
        raise InputError(
            "this heads a table, but a file of seeds has only seeds: "
            "keep that one column, or give a list of deals with --deals"
        )
    return True


def _check(text: str, words: list[str]) -> None:
    for cell in re.split(r'[;\t"]|, ', text) if words[1:] else ():
        if _ONE_OR_SEVERAL.fullmatch(cell := cell.strip(" ,")):
            raise InputError(
                f"{quote(cell)} may be {re.sub('[ ,]', '', cell)} or "
                f"{', '.join(split_words(cell))}: write one of those"
            )
    split_seeds(text)
    for word in words:
        parse_range(word)


def _without_moves(line: str) -> str:
    """An export may give each seed's winning line after a tab."""
    seed, _, rest = line.partition("\t")
    try:
        return seed if parse_line(rest) else line
    except InputError:
        return line
