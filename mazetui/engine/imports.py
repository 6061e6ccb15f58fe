"""Agents that were trained elsewhere."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from mazetui.engine.arrays import Array
from mazetui.engine.errors import MazetuiError
from mazetui.engine.files import explained
from mazetui.engine.grid import WALL
from mazetui.engine.memory import MEMORIES, Memory
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.saves import Save
from mazetui.engine.text import printable
from mazetui.engine.world import World


def read_table(path: Path, world: World) -> Save:
    try:
        with explained("read", path):
            # Mapped, so that its shape is checked before any of it is read.
            table = np.load(path, mmap_mode="r", allow_pickle=False)
    except ValueError, EOFError, SyntaxError, OverflowError:
        raise MazetuiError(f"{path} is not a plain array of numbers. Save it with numpy.save(path, table).") from None
    return from_table(table, world, printable(path.name))


def from_table(table: Array, world: World, label: str = "The table") -> Save:
    """`table[state, action]`, or an action for each state. Its number of states tells which memory it uses."""
    memories = {world.cells * memory.states: memory for memory in MEMORIES.values()}
    if table.ndim == 1 and len(table) in memories and table.dtype.kind in "iuf" and np.isin(table, range(4)).all():
        table = np.eye(4)[table.astype(np.intp)]
    is_by_row = table.ndim == 3 and table.shape[:2] == world.grid.tiles.shape
    if not (table.ndim == 2 or is_by_row) or table.shape[-1] != 4 or table.size // 4 not in memories:
        raise MazetuiError(f"{label} has the shape {table.shape}, but {_misfit(table.shape, world)}")
    if table.dtype.kind not in "biuf":
        raise MazetuiError(f"{label} holds {table.dtype.name}, not numbers.")
    values = np.array(table, np.float64).reshape(-1, 4)
    if not (values < np.inf).all():
        state = int(np.argmin((values < np.inf).all(1)))
        raise MazetuiError(f"{label} has NaN or infinity in state {state}: its training has diverged.")
    return Save(world=world, player=FrozenPolicy(memories[len(values)], values), label=label)


def _misfit(shape: tuple[int, ...], world: World) -> str:
    sizes = [f"({world.cells * memory.states}, 4)" for memory in reversed(MEMORIES.values())]
    wanted = f"a Q-table for {world.name} is {sizes[0]}, or with a memory {' or '.join(sizes[1:])}."
    if shape == (4, world.cells):
        return f"{wanted} Save its transpose."
    lakes = {(16, 4): "lake-4x4", (64, 4): "lake-8x8"}
    return f"{wanted} That shape fits {lakes[shape]}." if shape in lakes else wanted


def from_function(choose: Callable[[Any], Any], world: World, memory: Memory) -> Save:
    """Ask `choose` about every state once. It may return an action, or a tuple that starts with one."""
    values = np.zeros((world.cells * memory.states, 4))
    for state in np.flatnonzero(np.repeat((world.grid.flat != WALL) & ~world.ends, memory.states)):
        answer = choose(state)
        action = np.asarray(answer[0] if isinstance(answer, tuple) else answer)
        if action.size != 1 or action.item() not in range(4):
            raise MazetuiError(f"For observation {state} the function gave {answer!r}, not an action from 0 to 3.")
        values[state, int(action.item())] = 1
    return Save(world=world, player=FrozenPolicy(memory, values))
