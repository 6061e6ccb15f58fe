"""Overlays: pure functions from a scene to glyphs and colours, each with a legend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mazetui.engine.agents.scripted import optimal
from mazetui.engine.arrays import Bytes, Floats, Ints, Mask
from mazetui.engine.grid import WALL
from mazetui.engine.memory import DIRECTION, NO_MEMORY, Memory
from mazetui.engine.policy import FrozenPolicy, Player
from mazetui.engine.snapshot import Snapshot, Walker
from mazetui.engine.walks import Walk
from mazetui.engine.world import DOWN, LEFT, RIGHT, UP, World
from mazetui.tui.drawing import painters, sprites
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import HEAT_LEVELS, Ink
from mazetui.tui.drawing.numbers import compact, format_value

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
        world, cells = self.snapshot.world, canvas.cells
        cells = cells[(world.grid.flat[cells] != WALL) & ~world.ends[cells]]
        states = np.array([self.state(cell) for cell in cells.tolist()], np.intp)
        met = self.has_met(states)
        return cells[met], states[met]

    def has_met(self, states: Ints) -> Mask:
        """Whether it has acted in each state, or (as a planner may) has an opinion on it all the same."""
        visits, values = self.snapshot.mind.visits, self.table.values[states]
        opinion = ((values != values.max(1, keepdims=True)) & np.isfinite(values)).any(1)
        met: Mask = np.ones(len(states), bool) if visits is None else (visits[states] > 0) | opinion
        return met


@dataclass(frozen=True)
class Overlay:
    name: str
    #: Paints, and returns the legend for what it painted.
    paint: Callable[[Canvas, Scene], Legend]
    applies: Callable[[Snapshot], bool]
    #: Whether it labels the exits in its own way.
    paints_exits: bool = False
    #: Whether the walker is only outlined, to leave numbers readable.
    hides_walker: bool = False


def paint_memory(canvas: Canvas, scene: Scene) -> Legend:
    painters.paint_bits(canvas, scene.memory, scene.walker.bits)
    if scene.memory != DIRECTION:
        return [("■", Ink.MEMORY), (" it has acted here in this episode", Ink.MUTED)]
    if canvas.ascii_only and canvas.size[1] == 1:
        return [("1-f", Ink.MEMORY), (" the moves made in each cell: left 1 + down 2 + right 4 + up 8", Ink.MUTED)]
    symbol = "◀▼▲▶" if canvas.size[1] > 1 else "┼"
    return [(symbol, Ink.MEMORY), (" the moves it has made in each cell during this episode", Ink.MUTED)]


def paint_arrows(canvas: Canvas, scene: Scene) -> Legend:
    cells, states = scene.met_states(canvas)
    scale = shade_by(canvas, cells, scene.table.values[states].max(1))
    canvas.stamp(cells, sprites.arrows(canvas.size), scene.table.actions[states], Ink.TEXT)
    return [("→", Ink.TEXT), (" the greedy move, over its value  ", Ink.MUTED), *scale]


def paint_values(canvas: Canvas, scene: Scene) -> Legend:
    cells, states = scene.met_states(canvas)
    values = scene.table.values[states].max(1)
    scale = shade_by(canvas, cells, values)
    _label(canvas, cells, values, lambda value, room: format_value(value, min(room, 6)))
    return [(f"max Q{', given the memory now' * bool(scene.memory.bits)}  ", Ink.MUTED), *scale]


def paint_action_values(canvas: Canvas, scene: Scene) -> Legend:
    wide, high = canvas.size
    if high < 3 or wide < 7:
        paint_arrows(canvas, scene)
        return [("four numbers need larger cells: press z to zoom in", Ink.MUTED)]
    cells, states = scene.met_states(canvas)
    room, row = min(6, (wide - 1) // 2), sprites.middle(canvas.size)[0]
    unsigned = room < 5 and not scene.snapshot.world.is_lake
    # Neighbouring numbers touch, so cells are chequered to keep them apart.
    canvas.shade(cells, np.where(sum(np.divmod(cells, canvas.view.cols)) % 2, Ink.FOG, Ink.PAPER))
    for cell, state in zip(cells.tolist(), states.tolist(), strict=True):
        for action, value in enumerate(scene.table.values[state].tolist()):
            text = "" if value == -np.inf else format_value(abs(value) if unsigned else value, room)
            places = {LEFT: (row, 0), RIGHT: (row, wide - len(text)), UP: (0, None), DOWN: (high - 1, None)}
            canvas.write(cell, text, Ink.MEMORY if action == scene.table.actions[state] else Ink.TEXT, *places[action])
    canvas.stamp(cells, sprites.glyphs(canvas.size, sprites.ARROWS), scene.table.actions[states], Ink.MEMORY)
    sign = " (minus signs left out)" * unsigned
    return [(f"each move's value at its edge{sign}  ", Ink.MUTED), ("→ greedy", Ink.MEMORY)]


def paint_visits(canvas: Canvas, scene: Scene) -> Legend:
    assert scene.snapshot.mind.visits is not None
    counts = scene.snapshot.mind.visits.reshape(scene.snapshot.world.cells, -1)[canvas.cells].sum(1)
    cells, counts = canvas.cells[counts > 0], counts[counts > 0]
    scale = shade_by(canvas, cells, np.log(counts), lambda value: compact(np.exp(value)))
    _label(canvas, cells, counts, compact)
    return [("moves made in each cell, in all episodes  ", Ink.MUTED), *scale]


def paint_trail(canvas: Canvas, scene: Scene) -> Legend:
    painters.paint_links(canvas, painters.links_of(scene.snapshot.world.grid, scene.walker.trail), Ink.TRAIL)
    return [("─", Ink.TRAIL), (" where it has been in this episode", Ink.MUTED)]


def paint_frozen_tour(canvas: Canvas, scene: Scene) -> Legend:
    world = scene.snapshot.world
    return _paint_tour(canvas, world, _tour(world, scene.snapshot.mind.frozen), Ink.YOU)


def paint_optimal_tour(canvas: Canvas, scene: Scene) -> Legend:
    world = scene.snapshot.world
    if not world.slips:
        return _paint_tour(canvas, world, _tour(world, _best_player(world)), Ink.GOOD)
    best, cells = _best_player(world), canvas.cells[~world.ends[canvas.cells] & (world.grid.flat[canvas.cells] != WALL)]
    assert isinstance(best, FrozenPolicy)
    canvas.stamp(cells, sprites.arrows(canvas.size), best.actions[cells], Ink.GOOD)
    painters.paint_exits(canvas, world, flat=True)
    return [("→", Ink.GOOD), (" the best move in each cell, by value iteration", Ink.MUTED)]


def _paint_tour(canvas: Canvas, world: World, tour: tuple[Bytes, dict[int, int]], ink: int) -> Legend:
    links, arrivals = tour
    painters.paint_links(canvas, links, ink)
    painters.paint_exits(canvas, world, flat=True)
    for number, cell in enumerate(arrivals if world.hides_exit else (), 1):
        canvas.badge(cell, str(number), ink, flat=True)
    steps = ", ".join(f"{step:,}" for step in list(arrivals.values())[:8]) + "…" * (len(arrivals) > 8)
    if world.hides_exit:
        said = f"exits in order, reached at step {steps}" if arrivals else "it reaches no exit"
    else:
        said = (f"it wins at step {steps}" if arrivals else "it does not win") + " in one sample walk" * world.slips
    return [("─ ", ink), (said, Ink.MUTED)]


@lru_cache(maxsize=4)
def _tour(world: World, player: Player) -> tuple[Bytes, dict[int, int]]:
    walk = Walk(world, player.fresh()).finish()
    return painters.links_of(world.grid, walk.episode.trail), walk.arrivals


_best_player = lru_cache(maxsize=4)(optimal)


def _label(canvas: Canvas, cells: Ints, values: Floats | Ints, text: Callable[[float, int], str]) -> None:
    if canvas.size[0] >= 4:
        for cell, value in zip(cells.tolist(), values.tolist(), strict=True):
            canvas.write(cell, text(value, canvas.size[0] - 1), Ink.TEXT)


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


OVERLAYS = [
    Overlay("Memory", paint_memory, _has_memory),
    Overlay("Arrows", paint_arrows, _has_table),
    Overlay("Values", paint_values, _has_table),
    Overlay("Q-values", paint_action_values, _has_table, hides_walker=True),
    Overlay("Trail", paint_trail, lambda snapshot: snapshot.table is None),
    Overlay("Visits", paint_visits, lambda snapshot: snapshot.mind.visits is not None),
    Overlay("Frozen tour", paint_frozen_tour, lambda snapshot: True, paints_exits=True),
    Overlay("Optimal tour", paint_optimal_tour, lambda snapshot: True, paints_exits=True),
]
