"""Many episodes side by side, in arrays: `Episode` for vector environments."""

import numpy as np

from mazetui.engine.arrays import Array, Floats, Ints, Mask
from mazetui.engine.errors import MazetuiError
from mazetui.engine.memory import Memory
from mazetui.engine.world import TURNS, World

_MOST_MEMORY_CELLS = 2**27


class Episodes:
    def __init__(self, world: World, memory: Memory, count: int, chance: np.random.Generator) -> None:
        if memory.bits and count * world.cells > _MOST_MEMORY_CELLS:
            raise MazetuiError(
                f"With a memory, {world.name} allows at most {_MOST_MEMORY_CELLS // world.cells} copies."
            )
        self.world, self.memory, self.chance = world, memory, chance
        self.cells, self.steps, self.live_exits = (np.zeros(count, np.intp) for _ in range(3))
        #: Counts up in each copy, and each starts at another point of the exits' rotation.
        self.numbers = np.arange(count)
        self._moves, self._turns = world.moves.reshape(-1), TURNS.reshape(-1)
        self._starts, self._exits = np.array(world.starts), np.array(world.live_exits)
        self._copies = np.arange(count)
        # Bits are stored beside their episode's number, so that a new episode need not clear them.
        # They are ordered by cell, because the copies are mostly near each other.
        self._stamped = np.zeros(count * world.cells * bool(memory.bits), np.int64)
        self._bits = np.zeros(count, np.intp)
        self.restart(np.arange(count))

    @property
    def states(self) -> Ints:
        return self.cells * self.memory.states + self._bits

    @property
    def won(self) -> Mask:
        return np.asarray((self.cells == self.live_exits) | self.world.wins[self.cells])

    def restart(self, which: Ints) -> None:
        self.numbers[which] += 1
        several = len(self._starts) > 1
        self.cells[which] = self.chance.choice(self._starts, len(which)) if several else self._starts[0]
        self.live_exits[which] = self._exits[(self.numbers[which] - 1) % len(self._exits)]
        self.steps[which] = self._bits[which] = 0

    def step(self, actions: Array) -> tuple[Floats, Mask, Mask]:
        """Returns the rewards, which episodes ended, and which have reached the step limit."""
        world, directions = self.world, actions
        if world.slips:
            directions = self._turns.take(3 * actions + world.turn(self.chance.random(len(actions))))
        before, self.cells = self.cells, self._moves.take(4 * self.cells + directions).astype(np.intp)
        if self.memory.bits:
            self._stamped[before * len(before) + self._copies] = (
                self.numbers << 4 | self.memory.update[self._bits, actions]
            )
            found = self._stamped.take(self.cells * len(before) + self._copies)
            self._bits = (found & 15) * (found >> 4 == self.numbers)
        self.steps += 1
        ended = world.ends.take(self.cells) | (self.cells == self.live_exits)
        return world.rewards.take(self.cells), ended, self.steps >= world.step_limit
