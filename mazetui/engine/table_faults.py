"""The usual mistakes behind a Frozen Lake table that was trained elsewhere, read from its values and its play."""

import numpy as np

from mazetui.engine.memory import NO_MEMORY
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.score import LakeScore, Score, score
from mazetui.engine.solve import solve
from mazetui.engine.walks import Walk
from mazetui.engine.world import ACTION_NAMES, SLIPPERY, World

# A move that always reaches the goal is worth about 1. On slippery ice none is worth this much for long.
_SURE_WIN = 0.95
_WORTH_MENTIONING = 0.1


def table_fault(world: World, table: FrozenPolicy, scored: Score) -> str | None:
    if not np.ptp(table.values):
        return (
            "Every value in the table is the same, so the goal was never reached in training. "
            "Break ties at random (argmax always picks left), and explore for longer."
        )
    if not world.is_lake or table.memory != NO_MEMORY:
        return None
    # A frozen function or a list of actions has marks for values, and they tell nothing of its training.
    has_values = not np.array_equal(table.values, np.eye(4)[table.actions])
    fault = _wrong_ice(world, table, scored, has_values)
    if fault or not has_values:
        return fault
    return _tied_in_a_loop(world, table) or _mostly_unlearned(world, table)


def _wrong_ice(world: World, table: FrozenPolicy, scored: Score, has_values: bool) -> str | None:
    other = World(world.grid, 1 if world.slips else SLIPPERY, world.step_limit)
    there = score(other, table)
    assert isinstance(there, LakeScore)
    if not world.slips and there.success > scored.value + _WORTH_MENTIONING:
        return (
            f"It wins {there.success:.0%} of the time on slippery ice, which is Gymnasium's default. "
            "If it was trained there, add --slippery."
        )
    is_sure = not has_values or table.values.max() >= _SURE_WIN
    if world.slips and is_sure and there.success == 1 and there.steps == solve(other).optimal_steps:
        return (
            "It looks trained without slip: there it always wins, by a shortest path. "
            "Train it with is_slippery=True, or score it without --slippery."
        )
    return None


def _tied_in_a_loop(world: World, table: FrozenPolicy) -> str | None:
    walk = Walk(world, table.fresh()).finish()
    cell = walk.episode.cell
    values = table.values[cell]
    if not walk.loops or (values == values.max()).sum() < 2:
        return None
    tie = f"It loops at {world.grid.label(cell)}, where moves tie and argmax picks {ACTION_NAMES[table.actions[cell]]}"
    if values.max() > 0:
        return f"{tie}. If its discount was 1, a detour was worth as much as the way on: use 0.99."
    return f"{tie}. No win has reached that cell's values: break ties at random, and explore for longer."


def _mostly_unlearned(world: World, table: FrozenPolicy) -> str | None:
    values = table.values[~world.ends & (world.moves != np.arange(world.cells)[:, None]).any(1)]
    if 2 * (untouched := int((values == 0).sum())) <= values.size:
        return None
    return (
        f"{untouched} of its {values.size} values are still 0: it stopped exploring before it had learned those moves. "
        "Let epsilon fall more slowly, and break ties at random."
    )
