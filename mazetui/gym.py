"""Every world as a Gymnasium environment: `gymnasium.make("mazetui.gym:Maze-v0", maze="cross")`."""

from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from mazetui.engine.arrays import Array, Bytes
from mazetui.engine.catalog import Maze, load_world
from mazetui.engine.episode import Episode
from mazetui.engine.episodes import Episodes
from mazetui.engine.errors import MazetuiError
from mazetui.engine.grid import TILES
from mazetui.engine.memory import Memory, MemoryTable, find_memory
from mazetui.engine.world import World

_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
_COLOURS = np.zeros((256, 3), np.uint8)
_COLOURS[list(f"{TILES}@".encode())] = [
    (72, 86, 100),
    (22, 25, 32),
    (190, 222, 240),
    (130, 140, 155),
    (240, 176, 48),
    (47, 199, 155),
    (0, 0, 0),
    (0, 114, 178),
]
_PICTURE_SIDE = 256


class MazeEnv(gymnasium.Env[Any, Any]):
    """The observation is `cell * memory_states + bits`. The live exit rotates, and is never shown."""

    metadata = _METADATA

    def __init__(
        self, maze: Maze = "cross", memory: str | None = None, render_mode: str | None = None, **rules: Any
    ) -> None:
        """`rules` are the keywords of `mazetui.load_world`."""
        self.world, self.memory = _set_up(maze, memory, render_mode, rules)
        self.render_mode = render_mode
        self.observation_space = Discrete(self.world.cells * self.memory.states)
        self.action_space = Discrete(4)
        self.nrow, self.ncol = self.world.grid.tiles.shape
        self.desc = self.world.grid.tiles.view("S1")
        self._episode, self._table, self._number = Episode(self.world), MemoryTable(self.memory), -1
        self._chances: list[float] = self.world.turn_chances.tolist()

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        world = self.world
        self._number = self._number + 1 if seed is None else seed
        # One draw here and one at each step, as in FrozenLake, so that a seed gives the same episodes.
        start = world.starts[int(self.np_random.random() * len(world.starts))]
        self._episode = Episode(world, world.live_exits[self._number % len(world.live_exits)], start)
        self._table.bits = {}
        return self._table.state(start), {"prob": 1}

    def step(self, action: Any) -> tuple[int, float, bool, bool, dict[str, Any]]:
        episode, world, action = self._episode, self.world, int(action)
        if not 0 <= action < 4:
            raise ValueError(f"An action is 0 (left), 1 (down), 2 (right) or 3 (up), not {action}.")
        reward = 0.0
        if not episode.ended:
            if self.memory.bits:
                self._table.record(episode.cell, action)
            reward = episode.step(action, self.np_random.random() if world.slips else 0.5)
        state = self._table.state(episode.cell) if self.memory.bits else episode.cell
        chance = self._chances[episode.direction == action]
        return state, reward, episode.ended, len(episode.actions) >= world.step_limit, {"prob": chance}

    def render(self) -> Any:
        return _render(self.world, self._episode.cell, self.render_mode)

    @property
    def s(self) -> int:
        return self._table.state(self._episode.cell)

    @cached_property
    def P(self) -> dict[int, dict[int, list[tuple[float, int, float, bool]]]]:
        """FrozenLake's table of transitions, for dynamic programming."""
        world = self.world
        if world.hides_exit or self.memory.bits:
            raise AttributeError("P exists only where the cell is the whole state: no hidden exit, no memory.")

        def transitions(cell: int, outcomes: list[int]) -> list[tuple[float, int, float, bool]]:
            if world.ends[cell]:
                return [(1.0, cell, 0.0, True)]
            possible = zip(self._chances, outcomes, strict=True)
            return [(p, after, world.rewards.item(after), world.ends.item(after)) for p, after in possible if p]

        by_cell = enumerate(world.outcomes().tolist())
        return {cell: {a: transitions(cell, each) for a, each in enumerate(moves)} for cell, moves in by_cell}


class MazeVectorEnv(VectorEnv[Any, Any, Any]):
    """Many copies in arrays. As in Gymnasium's own, a copy that has ended restarts at the next step."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        maze: Maze = "cross",
        memory: str | None = None,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        rules.setdefault("step_limit", rules.pop("max_episode_steps", None))
        self.world, self.memory = _set_up(maze, memory, render_mode, rules)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = Discrete(self.world.cells * self.memory.states)
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes = Episodes(self.world, self.memory, self.num_envs, self.np_random)
        self._over = np.zeros(0, np.intp)
        return self._episodes.states, {}

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        actions, over = np.asarray(actions), self._over
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu" or (actions >> 2).any():
            raise ValueError(f"Expected {self.num_envs} actions, each a whole number from 0 to 3.")
        rewards, ended, timed_out = self._episodes.step(actions.astype(np.intp, copy=False))
        if len(over):
            self._episodes.restart(over)
            rewards[over] = ended[over] = timed_out[over] = 0
        self._over = np.flatnonzero(ended | timed_out)
        return self._episodes.states, rewards, ended, timed_out, {}

    def render(self) -> Any:
        return tuple(_render(self.world, cell, self.render_mode) for cell in self._episodes.cells.tolist())


def _set_up(maze: Maze, memory: str | None, render_mode: str | None, rules: dict[str, Any]) -> tuple[World, Memory]:
    if render_mode not in (None, "ansi", "rgb_array"):
        raise MazetuiError(f"render_mode must be ansi or rgb_array, not {render_mode!r}.")
    world = load_world(maze, **rules)
    return world, find_memory(memory) if memory else world.default_memory


def _render(world: World, cell: int, mode: str | None) -> str | Bytes | None:
    grid = world.grid.painted({cell: ord("@")})
    if mode == "ansi":
        return "\n".join([*grid.lines, ""])
    scale = max(1, _PICTURE_SIDE // max(grid.tiles.shape))
    return _COLOURS[grid.tiles].repeat(scale, 0).repeat(scale, 1) if mode else None


gymnasium.register("Maze-v0", "mazetui.gym:MazeEnv", vector_entry_point="mazetui.gym:MazeVectorEnv")
