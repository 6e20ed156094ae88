"""Pictures of a board. Face-down cards are named in a muted style, since the solver sees them."""
