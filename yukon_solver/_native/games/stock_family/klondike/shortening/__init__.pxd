# The searches for short Klondike lines. docs/internals/klondike-short-lines.md has the arguments.
