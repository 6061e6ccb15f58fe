"""Players: whatever can be scored, replayed and raced."""

import copy
import hashlib
from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from mazetui.engine.arrays import Array, Bytes, Floats
from mazetui.engine.memory import Memory, MemoryTable
from mazetui.engine.world import World


class Player(ABC):
    """Chooses moves in one world, and owns whatever it remembers."""

    #: How a save names this sort of player.
    kind = ""
    #: Whether two episodes in the same situation may differ.
    is_random = False

    @abstractmethod
    def reset(self, seed: int = 0) -> None:
        """Forget the last episode."""

    @abstractmethod
    def act(self, cell: int) -> int:
        """The action to take in `cell`."""

    def on(self, world: World) -> Player | None:
        """The same player on another map, if it can walk any."""
        return None

    def fresh(self) -> Self:
        """A copy that can walk an episode of its own. `reset` must replace what it remembers, not empty it."""
        return copy.copy(self)

    def arrays(self) -> dict[str, Array]:
        """What a save must hold to make this player again."""
        return {}


class FrozenPolicy(Player):
    """A fixed table from state (`cell * memory.states + bits`) to action, and the values behind it."""

    kind = "table"

    def __init__(self, memory: Memory, values: Floats, actions: Bytes | None = None) -> None:
        self.memory = memory
        self.values = values
        #: Ties go to the lowest action.
        self.actions: Bytes = values.argmax(1).astype(np.uint8) if actions is None else actions
        self.table = MemoryTable(memory)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.actions.tobytes()).hexdigest()

    def reset(self, seed: int = 0) -> None:
        self.table = MemoryTable(self.memory)

    def act(self, cell: int) -> int:
        action = self.actions.item(self.table.state(cell))
        self.table.record(cell, action)
        return action

    def arrays(self) -> dict[str, Array]:
        return {"actions": self.actions, "values": self.values}
