"""A pool in the forms that games load: plain lists, CSV, SQLite and JSON shards."""

from yukon_solver.export.run import EXPORT_FORMATS, export_pool

__all__ = ["EXPORT_FORMATS", "export_pool"]
