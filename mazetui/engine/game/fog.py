"""Fog of war: what a walker can see, and what it has seen."""

from functools import cache

import numpy as np

from mazetui.engine.arrays import Ints, Mask
from mazetui.engine.grid import WALL, Grid

SIGHT = 7


class Fog:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.seen: Mask = np.zeros(grid.tiles.size, bool)
        #: The cells in sight now.
        self.lit: Ints = np.zeros(0, np.intp)

    def look_from(self, cell: int) -> None:
        grid, (targets, between) = self.grid, _rays()
        here, limits = np.array(grid.position(cell)), np.array(grid.tiles.shape)
        inside = ((here + targets >= 0) & (here + targets < limits)).all(1)
        places, passed = here + targets[inside], here + between[inside]
        floor = places[(grid.tiles[passed[..., 0], passed[..., 1]] != WALL).all(1)]
        # A line to a corridor's wall grazes the wall before it, so walls show wherever the floor beside them does.
        around = np.clip(floor[:, None] + _AROUND, 0, limits - 1).reshape(-1, 2)
        walls = around[grid.tiles[around[:, 0], around[:, 1]] == WALL]
        self.lit = np.unique(np.concatenate([floor, walls]) @ [grid.cols, 1])
        self.seen[self.lit] = True


_AROUND = np.argwhere(np.ones((3, 3))) - 1


@cache
def _rays() -> tuple[Ints, Ints]:
    """Each offset within sight, and the cells that a straight line to it touches, its end included."""
    square = np.argwhere(np.ones((2 * SIGHT + 1,) * 2)) - SIGHT
    targets = square[(square**2).sum(1) <= SIGHT * (SIGHT + 1)]
    line = targets[:, None] * np.linspace(0, 1, 4 * SIGHT + 1)[:, None]
    # A diagonal step also touches a cell beside it, so that sight cannot squeeze between two corners.
    rows, cols = np.rint(line[..., 0]).astype(np.intp), np.rint(line[..., 1]).astype(np.intp)
    corner = np.stack([rows, np.roll(cols, 1, 1) * (np.arange(cols.shape[1]) > 0)], -1)
    return targets, np.concatenate([np.stack([rows, cols], -1), corner], 1)
