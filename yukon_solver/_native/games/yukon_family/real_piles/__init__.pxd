# The searches of Yukon's siblings, in which twins cannot stand for one another: Russian, Alaska and
# Yukon with take-back. docs/internals/siblings-engine.md has the model.
