"""The mapper on slippery ice: it counts where each move leads, and runs value iteration on the counts."""

import numpy as np

from mazetui.engine.agents.stepwise import StepwiseLearner
from mazetui.engine.arrays import Array, Floats
from mazetui.engine.chances import fitting_discount
from mazetui.engine.policy import FrozenPolicy

_OUTCOMES = 3
# Planning may take this many look-ups for each real step, so that its cost follows the walking.
_LOOKUPS_PER_STEP = 400
_SWEEPS = 30


class IceMapper(StepwiseLearner):
    def forget(self) -> None:
        world = self.world
        #: For each cell and action, the cells that it has led to and how often.
        self.outcomes = np.zeros((world.cells, 4, _OUTCOMES), np.intp)
        self.counts = np.zeros((world.cells, 4, _OUTCOMES))
        #: What ending in each cell paid, or NaN where no episode has ended.
        self.payoffs = np.full(world.cells, np.nan)
        #: What each cell may be worth, given the benefit of the doubt.
        self.hopeful = np.ones(world.cells)
        self._gamma = fitting_discount(world)
        self._credit = 0
        self.recall()

    def choose(self, cell: int, steps: int) -> int:
        return self._actions[cell]

    def observe(self, cell: int, action: int, after: int, ended: bool, won: bool) -> None:
        outcomes, counts = self.outcomes[cell, action], self.counts[cell, action]
        met = outcomes.tolist()
        slot = met.index(after) if after in met and counts[met.index(after)] else int(counts.argmin())
        outcomes[slot] = after
        counts[slot] += 1
        self._credit += _LOOKUPS_PER_STEP
        if ended:
            self.payoffs[after] = won

    def end_episode(self) -> bool:
        if self._credit >= _SWEEPS * self.world.cells:
            self._credit = 0
            self.recall()
        return False

    def freeze(self) -> FrozenPolicy:
        values = self._iterate(np.zeros(self.world.cells), doubt=0, sweeps=2 * self.world.step_limit)
        return FrozenPolicy(self.plan.memory, np.repeat(values, self.plan.memory.states, axis=0))

    def knowledge(self) -> dict[str, Array]:
        return {name: getattr(self, name) for name in ("outcomes", "counts", "payoffs", "hopeful")}

    def recall(self) -> None:
        if self.outcomes.min() < 0 or self.outcomes.max() >= self.world.cells:
            raise ValueError("the mapper's map is out of range")
        self._actions: list[int] = self._iterate(self.hopeful, doubt=1, sweeps=_SWEEPS).argmax(1).tolist()

    def _iterate(self, worth: Floats, doubt: float, sweeps: int) -> Floats:
        """Value iteration, in place. Each move is credited with `doubt` imagined tries that won."""
        tries = np.maximum(self.counts.sum(2) + doubt, 1)
        # Cells go last, because NumPy is slow over short axes.
        chances = np.ascontiguousarray((self._gamma * self.counts / tries[..., None]).T)
        bonus, outcomes = np.ascontiguousarray((doubt / tries).T), np.ascontiguousarray(self.outcomes.T)
        ends = np.flatnonzero(~np.isnan(self.payoffs))
        for _ in range(sweeps):
            worth[ends] = self.payoffs[ends]
            values: Floats = (chances * worth.take(outcomes)).sum(0) + bonus
            values.max(0, out=worth)
        return values.T
