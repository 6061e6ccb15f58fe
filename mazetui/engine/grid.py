"""A map as drawn: tiles and labels, with no rules attached."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazetui.engine.arrays import Bytes, Ints, Mask, read_only
from mazetui.engine.errors import MazetuiError

WALL, FLOOR, ICE, START, EXIT, GOAL, HOLE = b"#.FSEGH"
TILES = "#.FSEGH"
LONGEST_SIDE = 2048
#: Rows down and columns across for each direction: left, down, right, up.
OFFSETS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def check_size(rows: int, cols: int) -> None:
    if max(rows, cols) > LONGEST_SIDE:
        raise MazetuiError(f"The map is {rows}x{cols}; the limit is {LONGEST_SIDE}x{LONGEST_SIDE} cells.")
    if min(rows, cols) < 1:
        raise MazetuiError("The map has no cells.")


@dataclass(frozen=True, eq=False)
class Grid:
    """Rows of tiles. A cell's number is `row * cols + column`."""

    tiles: Bytes
    name: str = "maze"
    description: str = ""
    step_limit: int | None = None
    #: How its file was read.
    origin: str = ""

    def __post_init__(self) -> None:
        check_size(*self.tiles.shape)
        read_only(self.tiles)

    @property
    def rows(self) -> int:
        return int(self.tiles.shape[0])

    @property
    def cols(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def flat(self) -> Bytes:
        return self.tiles.reshape(-1)

    @cached_property
    def is_lake(self) -> bool:
        return bool(self.holds(ICE, HOLE).any())

    @property
    def lines(self) -> list[str]:
        return [row.tobytes().decode() for row in self.tiles]

    def holds(self, *tiles: int) -> Mask:
        """For every cell, whether it is one of `tiles`."""
        found: Mask = np.logical_or.reduce([self.flat == tile for tile in tiles])
        return found

    def find(self, *tiles: int) -> Ints:
        """The cells that hold any of `tiles`, in reading order."""
        return np.flatnonzero(self.holds(*tiles))

    def position(self, cell: int) -> tuple[int, int]:
        return divmod(int(cell), self.cols)

    def label(self, cell: int) -> str:
        return "{},{}".format(*self.position(cell))

    def beside(self, cell: int, direction: int) -> int:
        """The next cell that way, wall or not, or the same one at the edge."""
        (row, col), (down, across) = self.position(cell), OFFSETS[direction]
        return min(max(row + down, 0), self.rows - 1) * self.cols + min(max(col + across, 0), self.cols - 1)

    def painted(self, changes: Mapping[int, int]) -> Grid:
        """A copy with a new tile in each of the given cells."""
        tiles = self.tiles.copy()
        tiles.reshape(-1)[list(changes)] = list(changes.values())
        return replace(self, tiles=tiles)

    def same_map(self, other: Grid) -> bool:
        return np.array_equal(self.tiles, other.tiles)
