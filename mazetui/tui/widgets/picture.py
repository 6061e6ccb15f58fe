"""A widget that shows a `Frame`, and repaints only what changed."""

from collections.abc import Callable
from typing import cast

import numpy as np
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mazetui.tui.drawing.frame import Frame
lazy from mazetui.tui.app import MazeApp

Draw = Callable[[int, int], Frame]


class Picture(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.frame = Frame.blank(0, 0)
        self._draw: Draw = lambda width, height: Frame.blank(height, width)

    @property
    def maze_app(self) -> MazeApp:
        return cast("MazeApp", self.app)

    def show(self, draw: Draw) -> None:
        """`draw(width, height)` is called now, and again whenever the size changes."""
        self._draw = draw
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        if not (width and height):
            return
        before, self.frame = self.frame, self._draw(width, height)
        if before.chars.shape != self.frame.chars.shape:
            self.refresh()
            return
        changed = np.logical_or.reduce([a != b for a, b in zip(before.layers, self.frame.layers, strict=True)])
        if rows := np.flatnonzero(changed.any(1)).tolist():
            self.refresh(*(Region(0, y, width, 1) for y in rows))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self.frame.chars.shape != (height, width):
            self.frame = self._draw(width, height)
        style = self.maze_app.palette.style
        return Strip([Segment(text, style(ink, paper)) for text, ink, paper in self.frame.runs(y)], width)
