"""The exact optimum of a world, which every score is shown beside."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from mazetui.engine import chances, tours
from mazetui.engine.arrays import Ints
from mazetui.engine.errors import MazetuiError
from mazetui.engine.routes import UNREACHABLE, Router
from mazetui.engine.world import World

#: Touring needs one search of the map for each candidate exit.
MOST_EXIT_CELLS = 100_000_000


@dataclass(frozen=True, eq=False)
class Solution:
    """The best that can be done in a world. Each figure is worked out when first asked for."""

    world: World

    @cached_property
    def router(self) -> Router:
        return Router(self.world.moves)

    @cached_property
    def shortest(self) -> list[int | None]:
        """Steps from the (nearest) start to each exit."""
        steps = self.router.distances(self.world.starts)[self.world.exits]
        return [None if count == UNREACHABLE else count for count in steps.tolist()]

    @cached_property
    def to_nearest_exit(self) -> Ints:
        return self.router.distances(self.world.exits)

    @cached_property
    def legs(self) -> Ints:
        """Steps between the start (place 0) and the candidate exits (places 1, 2, ...)."""
        world = self.world
        if len(world.exits) * world.cells > MOST_EXIT_CELLS:
            raise MazetuiError(
                f"A map of this size can have at most {MOST_EXIT_CELLS // world.cells} candidate exits; "
                f"this one has {len(world.exits)}."
            )
        legs = np.zeros((len(world.exits) + 1,) * 2, np.int64)
        legs[0, 1:] = np.array(self.shortest)
        for place, cell in enumerate(world.exits[:-1], 1):
            legs[place, place:] = self.router.distances([cell])[world.exits[place - 1 :]]
        return legs + legs.T

    @cached_property
    def _places(self) -> list[int]:
        return tours.best_order(self.legs)

    @property
    def order(self) -> list[int]:
        """The candidate exits in the order of the best tour."""
        return [self.world.exits[place - 1] for place in self._places]

    @property
    def arrivals(self) -> list[int]:
        """The step at which the best tour reaches each exit of `order`."""
        return tours.arrivals(self.legs, self._places)

    @property
    def exact(self) -> bool:
        return not self.world.hides_exit or len(self.world.exits) <= tours.MOST_EXITS_SOLVED_EXACTLY

    @cached_property
    def optimal_steps(self) -> int | None:
        """The least total over the candidate exits, or the steps to the nearest goal."""
        if self.world.hides_exit:
            return None if None in self.shortest else sum(self.arrivals)
        return min((steps for steps in self.shortest if steps is not None), default=None)

    @cached_property
    def optimal_success(self) -> float:
        if self.world.slips:
            return chances.best_success(self.world)
        steps = self.to_nearest_exit[self.world.starts]
        return float(((steps != UNREACHABLE) & (steps <= self.world.step_limit)).mean())

    @property
    def optimum(self) -> float:
        """What a score is compared with: success on a lake, steps in a maze."""
        return self.optimal_success if self.world.is_lake else self.optimal_steps or 0

    def route(self, start: int | None = None) -> list[int]:
        """The cells of the best walk, from the start on. On ice it takes no account of slips."""
        route = [self.world.starts[0] if start is None else start]
        if not self.world.hides_exit:
            return route + self.router.path(route[0], self.to_nearest_exit)
        for cell in self.order:
            route += self.router.path(route[-1], self.router.distances([cell]))
        return route

    def check_reachable(self) -> None:
        world = self.world
        for cell, steps in zip(world.exits, self.shortest, strict=True):
            if steps is None:
                raise MazetuiError(
                    f"The exit at {world.grid.label(cell)} of {world.name} cannot be reached from the start."
                )
        for cell in world.starts if len(world.starts) > 1 else ():
            if self.to_nearest_exit[cell] == UNREACHABLE:
                raise MazetuiError(f"No goal can be reached from the start at {world.grid.label(cell)}.")

    def to_json(self) -> dict[str, Any]:
        world = self.world
        best = "optimal_success" if world.is_lake else "optimal_steps"
        report = {
            "name": world.name,
            "rows": world.grid.rows,
            "cols": world.grid.cols,
            "open_cells": world.open_cells,
            "starts": [list(world.grid.position(cell)) for cell in world.starts],
            "exits": [list(world.grid.position(cell)) for cell in world.exits],
            "shortest": self.shortest,
            "step_limit": world.step_limit,
            "exact": self.exact,
            best: getattr(self, best),
        }
        if world.hides_exit and self.optimal_steps is not None:
            report["order"] = [list(world.grid.position(cell)) for cell in self.order]
            report["arrivals"] = self.arrivals
        return report


@lru_cache(maxsize=4)
def solve(world: World) -> Solution:
    return Solution(world)
