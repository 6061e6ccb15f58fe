"""Reading and writing maze files."""

from mazetui.engine.formats.native import parse_grid, write_grid

__all__ = ["parse_grid", "write_grid"]
