"""What the engine can tell a player: hints, odds, reviews, grades and why a board is lost."""
