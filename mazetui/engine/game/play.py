"""A person alone in a world, round after round."""

import random
import time

from mazetui.engine.game.fog import Fog
from mazetui.engine.game.rating import Rating, rate
from mazetui.engine.game.records import Best, Records
from mazetui.engine.game.rounds import Deal, Side
from mazetui.engine.solve import solve
from mazetui.engine.world import World


def par(world: World) -> float:
    """The steps that a perfect search takes on average. It says nothing about which exit is live."""
    return (solve(world).optimal_steps or 0) / len(world.live_exits)


class Game:
    def __init__(self, world: World, seed: int | None = None, fog: bool = False) -> None:
        solve(world).check_reachable()
        self.world = world
        self.is_foggy = fog
        self.records = Records()
        self.round = 0
        self._chance = random.Random(seed)
        self.next_round()

    @property
    def over(self) -> bool:
        return self.you.episode.ended

    @property
    def seconds(self) -> float:
        """The clock runs from the first move to the last."""
        return 0.0 if self._began is None else (self._ended or time.monotonic()) - self._began

    @property
    def ghost(self) -> int | None:
        """Where your best run stood after this many steps."""
        steps = self.you.episode.steps
        return self.best.trail[steps] if self.best and 0 < steps < len(self.best.trail) and not self.over else None

    def next_round(self) -> None:
        self.round += 1
        self.you = Side(Deal(self.world, self._chance))
        self.fog = Fog(self.world.grid) if self.is_foggy else None
        #: The best run before this round.
        self.best = self.records.best(self.world, self.is_foggy)
        self.rating: Rating | None = None
        self.is_new_best = False
        self._began: float | None = None
        self._ended: float | None = None
        self._look()

    def move(self, action: int) -> None:
        if self.over:
            return
        self._began = self._began or time.monotonic()
        self.you.step(action)
        self._look()
        if self.over:
            self._ended = time.monotonic()
        if self.you.episode.won:
            self.rating = rate(self.you)
            run = Best(self.rating.efficiency, self.seconds, self.you.episode.trail)
            self.is_new_best = self.records.offer(self.world, self.is_foggy, run)

    def _look(self) -> None:
        if self.fog:
            self.fog.look_from(self.you.episode.cell)
