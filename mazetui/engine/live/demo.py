"""A player shown walking, for replays and for when training is too fast to see."""

from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.snapshot import Walker
from mazetui.engine.walks import Walk
from mazetui.engine.world import NO_EXIT, World

# Ticks to linger on the last position, so that the finished memory can be read.
_LINGER = 10


class Demo:
    def __init__(self, world: World, player: Player, live_exit: int = NO_EXIT, seed: int = 0) -> None:
        # Its own copy, since the same player may be scored or raced meanwhile.
        self.walk = Walk(world, player.fresh(), live_exit, world.starts[seed % len(world.starts)], seed)
        self._lingered = 0

    @property
    def done(self) -> bool:
        return self._lingered >= _LINGER

    @property
    def walker(self) -> Walker:
        player, episode = self.walk.player, self.walk.episode
        bits = player.table.bits if isinstance(player, FrozenPolicy) else {}
        return Walker(episode.trail, bits, episode.live_exit, self.walk.over)

    def tick(self, steps: int = 1) -> None:
        self._lingered += self.walk.over
        for _ in range(steps):
            if not self.walk.over:
                self.walk.step()
