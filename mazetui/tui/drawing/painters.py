"""The things that every board shows: terrain, exits, trails and walkers."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from mazetui.engine.arrays import Bytes, Ints
from mazetui.engine.episode import Episode
from mazetui.engine.game.fog import Fog
from mazetui.engine.grid import EXIT, GOAL, HOLE, START, WALL, Grid
from mazetui.engine.memory import DIRECTION, Memory
from mazetui.engine.world import NO_EXIT, World
from mazetui.tui.drawing import sprites
from mazetui.tui.drawing.canvas import Canvas
from mazetui.tui.drawing.frame import Ink

YOU, RIVAL, AGENT = "@", "&", "@"
CANDIDATE, RULED_OUT, FOUND = "?", "×", "★"


def paint_terrain(canvas: Canvas, grid: Grid) -> None:
    cells = canvas.cells
    tiles = grid.flat[cells]
    # Ice is chequered, because without walls nothing else shows where one cell ends.
    chequer = (cells // grid.cols + cells % grid.cols) % 2 if canvas.size[1] > 1 else 0
    canvas.fill(cells, Ink.ICE + chequer if grid.is_lake else Ink.FLOOR)
    canvas.fill(cells[tiles == WALL], Ink.WALL, "█")
    canvas.fill(cells[tiles == HOLE], Ink.HOLE)
    canvas.mark(cells[tiles == HOLE], "○", Ink.MUTED)
    canvas.mark(cells[tiles == START], "S", Ink.MUTED)


def paint_exits(
    canvas: Canvas, world: World, visited: Collection[int] = (), live_exit: int = NO_EXIT, flat: bool = False
) -> None:
    """Candidates as ?, those tried as ×, and goals as a star. Pass `live_exit` only once it may be known."""
    tiles = world.grid.flat[canvas.cells]
    for cell in canvas.cells[(tiles == EXIT) | (tiles == GOAL)].tolist():
        if not world.hides_exit or cell == live_exit:
            canvas.badge(cell, FOUND, Ink.GOOD, flat)
        elif cell in visited:
            canvas.badge(cell, RULED_OUT, Ink.MUTED, flat=True)
        else:
            canvas.badge(cell, CANDIDATE, Ink.EXIT, flat)


def paint_links(canvas: Canvas, links: Bytes, ink: int) -> None:
    """A trail, from direction bits for every cell of the map."""
    cells = canvas.cells[links[canvas.cells] > 0]
    canvas.stamp(cells, sprites.lines(canvas.size), links[cells], ink)
    if canvas.view.is_halved:
        canvas.shade(cells, ink)


def links_of(grid: Grid, route: Sequence[int] | Ints) -> Bytes:
    """The direction bits that draw a route."""
    cells, links = np.asarray(route, np.intp), np.zeros(grid.tiles.size, np.uint8)
    rows, cols = np.divmod(cells, grid.cols)
    down, across = np.diff(rows), np.diff(cols)
    for direction, went in enumerate((across < 0, down > 0, across > 0, down < 0)):
        links[cells[:-1][went]] |= 1 << direction
        links[cells[1:][went]] |= 1 << (direction + 2) % 4
    return links


def paint_bits(canvas: Canvas, memory: Memory, bits: Mapping[int, int]) -> None:
    """What a walker's memory holds in each cell."""
    cells = [cell for cell in canvas.cells.tolist() if bits.get(cell)]
    canvas.shade(cells, Ink.MEMORY if canvas.view.is_halved else Ink.MARKED)
    if memory == DIRECTION:
        # ASCII has no sixteen patterns of arms, so a small cell shows its bits as a hexadecimal digit.
        as_digits = canvas.ascii_only and canvas.size[1] == 1
        atlas = sprites.glyphs(canvas.size, "0123456789abcdef") if as_digits else sprites.direction_bits(canvas.size)
        canvas.stamp(cells, atlas, [bits[cell] for cell in cells], Ink.MEMORY)
    else:
        canvas.mark(cells, "■", Ink.MEMORY)


def paint_walkers(canvas: Canvas, walkers: Sequence[tuple[int, str, int]], flat: bool = False) -> None:
    """One or two of (cell, label, ink). Two in the same cell stand side by side."""
    together = len(walkers) == 2 and walkers[0][0] == walkers[1][0]
    if together:
        canvas.mark(walkers[0][0], " ", Ink.TEXT)
    for side, (cell, label, ink) in zip((-1, 1), walkers, strict=False):
        if together and canvas.view.is_halved:
            canvas.fill(cell, Ink.TEXT)
        else:
            canvas.badge(cell, label, ink, flat, side if together else 0)


def paint_cursor(canvas: Canvas, cell: int) -> None:
    canvas.stamp(cell, sprites.corners(canvas.size), 0, Ink.MEMORY)
    if canvas.view.is_halved:
        canvas.shade(cell, Ink.MEMORY)


def paint_fog(canvas: Canvas, fog: Fog) -> None:
    """Hides what was never seen, and lights the floor that is in sight."""
    canvas.fill(canvas.cells[~fog.seen[canvas.cells]], Ink.FOG, "░")
    canvas.shade(fog.lit[np.isin(fog.grid.flat[fog.lit], (WALL, HOLE), invert=True)], Ink.LIT)


def paint_slip(canvas: Canvas, episode: Episode) -> None:
    """After a slip, the way that the walker meant to go."""
    if episode.slipped:
        canvas.stamp(episode.trail[-2], sprites.arrows(canvas.size), episode.actions[-1], Ink.BAD)
