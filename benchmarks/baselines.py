"""What the engine is timed against."""

import time
from functools import cache

import gymnasium
import numpy as np


@cache
def gymnasium_rate(steps: int = 100_000) -> float:
    """Steps a second of Q-learning as courses teach it: a NumPy table over `FrozenLake8x8-v1`."""
    env, chance = gymnasium.make("FrozenLake8x8-v1"), np.random.default_rng(1)
    table = np.zeros((64, 4))
    here, _ = env.reset(seed=1)
    began = time.perf_counter()
    for _ in range(steps):
        action = int(chance.integers(4) if chance.random() < 0.3 else np.argmax(table[here]))
        there, reward, ended, timed_out, _ = env.step(action)
        target = float(reward) + (0 if ended else 0.99 * np.max(table[there]))
        table[here, action] += 0.1 * (target - table[here, action])
        here = env.reset()[0] if ended or timed_out else there
    return steps / (time.perf_counter() - began)
