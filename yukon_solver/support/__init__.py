"""Plumbing that knows nothing of cards: files, text, long runs and intervals."""
