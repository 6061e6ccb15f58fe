"""The Gymnasium environments beside `FrozenLake8x8-v1`, all through `gymnasium.make`."""

import time
from typing import Any

import gymnasium
import numpy as np

from benchmarks.table import header, row

ID = "mazetui.gym:Maze-v0"


def single_rate(env: Any, steps: int = 200_000) -> float:
    actions = np.random.default_rng(0).integers(0, 4, steps).tolist()
    env.reset(seed=0)
    began = time.perf_counter()
    for action in actions:
        _, _, ended, timed_out, _ = env.step(action)
        if ended or timed_out:
            env.reset()
    return steps / (time.perf_counter() - began)


def vector_rate(env: Any, steps: int = 3000) -> float:
    actions = np.random.default_rng(0).integers(0, 4, (steps, env.num_envs))
    env.reset(seed=0)
    began = time.perf_counter()
    for batch in actions:
        env.step(batch)
    return actions.size / (time.perf_counter() - began)


def main() -> None:
    header("Environment", "Single, times FrozenLake8x8-v1", "1,024 copies, times FrozenLake8x8-v1")
    theirs = single_rate(gymnasium.make("FrozenLake8x8-v1"))
    for options in (
        {"maze": "lake-8x8", "slippery": True},
        {"maze": "complex-looped"},
        {"maze": "random:201x201:1:exits=4"},
    ):
        rates = single_rate(gymnasium.make(ID, **options)), vector_rate(gymnasium.make_vec(ID, 1024, **options))
        row(f"`{options['maze']}`", *(f"{rate / theirs:.1f}" for rate in rates))
