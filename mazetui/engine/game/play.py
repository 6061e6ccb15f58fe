"""A person alone in a world, round after round."""

import random

from mazetui.engine.game.rounds import Deal, Side
from mazetui.engine.solve import solve
from mazetui.engine.world import World


def par(world: World) -> float:
    """The steps that a perfect search takes on average. It says nothing about which exit is live."""
    return (solve(world).optimal_steps or 0) / len(world.live_exits)


class Game:
    def __init__(self, world: World, seed: int | None = None) -> None:
        solve(world).check_reachable()
        self.world = world
        self.round = 0
        self._chance = random.Random(seed)
        self.next_round()

    @property
    def over(self) -> bool:
        return self.you.episode.ended

    def next_round(self) -> None:
        self.round += 1
        self.you = Side(Deal(self.world, self._chance))

    def move(self, action: int) -> None:
        if not self.over:
            self.you.step(action)
