"""Reading maze files of many kinds, and writing ours. See docs/formats.md.

bytes -> lines (`headers`, `arrays`) -> rows of symbols (`cells`, `drawings`) -> tiles (`families`)
"""

from mazetui.engine.formats.hints import Hints
from mazetui.engine.formats.reading import MOST_BYTES, OURS, read_grid, write_grid

__all__ = ["MOST_BYTES", "OURS", "Hints", "read_grid", "write_grid"]
