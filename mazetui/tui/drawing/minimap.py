"""A whole large map in a few characters: where the camera is, where you have been, and the exits."""

from collections.abc import Sequence

import numpy as np

from mazetui.engine.arrays import Ints
from mazetui.engine.world import World
from mazetui.tui.drawing.frame import Frame, Ink
from mazetui.tui.drawing.view import View

_TRAIL_POINTS = 2000


def draw_minimap(
    world: World,
    view: View | None,
    trail: Sequence[int],
    tokens: Sequence[tuple[int, str, int]],
    width: int,
    height: int,
) -> Frame:
    frame, grid = Frame.blank(height, width), world.grid
    if view is None or not view.scrolls or height < 6:
        return frame
    scale = min(1, width / grid.cols, 2 * (height - 3) / grid.rows)
    pixels = Frame.blank(2 * int(np.ceil(grid.rows * scale / 2)), int(np.ceil(grid.cols * scale)))

    def spots(cells: Sequence[int]) -> tuple[Ints, Ints]:
        rows, cols = np.divmod(np.array(cells, np.intp), grid.cols)
        return (rows * scale).astype(np.intp), (cols * scale).astype(np.intp)

    pixels.paper[:] = Ink.FOG
    rows, cols = (slice(int(span.start * scale), int(np.ceil(span.stop * scale))) for span in view.window)
    pixels.paper[rows, cols] = Ink.WALL
    pixels.paper[spots(trail[:: len(trail) // _TRAIL_POINTS + 1])] = Ink.TRAIL
    small = pixels.folded()
    marks = [(cell, "?", Ink.EXIT) if world.hides_exit else (cell, "★", Ink.GOOD) for cell in world.exits]
    for cell, label, ink in [*marks, *reversed(tokens)]:
        (row,), (col,) = spots([cell])
        small.write(col, row // 2, label, Ink.ON_BADGE, ink)
    frame.write(0, 1, "The whole map", Ink.MUTED)
    frame.paste(small, 0, 2)
    return frame
