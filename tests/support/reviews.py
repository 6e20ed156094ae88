"""Lost games, each a deal and its moves."""

import yukon_solver as ys

# Move 7 loses it, though move 9 costs the most of the odds.
YUKON_SLIP = (
    ys.Board.from_code("bRoYLflFJvqZuVgrkaDmQEcHUpnyxSCGiPdhITsXzOtwMAjBeNWK", "yukon"),
    "AS-1 2H-5 JC-2 9C-7 TD-2 AD-F 4C-7 AH-F KH-1",
)
# The last move loses it.
FREECELL_SLIP = (
    ys.Board.from_code("jhogOKDtyprkBTaPmZeHCvRVWMNSuqzYXbJixfwLsQlGIAdUcnEF", "freecell"),
    "AC-F 2H-3 JD-6 6C-2 5C-4 AS-F 3H-1 8D-7 4H-4 7D-8 2C-F 3C-4 7D-3 6D-8 AD-F QD-4 3H-C QD-5 "
    "4C-C JC-5 2D-F 6C-1 QD-4 6C-3 7H-C 2S-F QD-5 8H-C TH-5 2H-1 3C-F 4C-F 9C-5 7C-5 QH-4 2H-C "
    "4H-1 5C-F 6D-5 6C-F 6D-8 7C-F",
)
