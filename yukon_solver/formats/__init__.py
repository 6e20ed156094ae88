"""Reading and writing boards, decks and lists of deals."""
