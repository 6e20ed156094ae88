"""From a seed to a deck, and from a deck to a board."""
