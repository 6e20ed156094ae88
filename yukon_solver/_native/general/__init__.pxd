# The general engine: any rules, on real piles. docs/internals/general-engine.md describes it.
