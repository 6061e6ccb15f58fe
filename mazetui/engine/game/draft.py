"""A map that is being edited, with its history."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import FLOOR, GOAL, ICE, START, WALL, Grid, check_size
from mazetui.engine.solve import solve
from mazetui.engine.text import counted
from mazetui.engine.world import MarksError, World

_HISTORY_BYTES = 128 * 2**20


@dataclass(frozen=True)
class Check:
    """Whether a map can be played, and its optimum or its fault."""

    world: World | None
    message: str


def check(grid: Grid) -> Check:
    try:
        world = World(grid)
        solution = solve(world)
        solution.check_reachable()
        bound = "" if solution.exact else "at most "
        return Check(world, f"Optimum {bound}{counted(solution.optimal_steps or 0, 'step')}")
    except MazetuiError as error:
        return Check(None, error.fault if isinstance(error, MarksError) else str(error))


def blank_grid(rows: int = 11, cols: int = 15) -> Grid:
    tiles = np.pad(np.full((rows - 2, cols - 2), FLOOR, np.uint8), 1, constant_values=WALL)
    tiles[1, 1], tiles[-2, -2] = START, GOAL
    return Grid(tiles, "untitled")


class Draft:
    def __init__(self, grid: Grid) -> None:
        self.grid = self.saved = grid
        self._undone: list[Grid] = []
        self._past: list[Grid] = []

    @property
    def is_changed(self) -> bool:
        return not self.grid.same_map(self.saved)

    @property
    def ground(self) -> int:
        return ICE if self.grid.is_lake else FLOOR

    def paint(self, cells: Iterable[int], tile: int, same_stroke: bool = False) -> bool:
        """Returns whether anything changed. What is painted in the `same_stroke` is undone together."""
        changes = dict.fromkeys(cells, tile)
        if tile == START and not self.grid.is_lake:
            # A maze has one start, so painting one moves it.
            changes = dict.fromkeys(self.grid.find(START).tolist(), FLOOR) | {list(changes)[-1]: START}
        return self._become(self.grid.painted(changes), same_stroke)

    def resize(self, rows: int, cols: int) -> None:
        """Rows and columns come and go at the bottom and the right. An outer wall there moves with the edge."""
        check_size(rows, cols)
        old = self.grid.tiles
        walled = bool((old[-1] == WALL).all() and (old[:, -1] == WALL).all())
        inner = old[:-1, :-1] if walled else old
        tiles = np.full((rows, cols), self.ground, np.uint8)
        tiles[: inner.shape[0], : inner.shape[1]] = inner[:rows, :cols]
        if walled:
            tiles[0, inner.shape[1] :] = tiles[inner.shape[0] :, 0] = tiles[-1] = tiles[:, -1] = WALL
        self._become(replace(self.grid, tiles=tiles))

    def undo(self) -> None:
        if self._past:
            self._undone.append(self.grid)
            self.grid = self._past.pop()

    def redo(self) -> None:
        if self._undone:
            self._past.append(self.grid)
            self.grid = self._undone.pop()

    def _become(self, grid: Grid, same_stroke: bool = False) -> bool:
        if grid.same_map(self.grid):
            return False
        if not same_stroke:
            self._past = [*self._past[-max(1, _HISTORY_BYTES // grid.tiles.size) :], self.grid]
        self.grid, self._undone = grid, []
        return True
