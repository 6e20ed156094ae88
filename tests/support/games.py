"""Lists of games to run a test on."""

FIRST_GAMES = ("yukon", "whitehorse")
"""The two with ready pools and a sample of every stored format."""
