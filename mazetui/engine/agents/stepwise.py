"""The training loop for learners written in plain Python, which see the world only through `observe`."""

import random
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from mazetui.engine.agents.learner import Learner, check_table_size
from mazetui.engine.agents.registry import Plan
from mazetui.engine.arrays import Array, expect
from mazetui.engine.episode import Episode
from mazetui.engine.memory import MemoryTable
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.snapshot import Mind, Progress, Walker
from mazetui.engine.steps import Choice, StepReport
from mazetui.engine.world import World


class StepwiseLearner(Learner):
    def __init__(self, world: World, plan: Plan) -> None:
        super().__init__(world, plan)
        states = world.cells * plan.memory.states
        check_table_size(world, plan, 80 * states)
        self._visits = np.zeros(states, np.int64)
        self._done = Progress()
        self._chance = random.Random(plan.seed)
        self._episode, self._table, self._under_way = Episode(world), MemoryTable(plan.memory), False
        self._frozen: FrozenPolicy | None = None
        self._driven: int | None = None
        self.forget()

    @abstractmethod
    def choose(self, cell: int, steps: int) -> int:
        """The action for `cell`, after `steps` steps of this episode."""

    @abstractmethod
    def observe(self, cell: int, action: int, after: int, ended: bool, won: bool) -> None: ...

    @abstractmethod
    def end_episode(self) -> bool:
        """Returns whether there is nothing left to learn."""

    @abstractmethod
    def freeze(self) -> FrozenPolicy: ...

    @abstractmethod
    def forget(self) -> None:
        """Know nothing: called at the start, and when the world has changed."""

    @abstractmethod
    def knowledge(self) -> dict[str, Array]:
        """Its own arrays, not copies: restoring writes into them."""

    def recall(self) -> None:
        """Called once `knowledge` has been written into. Raises `ValueError` if that is out of range."""

    @property
    def progress(self) -> Progress:
        return replace(self._done, env_steps=self._done.env_steps + self._under_way * self._episode.steps)

    def advance(self, steps: int, pause_at: int) -> int:
        for taken in range(1, steps + 1):
            if not self._under_way:
                self._begin()
            episode = self._episode
            cell = episode.cell
            action = self.choose(cell, episode.steps) if self._driven is None else self._driven
            self._visits[self._table.state(cell)] += 1
            self._table.record(cell, action)
            episode.step(action, self._chance.random())
            self.observe(cell, action, episode.cell, episode.ended, episode.ended and episode.won)
            if episode.ended or episode.timed_out:
                self._end()
                if self.is_due(pause_at):
                    return taken
        return steps

    def explained_step(self, action: int | None, pause_at: int) -> StepReport:
        self._driven = action
        self.advance(1, pause_at)
        self._driven, episode = None, self._episode
        chose = Choice.PLANNED if action is None else Choice.DRIVEN
        note = "It notes where the move led, and plans anew when the episode ends."
        return StepReport(episode.trail[-2], episode.actions[-1], episode.cell, chose, note=note)

    def reconfigure(self, world: World, plan: Plan) -> None:
        """It is not told what changed, so it maps the world again."""
        self._done = replace(self.progress, finished=False, fraction=0)
        self.world, self.plan, self._under_way = world, plan, False
        self.forget()

    def mind(self) -> Mind:
        frozen = self._frozen = self._frozen or self.freeze()
        episode = self._episode
        walker = Walker(episode.trail.copy(), self._table.bits.copy(), episode.live_exit, not self._under_way)
        return Mind(frozen, frozen, self._visits.copy(), walker)

    def state(self) -> dict[str, Array]:
        done = self.progress
        counts = np.array([done.episodes, done.env_steps, done.wins, done.recent], np.uint64)
        return {name: array.copy() for name, array in self._arrays().items()} | {"counts": counts}

    def restore(self, state: Mapping[str, Array]) -> None:
        """The episode that was under way starts again."""
        for name, array in self._arrays().items():
            array[...] = expect(state, name, array.dtype, array.shape)
        episodes, env_steps, wins, recent = expect(state, "counts", np.uint64, (4,)).tolist()
        self._done = Progress(episodes=episodes, lessons=episodes, env_steps=env_steps, wins=wins, recent=recent)
        self._under_way, self._frozen = False, None
        self._chance.seed(self.plan.seed + (episodes << 32))
        self.recall()

    def _arrays(self) -> dict[str, Array]:
        return self.knowledge() | {"visits": self._visits}

    def _begin(self) -> None:
        world, count = self.world, self._done.episodes
        live_exit, start = world.live_exits[count % len(world.live_exits)], world.starts[count % len(world.starts)]
        self._episode, self._table, self._under_way = (
            Episode(world, live_exit, start),
            MemoryTable(self.plan.memory),
            True,
        )

    def _end(self) -> None:
        done = self.progress.after_episodes([self._episode.won])
        finished = self.end_episode() or done.episodes >= self.plan.settings.episodes
        self._done = replace(done, finished=finished, fraction=1 if finished else self.share_done(done.episodes))
        self._under_way, self._frozen = False, None

    def share_done(self, episodes: int) -> float:
        return float(episodes / self.plan.settings.episodes)
