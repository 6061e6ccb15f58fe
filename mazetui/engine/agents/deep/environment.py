"""The engine's batched episodes as a Stable-Baselines3 `VecEnv`."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv

from mazetui.engine.arrays import Array, Ints
from mazetui.engine.episodes import Episodes
from mazetui.engine.memory import Memory, MemoryTable
from mazetui.engine.snapshot import Progress, Walker
from mazetui.engine.world import World


class TrainingEnv(VecEnv):
    """It also keeps the tally of episodes, and follows its first copy for the screen."""

    render_mode = None

    def __init__(self, world: World, memory: Memory, settings: Any, seed: int) -> None:
        self.world, self.memory, self.settings = world, memory, settings
        self.episodes = Episodes(world, memory, settings.envs, np.random.default_rng(seed))
        self.visits = np.zeros(world.cells * memory.states, np.int64)
        self.tally = Progress()
        self.env_steps = 0
        self.novelty = settings.novelty
        self._follow_anew()
        self._no_news: list[dict[str, Any]] = [{}] * settings.envs
        space: spaces.Space[Any] = spaces.Box(0, len(self.visits), (1,), np.int64)
        if settings.encoding == "paper":
            space = spaces.MultiDiscrete([*world.grid.tiles.shape, *[2] * memory.bits])
        super().__init__(settings.envs, space, spaces.Discrete(4))

    @property
    def walker(self) -> Walker:
        return Walker(self._trail.copy(), self._table.bits.copy(), int(self.episodes.live_exits[0]))

    def encode(self, states: Ints) -> Array:
        if self.settings.encoding == "state":
            return states[:, None]
        cells, bits = np.divmod(states, self.memory.states)
        return np.stack([*np.divmod(cells, self.world.grid.cols), *(bits >> b & 1 for b in range(self.memory.bits))], 1)

    def reset(self) -> Array:
        return self.encode(self.episodes.states)

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        episodes, infos = self.episodes, self._no_news
        np.add.at(self.visits, episodes.states, 1)
        self._table.record(self._trail[-1], int(self._actions[0]))
        rewards, ended, timed_out = episodes.step(self._actions)
        self._trail.append(int(episodes.cells[0]))
        self.env_steps += self.num_envs
        if self.novelty:
            rewards = rewards + self.novelty * self._newness() * ~ended
        rewards = rewards * self.settings.reward_scale

        done = ended | timed_out
        if len(over := np.flatnonzero(done)):
            infos, last, won = infos.copy(), self.encode(episodes.states[over]), episodes.won[over].tolist()
            for index, observation in zip(over.tolist(), last, strict=True):
                infos[index] = {"terminal_observation": observation, "TimeLimit.truncated": not ended[index]}
            self.tally = self.tally.after_episodes(won)
            episodes.restart(over)
            if done[0]:
                self._follow_anew()
        return self.encode(episodes.states), rewards.astype(np.float32), done, infos

    def _newness(self) -> Array:
        """With a memory, whether the cell is new in this episode; without one, how rarely it has been met."""
        states = self.episodes.states
        return np.asarray(states % self.memory.states == 0 if self.memory.bits else (1 + self.visits[states]) ** -0.5)

    def count_trial(self, episodes: int, steps: int) -> None:
        self.tally = replace(self.tally, episodes=self.tally.episodes + episodes)
        self.env_steps += steps

    def _follow_anew(self) -> None:
        self._trail, self._table = [int(self.episodes.cells[0])], MemoryTable(self.memory)

    # The rest of the interface is for copies that are objects of their own, which these are not.

    def close(self) -> None:
        pass

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return [getattr(self, method_name)(*args, **kwargs)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs
