"""What chance decides in a round, and one side's way through it."""

import random
from collections.abc import Iterator

import numpy as np

from mazetui.engine.episode import Episode
from mazetui.engine.memory import DIRECTION, MemoryTable
from mazetui.engine.snapshot import Walker
from mazetui.engine.world import World


class Deal:
    """A round's live exit, start and slips. Everyone who plays the same deal meets the same luck."""

    def __init__(self, world: World, chance: random.Random) -> None:
        self.world = world
        self.live_exit = chance.choice(world.live_exits)
        self.start = chance.choice(world.starts)
        self.seed = chance.getrandbits(32)


class Side:
    """One walker in a round, with the marks that it leaves."""

    def __init__(self, deal: Deal) -> None:
        self.episode = Episode(deal.world, deal.live_exit, deal.start)
        self.memory = MemoryTable(DIRECTION)
        #: For each cell, a bit for each direction in which the trail leaves or enters it.
        self.links = np.zeros(deal.world.cells, np.uint8)
        #: The step at which each exit was first reached.
        self.arrivals: dict[int, int] = {}
        self._draw = random.Random(deal.seed ^ 0x51DE).random

    @property
    def walker(self) -> Walker:
        return Walker(self.episode.trail, self.memory.bits, over=self.episode.ended)

    def step(self, action: int) -> None:
        episode = self.episode
        before = episode.cell
        self.memory.record(before, action)
        episode.step(action, self._draw())
        if episode.cell != before:
            self.links[before] |= 1 << episode.direction
            self.links[episode.cell] |= 1 << (episode.direction + 2) % 4
        if episode.cell in episode.world.exits:
            self.arrivals.setdefault(episode.cell, episode.steps)

    def corridor(self, action: int) -> Iterator[int]:
        """The moves that run from here to the next junction, dead end or exit. Take each before asking for more."""
        episode, world = self.episode, self.episode.world
        origin = episode.cell
        if world.moves[origin, action] == origin:
            return
        while True:
            yield action
            cell, behind = episode.cell, episode.trail[-2]
            onward = [way for way, after in enumerate(world.moves[cell].tolist()) if after not in (cell, behind)]
            if len(onward) != 1 or cell in world.exits or cell == origin or world.is_lake:
                return
            (action,) = onward
