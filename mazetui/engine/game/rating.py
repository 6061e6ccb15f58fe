"""Judging a finished round. A hidden exit is luck, so what counts is the search."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mazetui.engine import chances, tours
from mazetui.engine.arrays import Floats
from mazetui.engine.game.rounds import Side
from mazetui.engine.solve import solve
from mazetui.engine.world import World

MOST_STARS = 3


@dataclass(frozen=True)
class Rating:
    #: 1 for a perfect search.
    efficiency: float

    @property
    def stars(self) -> int:
        return 1 + (self.efficiency >= 0.8) + (self.efficiency >= 0.995)

    def __str__(self) -> str:
        return f"{'★' * self.stars}{'☆' * (MOST_STARS - self.stars)} {self.efficiency:.0%}"


def rate(side: Side) -> Rating:
    """The rating of a walk that has won."""
    episode = side.episode
    world, solution = episode.world, solve(episode.world)
    if world.slips:
        return Rating(_quality_of_moves(side))
    if not world.hides_exit:
        return Rating(int(solution.to_nearest_exit[episode.trail[0]]) / episode.steps)
    # The walk goes on, as well as possible, through the candidates that it has not tried.
    untried = [cell for cell in world.exits if cell not in side.arrivals]
    places = [world.exits.index(cell) + 1 for cell in (episode.cell, *untried)]
    legs = solution.legs[np.ix_(places, places)]
    later = [episode.steps + arrival for arrival in tours.arrivals(legs, tours.best_order(legs))]
    return Rating(min(1.0, solution.optimum / (sum(side.arrivals.values()) + sum(later))))


def _quality_of_moves(side: Side) -> float:
    """Steps on slippery ice are luck too. Each move keeps the share of the best move's chance that it had."""
    episode = side.episode
    values = _ice_values(episode.world)[episode.trail[:-1]]
    best, made = values.max(1), values[np.arange(episode.steps), episode.actions]
    return float(np.prod(np.divide(made, best, out=np.ones_like(best), where=best > 0)))


@lru_cache(maxsize=2)
def _ice_values(world: World) -> Floats:
    return chances.discounted_values(world, chances.fitting_discount(world))
