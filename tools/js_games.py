"""Writes the table of named games into solitaire.js, which must stand alone: `make js-games`.

With `--check`, fails if that table is stale.
"""

import re
import sys

from yukon_solver.model.rules import GAMES
from yukon_solver.model.spelling import CHOICES
from yukon_solver.site.writing import STATIC

MODULE = STATIC / "js" / "solitaire.js"


def main() -> None:
    rows = "".join(
        " ".join([name, *(rules.spelled.get(rule, "-") for rule in CHOICES), rules.title]) + "\n"
        for name, rules in GAMES.items()
    )
    old = MODULE.read_text(encoding="utf-8")
    new = re.sub(r"(?<=const NAMED_GAMES = `\n)[^`]*", lambda _: rows, old)
    if sys.argv[1:] != ["--check"]:
        MODULE.write_bytes(new.encode())
    elif new != old:
        sys.exit(f"{MODULE.name} has another table of games: run `make js-games`")


if __name__ == "__main__":
    main()
