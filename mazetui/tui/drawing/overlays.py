"""Overlays: pure functions from a scene to glyphs and colours, each with a legend."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mazetui.engine.arrays import Floats, Ints
from mazetui.engine.grid import WALL
from mazetui.engine.memory import DIRECTION, NO_MEMORY, Memory
from mazetui.engine.policy import FrozenPolicy
from mazetui.engine.snapshot import Snapshot, Walker
from mazetui.tui.drawing import painters, sprites
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import HEAT_LEVELS, Ink
from mazetui.tui.drawing.numbers import format_value

#: Pieces of (text, ink).
Legend = list[tuple[str, int]]


@dataclass(frozen=True)
class Scene:
    snapshot: Snapshot
    #: Whoever is shown walking: the learner itself, or its greedy policy.
    walker: Walker

    @property
    def table(self) -> FrozenPolicy:
        assert self.snapshot.table is not None
        return self.snapshot.table

    @property
    def memory(self) -> Memory:
        return self.snapshot.table.memory if self.snapshot.table else NO_MEMORY

    def state(self, cell: int) -> int:
        """The state that the walker would be in, if it stood in `cell` now."""
        return cell * self.memory.states + (self.walker.bits.get(cell, 0) if self.memory.bits else 0)

    def met_states(self, canvas: Canvas) -> tuple[Ints, Ints]:
        """The cells on screen in whose present state the learner has ever acted, and those states."""
        world, visits, cells = self.snapshot.world, self.snapshot.mind.visits, canvas.cells
        cells = cells[(world.grid.flat[cells] != WALL) & ~world.ends[cells]]
        states = np.array([self.state(cell) for cell in cells.tolist()], np.intp)
        met = np.ones(len(cells), bool) if visits is None else visits[states] > 0
        return cells[met], states[met]


@dataclass(frozen=True)
class Overlay:
    name: str
    #: Paints, and returns the legend for what it painted.
    paint: Callable[[Canvas, Scene], Legend]
    applies: Callable[[Snapshot], bool]


def paint_memory(canvas: Canvas, scene: Scene) -> Legend:
    painters.paint_bits(canvas, scene.memory, scene.walker.bits)
    if scene.memory != DIRECTION:
        return [("■", Ink.MEMORY), (" it has acted here in this episode", Ink.MUTED)]
    symbol = "◀▼▲▶" if canvas.size[1] > 1 else "┼"
    return [(symbol, Ink.MEMORY), (" the moves it has made in each cell during this episode", Ink.MUTED)]


def paint_arrows(canvas: Canvas, scene: Scene) -> Legend:
    cells, states = scene.met_states(canvas)
    scale = shade_by(canvas, cells, scene.table.values[states].max(1))
    canvas.stamp(cells, sprites.arrows(canvas.size), scene.table.actions[states], Ink.TEXT)
    return [("→", Ink.TEXT), (" the greedy move, over its value  ", Ink.MUTED), *scale]


def shade_by(canvas: Canvas, cells: Ints, values: Floats, label: Callable[[float], str] = format_value) -> Legend:
    """Shade cells in a few levels, so that most keep their colour from frame to frame."""
    known = np.isfinite(values)
    if not known.any():
        return []
    low, high = float(values[known].min()), float(values[known].max())
    levels = np.minimum((values[known] - low) / ((high - low) or 1) * HEAT_LEVELS, HEAT_LEVELS - 1)
    canvas.shade(cells[known], Ink.HEAT + levels.astype(int))
    ramp: Legend = [("█", Ink.HEAT + level) for level in range(HEAT_LEVELS)]
    return [(f"{label(low)} ", Ink.TEXT), *ramp, (f" {label(high)}", Ink.TEXT)]


def _has_table(snapshot: Snapshot) -> bool:
    return snapshot.table is not None


def _has_memory(snapshot: Snapshot) -> bool:
    return snapshot.table is not None and snapshot.table.memory != NO_MEMORY


OVERLAYS = (
    Overlay("Memory", paint_memory, _has_memory),
    Overlay("Arrows", paint_arrows, _has_table),
)
