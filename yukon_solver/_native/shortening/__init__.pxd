# Short lines, for any game. docs/internals/short-lines.md has the arguments.
