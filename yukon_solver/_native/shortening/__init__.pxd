# Short lines, for both games. docs/short-lines.md has the arguments.
