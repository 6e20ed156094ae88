# The engine: inline definitions, one job a file, compiled together into `_core`.
