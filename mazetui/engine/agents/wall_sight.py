"""The memory paper's wall follower, frozen: it sees the four walls around it and the way it came."""

import numpy as np

from mazetui.engine.arrays import Array, Floats
from mazetui.engine.grid import HOLE
from mazetui.engine.policy import Player
from mazetui.engine.world import UP, World

#: Sixteen patterns of walls, times four headings.
SIGHTS = 64


def first_sights(world: World) -> Array:
    """For each cell, the first of the four states that belong to its walls. A hole counts as a wall."""
    blocked = (world.moves == np.arange(world.cells)[:, None]) | (world.grid.flat[world.moves] == HOLE)
    return np.packbits(blocked, axis=1, bitorder="little")[:, 0].astype(np.uint32) * np.uint32(4)


class WallFollower(Player):
    kind = "wall-follower"

    def __init__(self, world: World, values: Floats) -> None:
        self.values = values
        self._moves, self._sights, self._actions = world.moves, first_sights(world), values.argmax(1)
        self.reset()

    def on(self, world: World) -> Player:
        return WallFollower(world, self.values)

    def reset(self, seed: int = 0) -> None:
        self._heading, self._last = UP, -1

    def act(self, cell: int) -> int:
        if self._last not in (-1, cell):
            self._heading = self._moves[self._last].tolist().index(cell)
        self._last = cell
        return int(self._actions[self._sights[cell] + self._heading])

    def arrays(self) -> dict[str, Array]:
        return {"values": self.values}
