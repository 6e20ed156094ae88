# Russian, Alaska and Yukon with take-back. docs/internals/variants-engine.md has the model.
