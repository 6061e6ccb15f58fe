"""Let a player walk a world."""

import random

from mazetui.engine.episode import Episode
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.world import NO_EXIT, World


class Walk:
    """A player's walk, a step at a time. With no live exit it tours until it has met every candidate."""

    def __init__(
        self, world: World, player: Player, live_exit: int = NO_EXIT, start: int | None = None, seed: int = 0
    ) -> None:
        player.reset(seed)
        self.player = player
        self.episode = Episode(world, live_exit, start)
        #: The step at which each exit was first reached.
        self.arrivals: dict[int, int] = {}
        #: Whether the player is certain to go round the same cells for good.
        self.loops = False
        self._exits = frozenset(world.exits)
        self._draw = random.Random(seed).random if world.slips else None
        self._table = player.table if isinstance(player, FrozenPolicy) and not world.slips else None
        self._seen_since_memory_changed: set[int] = set()

    @property
    def over(self) -> bool:
        episode = self.episode
        return episode.ended or self.loops or episode.timed_out or len(self.arrivals) == len(self._exits)

    def step(self) -> None:
        episode, table = self.episode, self._table
        cell = episode.cell
        before = table.state(cell) if table else 0
        episode.step(self.player.act(cell), self._draw() if self._draw else 0.5)
        if episode.cell in self._exits:
            self.arrivals.setdefault(episode.cell, episode.steps)
        if table and table.state(cell) != before:
            self._seen_since_memory_changed.clear()
        elif table:
            self._seen_since_memory_changed.add(cell)
            self.loops = episode.cell in self._seen_since_memory_changed

    def finish(self) -> Walk:
        while not self.over:
            self.step()
        return self
