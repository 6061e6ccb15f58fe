"""Exact chances of reaching the goal on slippery ice, by dynamic programming over the step limit."""

from collections.abc import Callable

import numpy as np

from mazetui.engine.arrays import Floats, Ints
from mazetui.engine.errors import MazetuiError
from mazetui.engine.world import TURNS, World

MOST_CELL_STEPS = 2_000_000_000
_CHECK_EVERY = 64


def best_success(world: World) -> float:
    """The most that any policy can reach, even one that knows the time left."""
    backup = _action_values(world)
    return _success(world, lambda chance: backup(chance).max(0))


def policy_success(world: World, actions: Ints) -> float:
    """The success of taking `actions[cell]` in every cell."""
    outcomes = world.outcomes()[np.arange(world.cells), actions]
    return _success(world, lambda chance: chance.take(outcomes).dot(world.turn_chances))


def fitting_discount(world: World) -> float:
    """A discount under which value iteration takes about as much care as the step limit allows."""
    return 1 - 0.4 / world.step_limit


def discounted_values(world: World, gamma: float) -> Floats:
    """Value iteration: `values[cell, action]` when the goal is worth `gamma` less for each step."""
    backup = _action_values(world)
    worth = _iterate(world, lambda worth: np.where(world.ends, worth, gamma * backup(worth).max(0)), 10)
    return backup(worth).T


def _action_values(world: World) -> Callable[[Floats], Floats]:
    """A function from the worth of each cell to that of each action and cell."""
    mix = np.zeros((4, 4))
    np.put_along_axis(mix, TURNS.astype(np.intp), world.turn_chances[None], axis=1)
    intended = np.ascontiguousarray(world.outcomes()[:, :, 1].T)
    return lambda worth: mix.dot(worth.take(intended))


def _success(world: World, one_more_step: Callable[[Floats], Floats]) -> float:
    return min(1.0, float(_iterate(world, one_more_step)[world.starts].mean()))


def _iterate(world: World, one_more_step: Callable[[Floats], Floats], horizons: int = 1) -> Floats:
    if world.cells * world.step_limit > MOST_CELL_STEPS:
        raise MazetuiError(
            f"On slippery ice, cells times the step limit may be at most {MOST_CELL_STEPS:,}. "
            f"Use a smaller lake, or --step-limit {MOST_CELL_STEPS // world.cells}."
        )
    worth = world.wins.astype(np.float64)
    for step in range(1, horizons * world.step_limit + 1):
        worth, before = one_more_step(worth), worth
        # Relative, because a far start's chance is tiny and still growing long after the rest settle.
        if step % _CHECK_EVERY == 0 and (np.abs(worth - before) <= 1e-14 * worth).all():
            break
    return worth
