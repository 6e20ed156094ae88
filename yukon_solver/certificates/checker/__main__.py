"""Runs the checker by its folder's path, wherever that folder has been copied."""

import importlib
import sys
from pathlib import Path

folder = Path(__file__).resolve().parent
if __package__:
    command = importlib.import_module(".command", __package__)
else:
    # Last in the path, so that the folder's neighbours cannot stand in for the standard library.
    sys.path.append(str(folder.parent))
    command = importlib.import_module(f"{folder.name}.command")
sys.exit(command.main())
