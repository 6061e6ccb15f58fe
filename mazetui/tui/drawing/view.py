"""How big cells are, and which of them are on screen."""

from dataclasses import dataclass, replace

from mazetui.engine.grid import WALL, Grid

#: Cell sizes in characters, largest first. Odd ones have a middle.
SIZES = ((23, 11), (19, 9), (15, 7), (11, 5), (9, 5), (7, 3), (5, 3), (5, 2), (4, 2), (3, 2), (2, 1))
HALF_BLOCKS = (1, 1)


@dataclass(frozen=True)
class View:
    """With half-blocks a cell is 1x1, and `height` and `y` count half rows."""

    rows: int
    cols: int
    width: int
    height: int
    cell: tuple[int, int]
    #: Where the corner of cell 0,0 is drawn; off screen when negative.
    x: int = 0
    y: int = 0
    #: Whether more of the map exists than is shown.
    scrolls: bool = False

    @property
    def is_halved(self) -> bool:
        return self.cell == HALF_BLOCKS

    @property
    def window(self) -> tuple[slice, slice]:
        """The rows and columns that are at least partly on screen."""
        wide, high = self.cell
        return (
            slice(max(0, -self.y // high), min(self.rows, -((self.y - self.height) // high))),
            slice(max(0, -self.x // wide), min(self.cols, -((self.x - self.width) // wide))),
        )

    def cell_at(self, x: int, y: int) -> int | None:
        row, col = ((2 * y if self.is_halved else y) - self.y) // self.cell[1], (x - self.x) // self.cell[0]
        return row * self.cols + col if 0 <= row < self.rows and 0 <= col < self.cols else None

    def following(self, cell: int) -> View:
        """The camera stays put until `cell` nears an edge, so that most moves redraw next to nothing."""
        if not self.scrolls:
            return self
        row, col = divmod(cell, self.cols)
        x = _follow(self.x, col, self.cols, self.cell[0], self.width)
        y = _follow(self.y, row, self.rows, self.cell[1], self.height)
        return replace(self, x=x, y=y)


def fit(grid: Grid, width: int, height: int, zoomed: bool = False) -> View:
    """The largest cells with which the whole map fits, else a camera. `zoomed` picks the other way to see it."""
    tiles = grid.tiles
    # An outer wall may be drawn thinner than a cell.
    walled = all((edge == WALL).all() for edge in (tiles[0], tiles[-1], tiles[:, 0], tiles[:, -1]))

    def view(cell: tuple[int, int]) -> View:
        (wide, high), room = cell, 2 * height if cell == HALF_BLOCKS else height
        spare = (2 * wide - 4, 2 * high - 2) if walled and high > 1 else (0, 0)
        scrolls = grid.cols * wide - spare[0] > width or grid.rows * high - spare[1] > room
        x, y = (width - grid.cols * wide) // 2, (room - grid.rows * high) // 2
        return View(grid.rows, grid.cols, width, room, cell, x, y, scrolls)

    if whole := next((each for each in map(view, SIZES) if not each.scrolls), None):
        return view((7, 3)) if zoomed and whole.cell[1] < 3 else whole
    far, near = view(HALF_BLOCKS), view(SIZES[-1])
    return far if far.scrolls == zoomed else near


def _follow(offset: int, index: int, count: int, size: int, room: int) -> int:
    if count * size <= room:
        return offset
    if not room // 5 <= offset + index * size <= room - room // 5 - size:
        offset = (room - size) // 2 - index * size
    return min(0, max(room - count * size, offset))
