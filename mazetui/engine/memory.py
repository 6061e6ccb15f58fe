"""The bits that an agent keeps in each cell, as in Pisheh Var, Fairbank and Samothrakis (2023)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazetui.engine.arrays import Bytes, read_only
from mazetui.engine.errors import MazetuiError


@dataclass(frozen=True)
class Memory:
    name: str
    bits: int
    #: The bit that choosing each action sets in the cell where it is chosen.
    sets: tuple[int, int, int, int]

    @property
    def states(self) -> int:
        return 1 << self.bits

    @cached_property
    def update(self) -> Bytes:
        """`update[bits, action]` is what a cell holds after `action` is chosen there."""
        return read_only(np.arange(self.states, dtype=np.uint8)[:, None] | np.array(self.sets, np.uint8))


DIRECTION = Memory("direction", 4, (1, 2, 4, 8))
VISITED = Memory("visited", 1, (1, 1, 1, 1))
NO_MEMORY = Memory("none", 0, (0, 0, 0, 0))
MEMORIES = {memory.name: memory for memory in (DIRECTION, VISITED, NO_MEMORY)}


def find_memory(name: str) -> Memory:
    if name not in MEMORIES:
        raise MazetuiError(f"There is no memory called {name!r}. Choose from {', '.join(MEMORIES)}.")
    return MEMORIES[name]


class MemoryTable:
    """One walker's bits during one episode. Only the cells that it has acted in are stored."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.bits: dict[int, int] = {}
        self._states = memory.states
        self._update: list[list[int]] = memory.update.tolist()

    def state(self, cell: int) -> int:
        return cell * self._states + self.bits.get(cell, 0)

    def record(self, cell: int, action: int) -> None:
        self.bits[cell] = self._update[self.bits.get(cell, 0)][action]
