"""How good a player is: exactly wherever the world allows, and always beside the optimum."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from mazetui.engine import chances
from mazetui.engine.memory import NO_MEMORY
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.solve import solve
from mazetui.engine.text import number
from mazetui.engine.walks import Walk
from mazetui.engine.world import World

SAMPLES = 4000
# Sampling stops early on large maps, once this many steps a sample have been walked on average.
_STEPS_PER_SAMPLE = 250


@dataclass(frozen=True, kw_only=True)
class _Common:
    exact: bool
    step_limit: int
    policy_sha256: str | None
    #: The standard error of a sampled score.
    stderr: float | None

    def to_json(self) -> dict[str, Any]:
        optional = ("stderr", "steps")
        return {key: value for key, value in asdict(self).items() if value is not None or key not in optional}


@dataclass(frozen=True, kw_only=True)
class MazeScore(_Common):
    total_steps: float
    steps_per_exit: list[float]
    exits_found: int
    optimal_steps: int | None

    @property
    def value(self) -> float:
        return self.total_steps

    @property
    def finds_all(self) -> bool:
        return self.exits_found == len(self.steps_per_exit)

    @property
    def is_optimal(self) -> bool:
        return self.finds_all and self.total_steps <= (self.optimal_steps or 0)


@dataclass(frozen=True, kw_only=True)
class LakeScore(_Common):
    success: float
    optimal_success: float
    #: Without slip: steps to the goal (the mean over starts), where a failure counts the step limit.
    steps: float | None

    @property
    def value(self) -> float:
        return self.success

    @property
    def finds_all(self) -> bool:
        return self.success > 0

    @property
    def is_optimal(self) -> bool:
        return self.success >= self.optimal_success - 1e-9 and self.finds_all


Score = MazeScore | LakeScore


def score(world: World, player: Player, samples: int = SAMPLES) -> Score:
    sha256 = player.sha256 if isinstance(player, FrozenPolicy) else None
    return (_score_lake if world.is_lake else _score_maze)(world, player, samples, sha256)


def format_score(world: World, value: float) -> str:
    return f"{value:.1%}" if world.is_lake else number(value)


def gap(world: World, value: float, optimum: float) -> float:
    """How far `value` falls short, as a share of the optimum."""
    return (optimum - value if world.is_lake else value - optimum) / optimum if optimum else 0.0


def stated_gap(world: World, value: float, finds_all: bool) -> float | None:
    """The gap to show, or None where a low step limit makes failure look no worse than the optimum."""
    short = gap(world, value, solve(world).optimum)
    return short if short > 0 or finds_all else None


def _score_maze(world: World, player: Player, samples: int, sha256: str | None) -> MazeScore:
    # A player cannot tell which exit is live, so one tour holds its episode for each of them.
    tours = np.array([_arrivals(walk) for walk in _walks(world, player, samples if player.is_random else 1)])
    steps = np.minimum(tours, world.step_limit)
    solution = solve(world)
    return MazeScore(
        total_steps=_plain(steps.sum(1).mean()),
        steps_per_exit=[_plain(mean) for mean in steps.mean(0)],
        exits_found=int((np.isfinite(tours).mean(0) >= 0.5).sum()),
        optimal_steps=solution.optimal_steps,
        exact=solution.exact and not player.is_random,
        step_limit=world.step_limit,
        policy_sha256=sha256,
        stderr=_stderr(steps.sum(1).tolist()) if player.is_random else None,
    )


def _score_lake(world: World, player: Player, samples: int, sha256: str | None) -> LakeScore:
    steps = stderr = None
    if world.slips and isinstance(player, FrozenPolicy) and player.memory == NO_MEMORY:
        success = chances.policy_success(world, player.actions)
    else:
        sampled = world.slips or player.is_random
        arrivals = [_arrivals(walk)[0] for walk in _walks(world, player, samples if sampled else 1)]
        wins = [float(math.isfinite(arrival)) for arrival in arrivals]
        success = sum(wins) / len(wins)
        stderr = _stderr(wins) if sampled else None
        steps = None if world.slips else _plain(np.minimum(arrivals, world.step_limit).mean())
    return LakeScore(
        success=success,
        optimal_success=solve(world).optimal_success,
        steps=steps,
        exact=stderr is None,
        step_limit=world.step_limit,
        policy_sha256=sha256,
        stderr=stderr,
    )


def _walks(world: World, player: Player, samples: int) -> Iterator[Walk]:
    """Finished walks from every start in turn, each with its own fixed seed."""
    count = steps = 0
    while count < samples and (count < 2 or steps < samples * _STEPS_PER_SAMPLE):
        for start in world.starts:
            walk = Walk(world, player, start=start, seed=count).finish()
            count, steps = count + 1, steps + walk.episode.steps
            yield walk


def _arrivals(walk: Walk) -> list[float]:
    world = walk.episode.world
    if world.hides_exit:
        return [walk.arrivals.get(cell, math.inf) for cell in world.exits]
    return [walk.episode.steps if walk.episode.won else math.inf]


def _stderr(samples: list[float]) -> float:
    return float(np.std(samples, ddof=1) / math.sqrt(len(samples)))


def _plain(value: float) -> float:
    """A whole number as an int, so that JSON shows 32 and not 32.0."""
    return int(value) if float(value).is_integer() else float(value)
