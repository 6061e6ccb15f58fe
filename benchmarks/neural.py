"""Neural learners: time to the optimum beside stock SB3, and table memory against an LSTM. Takes ten minutes."""

import itertools
import math
import statistics
import time
from typing import Any

import gymnasium
import stable_baselines3
import torch
from stable_baselines3.common.logger import Logger

import mazetui
from benchmarks.table import header, row

AGENTS = ("ppo", "a2c", "dqn")
STOCK_SECONDS = 20
LSTM_STEPS = 200_000


def until(maze: str, agent: str, seed: int, good: float, **options: Any) -> tuple[float, mazetui.Save]:
    """Seconds of training until the frozen score is `good`, or infinity."""
    is_lake = maze.startswith("lake")

    def is_good(value: float) -> bool:
        return value >= good if is_lake else value <= good

    result = mazetui.train(
        maze, agent=agent, seed=seed, callback=lambda run: not is_good(run.curve.points["frozen"][-1]), **options
    )
    return result.train_seconds if is_good(result.score.value) else math.inf, result


def stock_seconds(agent: str, seed: int) -> float:
    """SB3 as it comes, on the Gymnasium environment. Checking its policy is not timed."""
    model = getattr(stable_baselines3, agent.upper())("MlpPolicy", gymnasium.make("mazetui.gym:Maze-v0"), seed=seed)
    model.set_logger(Logger(None, []))
    began, solved = time.perf_counter(), math.inf

    def check(*_: object) -> bool:
        nonlocal began, solved
        now = time.perf_counter()
        if model.num_timesteps % 512 == 0:
            actions = model.predict(torch.arange(49 * 16).numpy(), deterministic=True)[0]
            solved = now - began if mazetui.freeze(actions.__getitem__, "cross").score.is_optimal else math.inf
            began += time.perf_counter() - now
        return solved == math.inf and now - began < STOCK_SECONDS

    model.learn(100_000, check)
    return solved


def against_stock() -> None:
    torch.set_num_threads(1)
    header(
        "Agent",
        "Seeds of 10 that reach 32",
        "Median s",
        "Stock SB3, median s of 3 seeds",
        "Times sooner",
        "Plain lakes solved",
    )
    for agent in AGENTS:
        ours = [until("cross", agent, seed, 32)[0] for seed in range(10)]
        median, stock = statistics.median(ours), statistics.median(stock_seconds(agent, seed) for seed in range(3))
        over, stock = "over " * (stock == math.inf), min(stock, STOCK_SECONDS)
        lakes = sum(until(lake, agent, 0, 1)[0] < math.inf for lake in ("lake-4x4", "lake-8x8"))
        solved = sum(map(math.isfinite, ours))
        row(f"`{agent}`", solved, f"{median:.2f}", f"{over}{stock:.1f}", f"{over}{stock / median:.0f}", f"{lakes} of 2")


def against_lstm() -> None:
    header("Maze", "Optimum", "PPO + direction memory", "LSTM")
    for maze in mazetui.BUILT_IN[:5]:
        optimum = mazetui.solve(maze).optimum
        results = (until(maze, agent, 0, optimum, steps=LSTM_STEPS)[1] for agent in ("ppo", "lstm"))
        row(f"`{maze}`", optimum, *(f"{r.score.value:,} in {r.train_seconds:.1f} s" for r in results))


def complex_looped() -> None:
    header("Agent", "Seed", "Exits found", "Score then", "Seconds to find all four")
    for agent, seed in itertools.product(("ppo", "dqn"), range(3)):
        # A missed exit costs the step limit, so any score below that has found them all.
        seconds, result = until("complex-looped", agent, seed, 499, time_limit=300)
        row(f"`{agent}`", seed, result.score.exits_found, result.score.total_steps, f"{seconds:.0f}")


def main() -> None:
    for table in (against_stock, against_lstm, complex_looped):
        table()
        print()
