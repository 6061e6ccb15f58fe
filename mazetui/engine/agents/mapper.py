"""A model-based learner: it explores, plans on the map that it has made, and freezes the plan."""

import numpy as np

from mazetui.engine.agents.explorer import UNKNOWN, Explorer
from mazetui.engine.agents.stepwise import StepwiseLearner
from mazetui.engine.agents.tour_table import TourFreezer, goal_values
from mazetui.engine.arrays import Array
from mazetui.engine.policy import FrozenPolicy


class Mapper(StepwiseLearner):
    def forget(self) -> None:
        world = self.world
        # The situations that training goes through in turn: the live exits, or a lake's starts.
        turns = len(world.live_exits) * len(world.starts)
        self.explorer = Explorer(world.cells, turns, world.step_limit, world.hides_exit)
        self.explorer.turn[...] = self.progress.episodes % turns

    @property
    def curve_interval(self) -> int:
        """Each point costs a plan, so there are few: one a round of the exits, fewer where holes end episodes."""
        world = self.world
        return max(1, world.open_cells // 50) if world.is_lake else max(1, len(world.live_exits) // 2)

    def choose(self, cell: int, steps: int) -> int:
        return self.explorer.choose(cell, steps)

    def observe(self, cell: int, action: int, after: int, ended: bool, won: bool) -> None:
        self.explorer.observe(cell, action, after, ended, won)

    def end_episode(self) -> bool:
        return self.explorer.end_episode()

    def share_done(self, episodes: int) -> float:
        """A guess, since it cannot know how much is left."""
        expected = self.world.open_cells / 2 if self.world.is_lake else 2 * len(self.explorer.winner) + 2
        return episodes / (episodes + expected / 2)

    def freeze(self) -> FrozenPolicy:
        world, memory, moves = self.world, self.plan.memory, self.explorer.known_moves
        exits = np.flatnonzero(self.explorer.exits).tolist()
        if world.hides_exit:
            return TourFreezer(moves, world.starts[0], exits, memory, world.step_limit).freeze()
        return FrozenPolicy(memory, np.repeat(goal_values(moves, exits, world.is_lake), memory.states, axis=0))

    def knowledge(self) -> dict[str, Array]:
        return self.explorer.arrays()

    def recall(self) -> None:
        explorer = self.explorer
        cells = np.concatenate([explorer.moves.ravel(), explorer.winner])
        if cells.min() < UNKNOWN or cells.max() >= self.world.cells or not 0 <= explorer.turn < len(explorer.winner):
            raise ValueError("the mapper's map is out of range")
        explorer.forget_route()
