# Yukon: its packed state, its moves, and the searches that only it needs.
