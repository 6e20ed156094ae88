# Yukon with take-back.
