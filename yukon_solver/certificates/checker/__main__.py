"""Runs the checker by its folder's path, wherever and under whatever name it has been copied."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

package = sys.modules["checker"] = ModuleType("checker")
package.__path__ = [str(Path(__file__).resolve().parent)]
sys.exit(importlib.import_module("checker.command").main())
