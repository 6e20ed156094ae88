# The search that learns nogoods. It decides Klondike, and the hard losses of Whitehorse, which is
# Klondike with no card face down. docs/internals/klondike-engine.md has the arguments.
