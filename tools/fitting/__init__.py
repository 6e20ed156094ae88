"""The parts of `tools/fit.py`."""
